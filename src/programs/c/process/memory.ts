import type { AddressSpace } from './address-space.ts';
import { areEqual, takeBytes } from './copies.ts';
import { Heap, type Block } from './heap.ts';

/** What the compiler knew of a buffer argument. */
export interface BufferFacts {
  /** The argument as it was written: `&grid[1][0]`. */
  text: string;
  /** The bytes from the pointer to the end of its variable, array or heap block, if that is known. */
  availableBytes?: number;
  /** A basic type as C spells it (`unsigned int`, never a typedef but for a short `size_t`), or `pointer`. A struct or `void` has none. */
  elementType?: string;
  isFreed: boolean;
}

const decoder = new TextDecoder();

/** Up to this, a loop copies faster than `set`. */
const FEW_BYTES = 32;

/** A process's memory, whether it runs or waits. An address that is not the process's own throws a `Fault`. */
export class Memory {
  readonly heap: Heap;
  readonly space: AddressSpace;
  private readonly literals: Map<number, string>;

  constructor(space: AddressSpace, heapStart: number, literals: Map<number, string>) {
    this.literals = literals;
    this.space = space;
    this.heap = new Heap(space, heapStart);
  }

  isValid(address: number, bytes: number): boolean {
    return this.space.isValid(address, bytes);
  }

  /** The bytes themselves. They are good only until memory is allocated, or any process runs, or another is touched. */
  borrow(address: number, bytes: number): Uint8Array {
    return this.space.check(address, bytes).bytes.subarray(address, address + bytes);
  }

  /** The same, to be changed. */
  lend(address: number, bytes: number): Uint8Array {
    return this.space.checkWrite(address, bytes).bytes.subarray(address, address + bytes);
  }

  /** A copy, which may be recycled. */
  read(address: number, bytes: number): Uint8Array {
    const own = this.space.check(address, bytes).bytes;
    const data = takeBytes(bytes);
    if (bytes > FEW_BYTES) data.set(own.subarray(address, address + bytes));
    else for (let at = 0; at < bytes; at++) data[at] = own[address + at];
    return data;
  }

  /** Whether these bytes lie at the address. */
  holds(address: number, data: Uint8Array): boolean {
    return areEqual(this.space.check(address, data.length).bytes, address, data);
  }

  /** `data` must not be borrowed from another process. */
  write(address: number, data: Uint8Array): void {
    const own = this.space.checkWrite(address, data.length).bytes;
    if (data.length > FEW_BYTES) own.set(data, address);
    else for (let at = 0; at < data.length; at++) own[address + at] = data[at];
  }

  readInt(address: number): number {
    return this.space.check(address, 4).view.getInt32(address, true);
  }

  writeInt(address: number, value: number): void {
    this.space.checkWrite(address, 4).view.setInt32(address, value, true);
  }

  readString(address: number): string {
    const { bytes } = this.space.check(address, 1);
    return decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));
  }

  /** Cuts the text to fit `capacity` bytes with its closing zero. Returns its length in bytes. */
  writeString(address: number, text: string, capacity: number): number {
    const data = new Uint8Array(capacity);
    const { written } = new TextEncoder().encodeInto(text, data.subarray(0, -1));
    this.write(address, data.subarray(0, written + 1));
    return written;
  }

  malloc(bytes: number): number {
    return this.heap.allocate(bytes);
  }

  free(address: number): void {
    this.heap.free(address);
  }

  /** The heap block that holds this address, or that it lies just past. */
  findBlock(address: number): Block | undefined {
    return this.heap.findBlock(address);
  }

  /** Takes a pointer and the three arguments that `COLLEX_BUFFER_FACTS` made for it. */
  describeBuffer(address: number, text: number, objectBytes: number, elementType: number): BufferFacts {
    const block = this.findBlock(address);
    const inBlock = block && Math.max(0, block.start + block.bytes - address);
    return {
      text: text === 0 ? '' : this.readLiteral(text),
      availableBytes: objectBytes >= 0 ? objectBytes : inBlock,
      elementType: elementType === 0 ? undefined : this.readLiteral(elementType),
      isFreed: block?.isFreed ?? false,
    };
  }

  /** A string that never changes, which is decoded only once. */
  readLiteral(address: number): string {
    let text = this.literals.get(address);
    if (text === undefined) this.literals.set(address, (text = this.readString(address)));
    return text;
  }
}
