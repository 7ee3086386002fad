import { CELL } from '../toolchain/layout.ts';
import { accessFault, type AddressSpace } from './address-space.ts';
import type { Budget } from './budget.ts';
import { Fault } from './fault.ts';
import { fitPrint, fitScan, readFormat, writeCall } from './formats.ts';
import type { Memory } from './memory.ts';

/** A process draws work from its job's budget in portions. */
const FUEL_PORTION = 50_000;
/** The work that the host does for one call of the allocator, and for each byte that is copied or set. */
const ALLOCATION_WORK = 1500;
const WORK_PER_BYTE = 0.25;
const CALL_WORK = 20;
const FIRST_PROCESS_ID = 4000;

/** Counts work that the host does for a process. The next loop or call notices if the fuel is gone. */
export function burn(space: AddressSpace, work: number): void {
  space.setCell(CELL.fuel, space.cell(CELL.fuel) - work);
}

/** `St12out_of_range` is std::out_of_range, and `5Error` is a class of the user's. */
function nameException(mangled: string): string {
  const [, isStandard, name] = /^(St)?\d+(\w+)$/.exec(mangled) ?? [];
  return name ? ` (${isStandard ? 'std::' : ''}${name})` : '';
}

/** The imports of toolchain/sysroot/runtime.c, but for `sleep`. */
export function runtimeImports(
  space: AddressSpace,
  memory: Memory,
  budget: Budget,
  index: number,
  hostname: string,
): WebAssembly.ModuleImports {
  const { heap } = memory;
  return {
    refuel() {
      budget.work.spend(FUEL_PORTION - space.cell(CELL.fuel));
      space.setCell(CELL.fuel, FUEL_PORTION);
    },
    badAccess(address: number) {
      throw accessFault(address);
    },
    growStack: (address: number) => space.growStack(address),
    touch(address: number, bytes: number, isWritten: number) {
      if (isWritten) space.checkWrite(address, bytes);
      else space.check(address, bytes);
      burn(space, CALL_WORK + bytes * WORK_PER_BYTE);
    },
    store(address: number) {
      space.checkWrite(address, 1);
      burn(space, CALL_WORK);
    },
    newFrame(start: number, end: number) {
      if (start >= end) return;
      space.soil(start, end);
      burn(space, CALL_WORK + (end - start) * WORK_PER_BYTE);
    },
    fitFormat(address: number, letterBytes: number, isScan: number, list: number, room: number) {
      const format = readFormat(memory, address, letterBytes);
      burn(space, ALLOCATION_WORK + format.length * CALL_WORK);
      return writeCall(memory, (isScan ? fitScan : fitPrint)(format, memory, list), room, letterBytes);
    },
    allocate(bytes: number, alignment: number, isZeroed: number) {
      const start = heap.allocate(bytes, alignment, isZeroed === 1);
      const isFilled = isZeroed === 1 || space.filler !== undefined;
      burn(space, ALLOCATION_WORK + (isFilled ? bytes * WORK_PER_BYTE : 0));
      return start;
    },
    reallocate(old: number, bytes: number) {
      const start = heap.reallocate(old, bytes);
      burn(space, ALLOCATION_WORK + (start === old ? 0 : bytes * WORK_PER_BYTE));
      return start;
    },
    free: (start: number) => heap.free(start),
    abort() {
      throw new Fault('abort', 'The program called abort.');
    },
    assertFailed(condition: number) {
      throw new Fault('assertion', `The assertion ${memory.readString(condition)} failed.`);
    },
    throw(type: number) {
      throw new Fault(
        'exception',
        `An exception was thrown${nameException(memory.readString(type))}. Exceptions cannot be caught here, so test for the error and return instead.`,
      );
    },
    hostname: (address: number, capacity: number) =>
      void memory.writeString(address, hostname, Math.min(capacity >>> 0, 256)),
    processId: () => FIRST_PROCESS_ID + index,
  };
}
