import { CallError, lineNote, type ProblemList, type Site, type Span } from '../../../engine/index.ts';
import { counted } from '../../../text/phrases.ts';
import type { Machine } from '../../custom-program.ts';
import type { BufferFacts, Job, Memory, Process } from '../process/index.ts';
import type { Clock } from './clock.ts';
import { ANY_SOURCE } from './constants.ts';
import { PREDEFINED_TYPES, type Datatype } from './data/datatype.ts';
import { PREDEFINED_OPERATIONS, type Combine, type Reduction } from './data/operations.ts';
import type { Region } from './data/region.ts';
import { Places } from './data/staging.ts';
import { Handles } from './handles.ts';
import type { Logger, Origins } from './log.ts';
import type { Claim, Comm, Group, Meeting, CallSite, Steps, Transfer, UserRequest } from './objects.ts';
import { Outbox } from './outbox.ts';

interface NotedBuffer {
  address: number;
  facts: BufferFacts;
}

export const unavailableText = (what: string): string =>
  `${what}, which is not available here. One-sided calls, MPI-IO, threads, spawning and a few rare calls are left out`;

/** For an algorithm: gives C memory a place in the scenario's buffers, where a whole program's data is only staged. */
export interface Mirror {
  /** The spans that the next operation reads and fills. */
  source(regions: readonly Region[]): Span;
  target(regions: readonly Region[]): Span;
  /** Writes what has arrived to C memory. `combine` is the operation of a reduction. */
  deliver(regions: readonly Region[], target: Span, bytes?: number, combine?: Combine): void;
  /** False if it leaves the work to the caller. */
  reduceLocally(left: Region, right: Region, combine: Combine): Steps<boolean>;
}

/** What the library's own work counts as, in instructions, so that an endless loop of calls ends as soon as any other. */
export const WORK = { copiedByte: 1, reducedByte: 10, part: 200 };

/** What the ranks of a run share. */
export interface Peers {
  readonly ranks: readonly Rank[];
  readonly world: Group;
  readonly machine: Machine;
  readonly job: Job;
  readonly problems: ProblemList;
  readonly warnings: ProblemList;
  readonly logger: Logger | undefined;
  locate(source: Process['site']): CallSite;
  meet(comm: Comm): Meeting;
  leave(comm: Comm, meeting: Meeting): void;
  hold(bytes: number): void;
  countHandles(change: number): void;
  pollsInVain(): boolean;
}

/** What the MPI library keeps for one rank. */
export class Rank {
  readonly index: number;
  readonly node: number;
  readonly hostname: string;
  readonly session: Peers;
  readonly process: Process;
  readonly memory: Memory;
  readonly clock: Clock;
  stage: 'before' | 'running' | 'after' = 'before';
  mirror: Mirror | undefined = undefined;
  threadLevel = 0;
  /** The call that it is in. */
  callName = '';
  /** Of the latest call in which it could wait. */
  callSite: CallSite = { text: '', site: undefined };

  /** The world and the rank itself, once the rank has begun. */
  readonly predefinedComms: Comm[] = Array.from({ length: 2 });
  readonly comms = new Handles<Comm>('MPI_Comm', this, this.predefinedComms);
  readonly groups = new Handles<Group>('MPI_Group', this, [[]]);
  readonly types = new Handles<Datatype>('MPI_Datatype', this, PREDEFINED_TYPES);
  readonly operations = new Handles<Reduction>('MPI_Op', this, PREDEFINED_OPERATIONS);
  readonly requests = new Handles<UserRequest>('MPI_Request', this);
  readonly names = new WeakMap<Comm | Datatype, string>();

  readonly outbox = new Outbox();
  readonly places = new Places();
  latestClaim: Claim | undefined = undefined;
  /** Receives whose requests were freed. */
  readonly orphans: Transfer[] = [];
  attached = { address: 0, bytes: 0 };
  /** For intercommunicators in the making: what other leaders have told it, and what its own has. */
  readonly remoteGroups = new Map<number, Group[]>();
  readonly announcedGroups: Group[] = [];
  /** The buffer arguments of the call that it is about to make, or is in. */
  latestBuffer: NotedBuffer | undefined = undefined;
  earlierBuffer: NotedBuffer | undefined = undefined;

  constructor(session: Peers, process: Process, clock: Clock, node: number) {
    this.session = session;
    this.process = process;
    this.memory = process.memory;
    this.index = process.index;
    this.clock = clock;
    this.node = node;
    this.hostname = hostname(node);
  }

  get site(): Site | undefined {
    return this.session.locate(this.process.site).site;
  }

  /** As operations have it. */
  get siteText(): string {
    return this.callSite.text;
  }

  /** A bad argument, which stops the rank. The text says what the call was passed. */
  misuse(kind: string, text: string): CallError {
    return new CallError(kind, `passes ${this.callName} ${text}`);
  }

  unsupported(what: string): CallError {
    return new CallError('unsupported', `calls ${unavailableText(what)}`);
  }

  /** Something that MPI forbids, after which the rank can go on. */
  report(kind: string, text: string, site = this.site): void {
    this.note(this.session.problems, kind, text, site);
  }

  warn(kind: string, text: string): void {
    this.note(this.session.warnings, kind, text, this.site);
  }

  private note(list: ProblemList, kind: string, text: string, site: Site | undefined): void {
    list.add(
      kind,
      this.index,
      () => `Rank ${this.index}${lineNote(site)} ${text}.`,
      () => ({ site }),
    );
  }

  spend(instructions: number): void {
    this.session.job.spendWork(instructions);
  }

  /** Counts the work of packing or unpacking so many bytes of a region. */
  spendOnCopy({ type, sentBytes }: Region, bytes = sentBytes): void {
    const parts = type.isDense || bytes === 0 ? 0 : (type.runs.length * bytes) / type.sentBytes;
    this.spend(WORK.copiedByte * bytes + WORK.part * parts);
  }

  /** The data that a message or a collective has brought, as the program gets it. */
  received(data: Uint8Array): Uint8Array {
    const { garbling } = this.session.machine;
    return garbling?.ranks.has(this.index) ? data.map(() => garbling.byte) : data;
  }

  /** Notes that a call has read some regions, or with `origins` has written them. */
  touch(regions: readonly Region[], origins?: Origins, bytes?: number): void {
    for (const region of regions) this.spendOnCopy(region, bytes);
    this.session.logger?.touch(this.index, this.site, this.memory, regions, origins, bytes);
  }

  /** Spends the time that it has slept, or spun on its clock. */
  *passTime(sleepSeconds = 0): Steps {
    const seconds = this.clock.move(sleepSeconds);
    if (seconds > 0) yield { site: this.siteText, kind: 'compute', seconds };
  }

  bufferFacts(address: number): BufferFacts {
    const { latestBuffer, earlierBuffer } = this;
    if (latestBuffer?.address === address) return latestBuffer.facts;
    return earlierBuffer?.address === address
      ? earlierBuffer.facts
      : this.memory.describeBuffer(address, 0, -1, 0);
  }

  intracomm(handle: number): Comm {
    const comm = this.comms.find(handle);
    if (comm.remote) throw this.unsupported(`${this.callName} on an intercommunicator`);
    return comm;
  }

  requireCount(count: number, what = 'count'): number {
    if (count >= 0) return count;
    throw this.misuse('bad-count', `${count} as a ${what}, which cannot be negative`);
  }

  requireRank(rank: number, size: number, role: string): number {
    if (rank >= 0 && rank < size) return rank;
    const value = rank === ANY_SOURCE ? 'MPI_ANY_SOURCE' : rank;
    throw this.misuse(
      'bad-rank',
      `${value} as its ${role}, but ${size === 1 ? 'there is only rank 0' : `the ranks are 0 to ${size - 1}`}`,
    );
  }

  requirePointer(pointer: number, what: string): number {
    if (pointer !== 0) return pointer;
    throw this.misuse('null-pointer', `a null pointer as its ${what}`);
  }

  /** Reads a list of ints or handles, or with `each` as 8 of addresses. */
  ints(pointer: number, count: number, what: string, each = 4): number[] {
    this.requireList(pointer, count, what, each);
    const values: number[] = [];
    for (let index = 0; index < count; index++) values.push(this.memory.readInt(pointer + each * index));
    return values;
  }

  requireList(pointer: number, count: number, what: string, each = 4): void {
    const { memory } = this;
    if (this.requireCount(count) === 0) return;
    const block = count > 1 ? memory.findBlock(this.requirePointer(pointer, what)) : undefined;
    const isTooShort = block && pointer + each * count > block.start + block.bytes;
    if (isTooShort || !memory.isValid(this.requirePointer(pointer, what), each * count))
      throw this.misuse(
        'out-of-bounds',
        `too short a list as its ${what}: it needs ${counted(count, 'item')}`,
      );
  }

  /** Writes one result of a call. */
  put(pointer: number, value: number): void {
    if (pointer === 0)
      throw this.misuse(
        'null-pointer',
        'a null pointer as the place for a result. Pass the address of a variable',
      );
    this.memory.writeInt(pointer, value);
  }

  putRequest(pointer: number, transfer: Transfer | undefined, restart?: UserRequest['restart']): void {
    this.put(pointer, this.requests.add({ transfer, restart }));
  }

  /** An MPI_Aint has 8 bytes, but its values fit in 4. */
  putAddress(pointer: number, value: number): void {
    this.putAll(pointer, [value, value >> 31]);
  }

  putAll(pointer: number, values: readonly number[]): void {
    values.forEach((value, index) => this.put(pointer && pointer + 4 * index, value));
  }

  /** Frees the handle that a pointer points to, and leaves the null handle there. */
  free<Item>(handles: Handles<Item>, pointer: number): void {
    handles.remove(this.ints(pointer, 1, 'handle')[0]);
    this.put(pointer, handles.none);
  }
}

export const hostname = (node: number): string => `node${node}`;
