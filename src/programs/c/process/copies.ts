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

/** An array that is recycled when its last user releases it. */
export interface Copy {
  readonly data: Uint8Array;
  users: number;
}

export function release(copy: Copy): void {
  if (--copy.users === 0) recycle(copy.data);
}

export function dropSpares(): void {
  spares.clear();
  spareBytes = 0;
}

/** From this length on, arrays are compared 8 bytes at a time. */
const LEAST_WIDE_BYTES = 128;

/** As many as make whole fours. */
function asLongs(bytes: Uint8Array): BigInt64Array {
  const { buffer, byteOffset, length } = bytes.byteOffset % 8 === 0 ? bytes : bytes.slice();
  return new BigInt64Array(buffer, byteOffset, 4 * (length >> 5));
}

/** How many bytes of `data`, in whole rounds of 32, are the same as those of `all` from `first` on. */
function equalStart(all: Uint8Array, first: number, data: Uint8Array): number {
  const a = asLongs(all.subarray(first, first + data.length));
  const b = asLongs(data);
  let at = 0;
  while (
    at < a.length &&
    a[at] === b[at] &&
    a[at + 1] === b[at + 1] &&
    a[at + 2] === b[at + 2] &&
    a[at + 3] === b[at + 3]
  )
    at += 4;
  return 8 * at;
}

/** Whether `all` holds `data` from `first` on. */
export function areEqual(all: Uint8Array, first: number, data: Uint8Array): boolean {
  let at = data.length < LEAST_WIDE_BYTES ? 0 : equalStart(all, first, data);
  while (at < data.length && all[first + at] === data[at]) at++;
  return at === data.length;
}
