import { lineNote, type Request, type Site } from '../../../engine/index.ts';
import { release, type Copy } from '../process/index.ts';
import { ANY_SOURCE, ANY_TAG, STATUS_IGNORE } from './constants.ts';
import { packAll, packedBytes, type Region } from './data/region.ts';
import type { Rank } from './rank.ts';
import type { Claim, Status, Transfer } from './objects.ts';

export const EMPTY_STATUS: Status = { source: ANY_SOURCE, tag: ANY_TAG, bytes: 0 };
/** The fields of MPI_Status, which are all ints. */
export const STATUS_FIELDS = ['MPI_SOURCE', 'MPI_TAG', 'MPI_ERROR', '_bytes', '_cancelled'];
const STATUS_BYTES = 4 * STATUS_FIELDS.length;

/** A receive buffer up to this size is copied at the start, to see whether the program changes it. */
const MOST_WATCHED_BYTES = 2 ** 16;

/** `index` is its place in an array of them. */
export function writeStatus(
  rank: Rank,
  pointer: number,
  { source, tag, bytes, isCancelled }: Status,
  index = 0,
): void {
  if (pointer === STATUS_IGNORE) return;
  if (pointer === 0)
    return rank.warn(
      'null-status',
      `passes ${rank.callName} a null status, which only some libraries take. Write MPI_STATUS_IGNORE`,
    );
  const at = pointer + index * STATUS_BYTES;
  const { view } = rank.memory.space.checkWrite(at, STATUS_BYTES);
  view.setInt32(at, source, true);
  view.setInt32(at + 4, tag, true);
  view.setInt32(at + 8, 0, true);
  view.setInt32(at + 12, bytes, true);
  view.setInt32(at + 16, isCancelled ? 1 : 0, true);
}

export function readStatus(rank: Rank, pointer: number, field: string): number {
  if (pointer === STATUS_IGNORE)
    throw rank.misuse('bad-argument', 'MPI_STATUS_IGNORE, but it needs a status that a receive has filled');
  return rank.memory.readInt(rank.requirePointer(pointer, 'status') + 4 * STATUS_FIELDS.indexOf(field));
}

/** "MPI_Isend (line 12)" */
export const nameTransfer = ({ callName, site }: Transfer): string => callName + lineNote(site);

function isUnchanged({ memory }: Rank, { regions, copy }: Claim): boolean {
  if (!copy) return true;
  const { data } = copy;
  if (regions.length === 1) return regions[0].holds(memory, data);
  let next = 0;
  return regions.every((region) => region.holds(memory, data.subarray(next, (next += region.sentBytes))));
}

const isFilled = ({ sentBytes }: Region): boolean => sentBytes > 0;
const emptyStatus = (): Status => EMPTY_STATUS;

export class OpenTransfer implements Transfer {
  request: Request | undefined = undefined;
  readonly kind: 'send' | 'receive' | 'collective';
  readonly site: Site | undefined;
  readonly callName: string;
  private readonly rank: Rank;
  private conclude: (request: Request) => Status;
  /** Only a collective has both. */
  private written: Claim | undefined = undefined;
  private read: Claim | undefined = undefined;

  constructor(rank: Rank, kind: Transfer['kind'], conclude: (request: Request) => Status = emptyStatus) {
    this.rank = rank;
    this.kind = kind;
    this.conclude = conclude;
    this.site = rank.callSite.site;
    this.callName = rank.callName;
  }

  /** Owns memory that it reads, until it ends. `copy` is what it has read. */
  claimRead(regions: readonly Region[], copy: Copy): this {
    copy.users++;
    this.read = this.link(regions, false, copy);
    return this;
  }

  claimWritten(regions: readonly Region[]): this {
    const isSmall = packedBytes(regions) <= MOST_WATCHED_BYTES;
    const copy = isSmall ? { data: packAll(this.rank.memory, regions), users: 1 } : undefined;
    this.written = this.link(regions, true, copy);
    return this;
  }

  disown(): void {
    if (this.written) this.unlink(this.written);
    if (this.read) this.unlink(this.read);
    this.written = this.read = undefined;
  }

  settle(status: Status): void {
    this.disown();
    this.request = undefined;
    this.conclude = () => status;
  }

  finish(): Status {
    if (this.written) this.check(this.written);
    if (this.read) this.check(this.read);
    this.disown();
    return this.conclude(this.request ?? EMPTY_STATUS);
  }

  private link(regions: readonly Region[], isWritten: boolean, copy: Copy | undefined): Claim {
    const earlier = this.rank.latestClaim;
    const claim: Claim = { regions, isWritten, owner: this, copy, earlier, later: undefined };
    if (earlier) earlier.later = claim;
    return (this.rank.latestClaim = claim);
  }

  private unlink({ earlier, later, copy }: Claim): void {
    if (earlier) earlier.later = later;
    if (later) later.earlier = earlier;
    else this.rank.latestClaim = earlier;
    if (copy) release(copy);
  }

  private check(claim: Claim): void {
    const { rank } = this;
    const first = claim.regions.find(isFilled);
    if (!first) return;
    const isFreed = rank.memory.findBlock(first.start)?.isFreed;
    if (isFreed || !isUnchanged(rank, claim))
      rank.report(
        'buffer-in-flight',
        `has ${isFreed ? 'freed' : 'changed'} ${first.text ?? 'a buffer'} while ${nameTransfer(this)} still owned it. Wait for the request first`,
      );
  }
}
