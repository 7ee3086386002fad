import { areEqual, checkFitsLong, recycle, takeBytes, type Memory } from '../../process/index.ts';
import type { Basic } from './basic-types.ts';
import type { Datatype } from './datatype.ts';

type Interval = [start: number, end: number];

export const toView = (data: Uint8Array): DataView => new DataView(data.buffer, data.byteOffset, data.length);

const isUnsigned = ({ name }: Basic): boolean => name.startsWith('MPI_U');

/** Up to this, a loop copies faster than making two arrays for `set`. */
const SHORT_RUN_BYTES = 256;

function move(from: DataView, source: number, to: DataView, target: number, bytes: number): void {
  if (bytes > SHORT_RUN_BYTES)
    return new Uint8Array(to.buffer, to.byteOffset + target, bytes).set(
      new Uint8Array(from.buffer, from.byteOffset + source, bytes),
    );
  let at = 0;
  for (; at + 4 <= bytes; at += 4) to.setInt32(target + at, from.getInt32(source + at, true), true);
  for (; at < bytes; at++) to.setUint8(target + at, from.getUint8(source + at));
}

/** The memory that a buffer, a count and a datatype name together. */
export class Region {
  readonly address: number;
  readonly count: number;
  readonly type: Datatype;
  /** The buffer argument as it was written, and the address at which its array ends, where they are known. */
  readonly text: string | undefined;
  readonly arrayEnd: number | undefined;
  readonly sentBytes: number;
  /** All its bytes lie between these. */
  readonly start: number;
  readonly end: number;

  constructor(address: number, count: number, type: Datatype, text?: string, arrayEnd?: number) {
    this.address = address;
    this.count = count;
    this.type = type;
    this.text = text;
    this.arrayEnd = arrayEnd;
    this.sentBytes = count * type.sentBytes;
    const reach = (count - 1) * type.extent;
    this.start = this.sentBytes === 0 ? address : address + type.start + Math.min(0, reach);
    this.end = this.sentBytes === 0 ? address : address + type.end + Math.max(0, reach);
  }

  /** Visits its runs in order, as far as `bytes` of a message go. `at` is a run's place in the message. */
  each(
    visit: (address: number, basic: Basic, count: number, at: number) => void,
    bytes = this.sentBytes,
  ): void {
    const { runs, isDense, extent } = this.type;
    for (let item = 0, at = 0; at < bytes; item++)
      for (const { offset, basic, count } of runs) {
        const whole = isDense ? count * this.count : count;
        const fitting = Math.min(whole, Math.floor((bytes - at) / basic.sentBytes));
        if (fitting > 0) visit(this.address + item * extent + offset, basic, fitting, at);
        at += whole * basic.sentBytes;
      }
  }

  /** A copy of its data, as a message holds it. */
  pack(memory: Memory): Uint8Array {
    const { start, end, sentBytes } = this;
    if (this.isAsSent) return memory.read(start, sentBytes);
    const data = takeBytes(sentBytes);
    const { view: from } = memory.space.check(start, end - start);
    const to = toView(data);
    this.each((address, basic, count, at) => {
      if (basic.bytes === basic.sentBytes) return move(from, address, to, at, count * basic.bytes);
      for (let index = 0; index < count; index++) {
        const value = from.getInt32(address + 4 * index, true);
        to.setBigInt64(at + 8 * index, BigInt(isUnsigned(basic) ? value >>> 0 : value), true);
      }
    });
    return data;
  }

  /** The message may be shorter than the region. */
  unpack(memory: Memory, data: Uint8Array): void {
    const { start, end } = this;
    if (this.isAsSent) return memory.write(start, data);
    const { view: to } = memory.space.checkWrite(start, end - start);
    const from = toView(data);
    this.each((address, basic, count, at) => {
      if (basic.bytes === basic.sentBytes) return move(from, at, to, address, count * basic.bytes);
      for (let index = 0; index < count; index++) {
        const value = BigInt(basic.read(from, at + 8 * index));
        checkFitsLong(value, !isUnsigned(basic));
        to.setUint32(address + 4 * index, Number(value), true);
      }
    }, data.length);
  }

  /** Whether `pack` would still give this data. */
  holds(memory: Memory, data: Uint8Array): boolean {
    if (this.isAsSent) return memory.holds(this.start, data);
    const now = this.pack(memory);
    const isSame = areEqual(now, 0, data);
    recycle(now);
    return isSame;
  }

  /** Its memory is its message, byte for byte. */
  get isAsSent(): boolean {
    const { type } = this;
    return type.isDense && type.bytes === type.sentBytes;
  }

  get intervals(): Interval[] {
    const intervals: Interval[] = [];
    this.each((address, basic, count) => intervals.push([address, address + count * basic.bytes]));
    return intervals;
  }
}

/** `(char *)&grid[1][0] + offset` is part of grid, and `s.values.data()` is s.values. */
export function arrayName({ text = '' }: Region): string | undefined {
  const bare = text.replaceAll(/\([\w\s]+\*+\s*\)|\w+_cast<.*?>|\.data\(\)/g, '');
  return /[A-Za-z_]\w*((\.|->)\w+)*/.exec(bare)?.[0];
}

/** Whether their memory is their message, byte for byte, as with the blocks of most collectives. */
function areSideBySide(regions: readonly Region[]): boolean {
  for (let index = 0; index < regions.length; index++) {
    const { isAsSent, start } = regions[index];
    if (!isAsSent || (index > 0 && start !== regions[index - 1].end)) return false;
  }
  return regions.length > 0;
}

export function packedBytes(regions: readonly Region[]): number {
  let bytes = 0;
  for (const { sentBytes } of regions) bytes += sentBytes;
  return bytes;
}

/** The data may be shorter than the regions. */
export function unpackAll(memory: Memory, regions: readonly Region[], data: Uint8Array): void {
  if (areSideBySide(regions) && data.length <= packedBytes(regions))
    return memory.write(regions[0].start, data);
  let next = 0;
  for (const region of regions)
    if (region.sentBytes > 0) region.unpack(memory, data.subarray(next, (next += region.sentBytes)));
}

export function packAll(memory: Memory, regions: readonly Region[]): Uint8Array {
  if (regions.length === 1) return regions[0].pack(memory);
  if (areSideBySide(regions)) return memory.read(regions[0].start, packedBytes(regions));
  const data = takeBytes(packedBytes(regions));
  let at = 0;
  for (const region of regions) {
    data.set(region.pack(memory), at);
    at += region.sentBytes;
  }
  return data;
}
