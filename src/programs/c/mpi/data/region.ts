import { checkFitsLong, takeBytes, type Memory } from '../../process/index.ts';
import type { Basic } from './basic-types.ts';
import type { Datatype } from './datatype.ts';

type Interval = [start: number, end: number];

export const toView = (data: Uint8Array): DataView => new DataView(data.buffer, data.byteOffset, data.length);

const isUnsigned = ({ name }: Basic): boolean => name.startsWith('MPI_U');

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
    const own = memory.borrow(start, end - start);
    const [from, to] = [own, data].map(toView);
    this.each((address, basic, count, at) => {
      const first = address - start;
      if (basic.bytes === basic.sentBytes)
        return data.set(own.subarray(first, first + count * basic.bytes), at);
      for (let index = 0; index < count; index++) {
        const value = from.getInt32(first + 4 * index, true);
        to.setBigInt64(at + 8 * index, BigInt(isUnsigned(basic) ? value >>> 0 : value), true);
      }
    });
    return data;
  }

  /** The message may be shorter than the region. */
  unpack(memory: Memory, data: Uint8Array): void {
    const { start, end } = this;
    if (this.isAsSent) return memory.write(start, data);
    const own = memory.lend(start, end - start);
    const [from, to] = [data, own].map(toView);
    this.each((address, basic, count, at) => {
      const first = address - start;
      if (basic.bytes === basic.sentBytes) return own.set(data.subarray(at, at + count * basic.bytes), first);
      for (let index = 0; index < count; index++) {
        const value = BigInt(basic.read(from, at + 8 * index));
        checkFitsLong(value, !isUnsigned(basic));
        to.setUint32(first + 4 * index, Number(value), true);
      }
    }, data.length);
  }

  /** Whether `pack` would still give this data. */
  holds(memory: Memory, data: Uint8Array): boolean {
    if (this.isAsSent) return memory.holds(this.start, data);
    const now = this.pack(memory);
    let at = 0;
    while (at < now.length && now[at] === data[at]) at++;
    return at === now.length;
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

function sortedIntervals(regions: readonly Region[]): Interval[] {
  return regions.flatMap(({ intervals }) => intervals).toSorted((a, b) => a[0] - b[0]);
}

/** Whether their memory is their message, byte for byte, as with the blocks of most collectives. */
function areSideBySide(regions: readonly Region[]): boolean {
  for (let index = 0; index < regions.length; index++) {
    const { isAsSent, start } = regions[index];
    if (!isAsSent || (index > 0 && start !== regions[index - 1].end)) return false;
  }
  return regions.length > 0;
}

/** Whether some byte is named twice. */
export function repeatsMemory(regions: readonly Region[]): boolean {
  if (regions.length === 1 ? regions[0].type.isDense : areSideBySide(regions)) return false;
  return sortedIntervals(regions).some(([start], index, all) => index > 0 && start < all[index - 1][1]);
}

export function overlap(some: readonly Region[], others: readonly Region[]): boolean {
  if (some.length === 0 || others.length === 0) return false;
  let { start, end } = some[0];
  for (const region of some) {
    start = Math.min(start, region.start);
    end = Math.max(end, region.end);
  }
  let isNear = false;
  for (const other of others) isNear ||= other.start < end && start < other.end;
  if (!isNear) return false;
  const [ours, theirs] = [some, others].map(sortedIntervals);
  for (let a = 0, b = 0; a < ours.length && b < theirs.length;)
    if (ours[a][1] <= theirs[b][0]) a++;
    else if (theirs[b][1] <= ours[a][0]) b++;
    else return true;
  return false;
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
