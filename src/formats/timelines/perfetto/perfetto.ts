// Perfetto's protobuf traces: a run of packets, with no header.
import { ByteWindow } from '../../shared/byteWindow';
import type { FileFormat } from '../../shared/format';
import { inflateBlock } from '../../shared/inflate';
import { checkExpansion, MAX_RECORD_BYTES } from '../../shared/limits';
import type { RunBuilder } from '../../shared/runBuilder';
import { type CompressedPackets, Packets } from './packets';
import { Packet, Trace } from './tags';
import { Wire } from './wire';

const PACKETS_TO_SNIFF = 4;
/** Fields that tell a packet from the first message of another protobuf format. */
const MARKS: number[] = [
  Packet.Timestamp,
  Packet.Sequence,
  Packet.TrackDescriptor,
  Packet.ZlibPackets,
  Packet.ZstdPackets,
];

export const perfetto: FileFormat = {
  id: 'perfetto',
  title: 'Perfetto trace',

  sniff({ bytes }) {
    // Text that starts with an empty line looks like a packet, but has no other control characters.
    if (bytes[0] !== Trace.Packet || !bytes.some((byte) => byte < 9)) return 0;
    const wire = new Wire();
    wire.use(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    let isMarked = false;
    for (let count = 0; count < PACKETS_TO_SNIFF && wire.at < bytes.length; count++) {
      if (!wire.next(MAX_RECORD_BYTES) || wire.tag !== Trace.Packet) return 0;
      const end = wire.enter();
      while (wire.at < bytes.length && wire.next(end)) isMarked ||= MARKS.includes(wire.tag);
      if (wire.failed) return 0;
    }
    return isMarked ? 3 : 0;
  },

  async read(input, out, options) {
    const stream = new PacketStream(out, new Packets(out, options, input.source.size), input.source.size);
    await stream.window.feed(input.bytes(), (isLast) => stream.scan(isLast));
    stream.packets.finish();
  },
};

class PacketStream {
  readonly window = new ByteWindow(0);
  private readonly wire = new Wire();
  private readonly inner = new Wire();
  private inflatedBytes = 0;
  private hasGivenUp = false;

  constructor(
    private readonly out: RunBuilder,
    readonly packets: Packets,
    private readonly fileBytes: number,
  ) {}

  async scan(isLast: boolean): Promise<number> {
    const { wire } = this;
    const { bytes, end, offset } = this.window;
    if (this.hasGivenUp) return end;
    wire.use(bytes);
    for (let block; (block = this.readPackets(wire, end));) await this.readCompressed(block);
    const { at } = wire;
    const isUnfinished = bytes[at] === Trace.Packet && end - at <= MAX_RECORD_BYTES;
    if (at === end || (isUnfinished && !isLast)) return at;
    this.hasGivenUp = true;
    const message = isUnfinished
      ? `The file is cut off in the packet at byte ${offset + at}. The events before it are shown.`
      : `The file is damaged at byte ${offset + at}; what follows that point is lost.`;
    this.out.problem(isUnfinished ? 'cut-off' : 'damaged', 'error', message);
    return end;
  }

  /** Stops after a compressed packet, which it returns, or before anything that is not a whole packet. */
  private readPackets(wire: Wire, end: number): CompressedPackets | undefined {
    for (;;) {
      const { at } = wire;
      if (!wire.next(end) || wire.tag !== Trace.Packet) {
        wire.at = at;
        return undefined;
      }
      const block = this.packets.read(wire);
      if (block) return block;
      if (wire.failed) this.damagedPacket();
      wire.failed = false;
    }
  }

  private async readCompressed({ bytes, codec }: CompressedPackets): Promise<void> {
    const content = await inflateBlock(bytes, codec);
    this.inflatedBytes += content?.length ?? bytes.length;
    checkExpansion(this.inflatedBytes, this.fileBytes);
    if (!content) return this.damagedPacket();
    this.inner.use(content);
    // Perfetto never compresses twice.
    if (this.readPackets(this.inner, content.length) || this.inner.at < content.length) this.damagedPacket();
  }

  private damagedPacket(): void {
    this.out.problem('damaged-packets', 'error', '{n} {packet is|packets are} damaged; the events there are left out.');
  }
}
