import { MAX_SUBJECTS, tooLarge, tooManyNames } from './limits';
import { grown } from './rowTable';

const MOST_BYTES = 2 ** 30;

/** Gives each distinct run of bytes a small id, from 0 in order of first sight, without making a string of it. */
export class Interner {
  count = 0;
  /** Open addressing: an id plus one, or 0 for a free slot. */
  private slots = new Int32Array(1024);
  private hashes = new Int32Array(512);
  private starts = new Int32Array(513);
  private pool = Buffer.allocUnsafeSlow(4096);
  private poolView = new DataView(this.pool.buffer);

  constructor(private readonly limit = MAX_SUBJECTS) {}

  /** The id of the bytes from `start` to `end`. Equal bytes with another `salt` get another id. */
  id(view: DataView, start: number, end: number, salt = 0): number {
    // Each step is reversible, so equal bytes and an equal hash mean an equal salt.
    let hash = salt;
    // The last word may overlap the one before it, which saves a loop whose length the processor cannot predict.
    const last = (end - 4) | 0;
    for (let at = start; at < last; at = (at + 4) | 0) {
      hash = Math.imul(hash ^ view.getInt32(at, true), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    if (last >= start) hash = Math.imul(hash ^ view.getInt32(last, true), 0x9e3779b1);
    else for (let at = start; at < end; at++) hash = Math.imul(hash ^ view.getUint8(at), 0x9e3779b1);
    hash ^= hash >>> 16;

    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = hash & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const id = slots[slot] - 1;
      if (this.hashes[id] === hash && this.equals(id, view, start, end)) return id;
    }
    return this.add(view, start, end, hash);
  }

  /** Quicker than `id` when there is a good guess. */
  equals(id: number, view: DataView, start: number, end: number): boolean {
    const { poolView } = this;
    const shift = (this.starts[id] - start) | 0;
    if (((this.starts[id + 1] - end) | 0) !== shift) return false;
    const last = (end - 4) | 0;
    for (let at = start; at < last; at = (at + 4) | 0) {
      if (view.getInt32(at, true) !== poolView.getInt32((at + shift) | 0, true)) return false;
    }
    if (last >= start) return view.getInt32(last, true) === poolView.getInt32((last + shift) | 0, true);
    for (let at = start; at < end; at++) if (view.getUint8(at) !== poolView.getUint8(at + shift)) return false;
    return true;
  }

  /** The bytes of an id, as UTF-8. */
  text(id: number): string {
    return this.pool.toString('utf8', this.starts[id], this.starts[id + 1]);
  }

  private add(view: DataView, start: number, end: number, hash: number): number {
    const id = this.count++;
    if (id >= this.limit) throw tooManyNames();
    const stored = this.starts[id];
    const size = stored + end - start;
    if (size > MOST_BYTES) throw tooLarge('The text of its distinct names', MOST_BYTES);
    if (size > this.pool.length) {
      const larger = Buffer.allocUnsafeSlow(2 * size);
      this.pool.copy(larger, 0, 0, stored);
      this.pool = larger;
      this.poolView = new DataView(larger.buffer);
    }
    const { pool } = this;
    for (let at = start; at < end; at++) pool[stored + at - start] = view.getUint8(at);
    this.starts[id + 1] = size;
    this.hashes[id] = hash;
    this.place(id);
    if (this.count === this.hashes.length) this.grow();
    return id;
  }

  private place(id: number): void {
    const mask = this.slots.length - 1;
    let slot = this.hashes[id] & mask;
    while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
    this.slots[slot] = id + 1;
  }

  private grow(): void {
    this.hashes = grown(this.hashes, 2 * this.count);
    this.starts = grown(this.starts, 2 * this.count + 1);
    this.slots = new Int32Array(4 * this.count);
    for (let id = 0; id < this.count; id++) this.place(id);
  }
}
