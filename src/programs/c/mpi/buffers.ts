import { counted } from '../../../text/phrases.ts';
import type { BufferFacts } from '../process/index.ts';
import { IN_PLACE } from './constants.ts';
import type { Basic } from './data/basic-types.ts';
import { alignment, basicDatatype, type Datatype } from './data/datatype.ts';
import { overlap, repeatsMemory } from './data/outline.ts';
import { Region } from './data/region.ts';
import type { Rank } from './rank.ts';
import { nameTransfer } from './transfer.ts';

/** Of more nonblocking calls in flight, only the latest are searched for an overlap. */
const MOST_COMPARED = 64;
const LOWEST_ADDRESS = 4096;

const signless = (cType: string): string => cType.replace(/^(un)?signed /, '');
/** The element types that have 4 bytes here, and the types with 8 that they are on Linux. */
const SHORT: Partial<Record<string, string>> = { size_t: 'unsigned long', ssize_t: 'long' };
const shortTwins = new Map<Basic, Datatype>();

const isWideInteger = ({ kind, bytes }: Basic): boolean => kind === 'integer' && bytes === 8;

/** An array of sizes may be passed with any name for integers of 8 bytes. */
function fitWidth(type: Datatype, elementType = ''): Datatype {
  const { basic, isPredefined } = type;
  if (!isPredefined || !basic || !isWideInteger(basic) || !SHORT[elementType]) return type;
  if (!shortTwins.has(basic)) shortTwins.set(basic, basicDatatype({ ...basic, bytes: 4 }));
  return shortTwins.get(basic) as Datatype;
}

/** One buffer argument of a call. */
export class Buffer {
  readonly type: Datatype;
  private readonly rank: Rank;
  private readonly address: number;
  private readonly facts: BufferFacts;
  private readonly isWritten: boolean;

  constructor(rank: Rank, address: number, datatype: number, isWritten: boolean) {
    this.rank = rank;
    this.address = address;
    this.isWritten = isWritten;
    this.facts = rank.bufferFacts(address);
    const type = rank.types.find(datatype);
    if (!type.isCommitted)
      throw rank.misuse('uncommitted-type', 'a datatype that is not committed. Call MPI_Type_commit first');
    if (address === IN_PLACE) throw rank.misuse('bad-argument', 'MPI_IN_PLACE where MPI does not allow it');
    this.type = fitWidth(type, this.facts.elementType);
  }

  /** So many items, from a byte offset on. Throws unless the memory is there. */
  region(count: number, offset = 0): Region {
    const { rank, address, facts, type } = this;
    rank.requireCount(count);
    const arrayEnd = facts.availableBytes === undefined ? undefined : address + facts.availableBytes;
    const region = new Region(address + offset, count, type, facts.text || undefined, arrayEnd);
    if (region.sentBytes === 0) return region;
    if (address === 0 && region.start - offset < LOWEST_ADDRESS)
      throw rank.misuse('null-pointer', `a null pointer as its ${this.role}`);
    if (facts.isFreed) throw rank.misuse('freed-buffer', `${this.name}, which has been freed`);
    this.checkSizes(region);
    if (type.basic && !type.isScattered) this.checkElements(type.basic);
    else this.checkAlignment();
    if (arrayEnd !== undefined) this.checkEnd(region, arrayEnd);
    if (!rank.memory.isValid(region.start, region.end - region.start))
      throw rank.misuse(
        'out-of-bounds',
        `${this.name} with a count of ${count}, which reaches outside the program’s memory`,
      );
    return region;
  }

  /** A block for each rank, from `displacements` or side by side. */
  blocks(counts: readonly number[], displacements?: readonly number[]): Region[] {
    let next = 0;
    return counts.map((count, block) =>
      this.region(count, (displacements?.[block] ?? (next += count) - count) * this.type.extent),
    );
  }

  /** `fitWidth` cannot help inside a derived type. */
  private checkSizes({ type: { basic } }: Region): void {
    if (basic && isWideInteger(basic) && SHORT[this.facts.elementType ?? ''])
      throw this.rank.misuse(
        'buffer-type',
        `${this.name} as ${basic.name}, but it holds sizes of the library’s, which have 4 bytes here. Declare it as long or size_t`,
      );
  }

  private get role(): string {
    return this.isWritten ? 'receive buffer' : 'send buffer';
  }

  private get name(): string {
    return this.facts.text || `a ${this.role}`;
  }

  /** The parts of a scattered type may rightly lie in other variables, but none may run over the end of this one. */
  private checkEnd(region: Region, arrayEnd: number): void {
    if (region.end <= arrayEnd) return;
    const { rank, type, address } = this;
    if (type.isScattered && region.count === 1) {
      const crosses = region.intervals.some(([start, end]) => start < arrayEnd && end > arrayEnd);
      if (!crosses) return;
    }
    throw rank.misuse(
      'out-of-bounds',
      `${this.name}, which has room for ${counted(arrayEnd - address, 'byte')}, but the call ${this.isWritten ? 'may write' : 'reads'} ${region.end - address}. Check the count and the datatype`,
    );
  }

  private checkElements({ name, kind, cType }: Basic): void {
    const { rank } = this;
    const { elementType: given } = this.facts;
    if (given === cType) return;
    const elementType = given && (SHORT[given] ?? given);
    if (elementType === undefined || elementType === cType || name === 'MPI_BYTE' || name === 'MPI_PACKED')
      return;
    // An array of char is raw memory, and a complex number is two reals.
    if (signless(elementType) === 'char' || kind === 'complex' || elementType.includes('Complex')) return;
    const holds = elementType === 'pointer' ? 'holds pointers' : `is of type ${given}`;
    const text = `passes ${rank.callName} ${this.name}, which ${holds}, as ${name}`;
    if (signless(elementType) === signless(cType) || signless(cType) === 'char')
      rank.warn('buffer-type', `${text}. Use the datatype of the variable, or MPI_BYTE`);
    else
      rank.report(
        'buffer-type',
        `${text}. ${elementType === 'pointer' ? 'Pass the address of the data itself' : 'Use the datatype of the variable'}`,
      );
  }

  /** No variable lies at an address that its type does not divide, unless it is in raw or packed memory. */
  private checkAlignment(): void {
    const { address, type, facts, rank } = this;
    if (!type.isScattered || signless(facts.elementType ?? '') === 'char') return;
    const stray = type.runs.find(({ offset, basic }) => (address + offset) % alignment(basic) !== 0);
    if (stray)
      rank.warn(
        'misaligned-type',
        `passes ${rank.callName} a datatype with an ${stray.basic.name} at byte ${stray.offset}, where the compiler puts none unless a struct is packed. Take displacements from offsetof or MPI_Get_address`,
      );
  }
}

/** Reports the regions of a call that overlap each other, or memory that a nonblocking call owns. */
export function checkOverlaps(
  rank: Rank,
  sent: readonly Region[],
  received: readonly Region[],
  fix = 'Use separate buffers',
): void {
  if (sent.length > 0 && received.length > 0 && overlap(sent, received))
    rank.report(
      'overlapping-buffers',
      `passes ${rank.callName} send and receive buffers that overlap. ${fix}`,
    );
  if (received.length > 0 && repeatsMemory(received))
    rank.report(
      'overlapping-buffers',
      `passes ${rank.callName} a receive buffer that names the same memory twice. Check the displacements and the datatype`,
    );
  for (let claim = rank.latestClaim, left = MOST_COMPARED; claim && left-- > 0; claim = claim.earlier) {
    const { regions, isWritten, owner } = claim;
    if (overlap(regions, received) || (isWritten && overlap(regions, sent)))
      rank.report(
        'buffer-in-flight',
        `passes ${rank.callName} memory that ${nameTransfer(owner)} still ${isWritten ? 'receives into' : 'sends from'}. Wait for its request first`,
      );
  }
}
