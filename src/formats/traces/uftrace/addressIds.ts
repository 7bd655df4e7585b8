/** The places within a slot. */
export const enum Slot {
  /** The key: the low 16 and high 32 bits of an address, and the state of the address space, which `dlopen` changes. */
  Low,
  High,
  Layout,
  /** The function's index plus one; 0 in a free slot. */
  Function,
  Subject,
  IsStub,
  Size = 8,
}

/** What is known of each address. It is asked once per call, and is several times as fast as a Map with such keys. */
export class AddressIds {
  slots = new Int32Array(1024 * Slot.Size);
  private count = 0;

  /** The index of the key's slot, or of the free one in which it belongs. */
  slotOf(low: number, high: number, layout: number): number {
    const { slots } = this;
    const mask = slots.length - Slot.Size;
    const hash = Math.imul(low ^ Math.imul(high + (layout << 20), 0x85ebca6b), 0x9e3779b1);
    let at = (hash ^ (hash >>> 15)) & mask;
    while (
      slots[at + Slot.Function] !== 0 &&
      ((slots[at] ^ low) | (slots[at + Slot.High] ^ high) | (slots[at + Slot.Layout] ^ layout)) !== 0
    ) {
      at = (at + Slot.Size) & mask;
    }
    return at;
  }

  /** Fills the slot of a new key. */
  add(slot: number[]): void {
    this.place(slot);
    // A sparse table keeps the first probe nearly always right, which the processor can predict.
    if (++this.count * 8 * Slot.Size < this.slots.length) return;
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += Slot.Size) {
      if (old[at + Slot.Function] !== 0) this.place(old.subarray(at, at + Slot.Size));
    }
  }

  private place(slot: ArrayLike<number>): void {
    this.slots.set(slot, this.slotOf(slot[Slot.Low], slot[Slot.High], slot[Slot.Layout]));
  }
}
