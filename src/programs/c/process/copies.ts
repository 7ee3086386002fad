/* Arrays for copies of a process's bytes. Making one costs more than filling it, so they are used again. */

/** Small arrays share a buffer. */
const SLAB_BYTES = 2 ** 14;
/** Of the arrays that wait to be used again. A short one counts for more, since it keeps its slab. */
const MOST_SPARE_BYTES = 2 ** 25;
const LEAST_COUNTED_BYTES = SLAB_BYTES / 8;

let slab = new ArrayBuffer(0);
let slabUsed = 0;
/** By length. */
const spares = new Map<number, Uint8Array[]>();
let spareBytes = 0;

/** An array that may hold anything. It starts at a multiple of 8 in its buffer. */
export function takeBytes(length: number): Uint8Array {
  const spare = spares.get(length)?.pop();
  if (spare) {
    spareBytes -= Math.max(length, LEAST_COUNTED_BYTES);
    return spare;
  }
  if (length > SLAB_BYTES / 4) return new Uint8Array(length);
  if (slabUsed + length > slab.byteLength) [slab, slabUsed] = [new ArrayBuffer(SLAB_BYTES), 0];
  const data = new Uint8Array(slab, slabUsed, length);
  slabUsed += (length + 7) & ~7;
  return data;
}

/** For an array from `takeBytes` that nothing reads any more. */
export function recycle(data: Uint8Array): void {
  const { length } = data;
  spareBytes += Math.max(length, LEAST_COUNTED_BYTES);
  if (spareBytes > MOST_SPARE_BYTES) return dropSpares();
  const alike = spares.get(length);
  if (alike) alike.push(data);
  else spares.set(length, [data]);
}

export function dropSpares(): void {
  spares.clear();
  spareBytes = 0;
}
