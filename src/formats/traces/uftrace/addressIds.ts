const SLOT_SIZE = 4;

/**
 * Maps a 48-bit address, in two parts, to an id. `layout` numbers the state of the address space, which `exec` and
 * `dlopen` change. It is asked once per call, and is several times as fast as a Map with such keys.
 */
export class AddressIds {
  /** Open addressing. A slot holds low, high, layout and the id plus one. */
  private slots = new Int32Array(1024 * SLOT_SIZE);
  private count = 0;

  /** −1 when it has none. */
  get(low: number, high: number, layout: number): number {
    return this.slots[this.slotOf(low, high, layout) + 3] - 1;
  }

  add(low: number, high: number, layout: number, id: number): void {
    this.slots.set([low, high, layout, id + 1], this.slotOf(low, high, layout));
    if (++this.count * 2 * SLOT_SIZE < this.slots.length) return;
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let at = 0; at < old.length; at += SLOT_SIZE) {
      if (old[at + 3]) this.slots.set(old.subarray(at, at + SLOT_SIZE), this.slotOf(old[at], old[at + 1], old[at + 2]));
    }
  }

  private slotOf(low: number, high: number, layout: number): number {
    const { slots } = this;
    const mask = slots.length - SLOT_SIZE;
    const hash = Math.imul(low ^ (high << 16) ^ Math.imul(layout ^ (high >>> 16), 0x85ebca6b), 0x9e3779b1);
    let at = (hash ^ (hash >>> 15)) & mask;
    while (slots[at + 3] !== 0 && (slots[at] !== low || slots[at + 1] !== high || slots[at + 2] !== layout)) {
      at = (at + SLOT_SIZE) & mask;
    }
    return at;
  }
}
