// The tags of the fields that are read, by message: the number in Perfetto's .proto files times eight, plus the wire type.

export const enum Trace {
  Packet = 10, // 1
}

export const enum Packet {
  ClockSnapshot = 50, // 6
  Timestamp = 64, // 8
  Sequence = 80, // 10
  TrackEvent = 90, // 11
  InternedData = 98, // 12
  Flags = 104, // 13
  StateCleared = 328, // 41
  PreviousDropped = 336, // 42
  ThreadDescriptor = 354, // 44
  ZlibPackets = 402, // 50
  Clock = 464, // 58
  Defaults = 474, // 59
  TrackDescriptor = 482, // 60
  ZstdPackets = 1066, // 133
}

export const enum Defaults {
  TrackEvent = 90, // 11
  Clock = 464, // 58
}

/** Also of TrackEventDefaults. */
export const enum Event {
  DeltaMicroseconds = 8, // 1
  CategoryId = 24, // 3
  Annotation = 34, // 4
  Legacy = 50, // 6
  Type = 72, // 9
  NameId = 80, // 10
  Track = 88, // 11
  ExtraValue = 96, // 12
  ExtraValues = 98, // 12
  Microseconds = 128, // 16
  Category = 178, // 22
  Name = 186, // 23
  Value = 240, // 30
  ExtraTrack = 248, // 31
  ExtraTracks = 250, // 31
  DoubleValue = 353, // 44
  ExtraDoubleTrack = 360, // 45
  ExtraDoubleValue = 369, // 46
}

export const enum Legacy {
  NameId = 8, // 1
  Phase = 16, // 2
  DurationMicroseconds = 24, // 3
  UnscopedId = 48, // 6
  LocalId = 80, // 10
  GlobalId = 88, // 11
}

export const enum Annotation {
  NameId = 8, // 1
  Bool = 16, // 2
  Unsigned = 24, // 3
  Signed = 32, // 4
  Double = 41, // 5
  Text = 50, // 6
  Name = 82, // 10
  TextId = 136, // 17
}

export const enum Interned {
  Category = 10, // 1
  EventName = 18, // 2
  AnnotationName = 26, // 3
  AnnotationText = 234, // 29
}

export const enum InternedEntry {
  Id = 8, // 1
  Text = 18, // 2
}

export const enum TrackField {
  Uuid = 8, // 1
  Name = 18, // 2
  Process = 26, // 3
  Thread = 34, // 4
  Parent = 40, // 5
  Counter = 66, // 8
  StaticName = 82, // 10
  AtraceName = 106, // 13
}

export const enum ProcessField {
  Pid = 8, // 1
  Name = 50, // 6
}

export const enum ThreadField {
  Pid = 8, // 1
  Tid = 16, // 2
  Name = 42, // 5
  ReferenceMicroseconds = 48, // 6
}

export const enum CounterField {
  BuiltIn = 8, // 1
  Unit = 24, // 3
  Multiplier = 32, // 4
  Incremental = 40, // 5
  UnitName = 50, // 6
}

export const enum Snapshot {
  Clock = 10, // 1
}

export const enum ClockField {
  Id = 8, // 1
  Value = 16, // 2
  Incremental = 24, // 3
  Nanoseconds = 32, // 4
}
