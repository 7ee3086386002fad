import { lineNote, type Request, type Site } from '../../../engine/index.ts';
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
  const fields = [source, tag, 0, bytes, isCancelled ? 1 : 0];
  for (let field = 0; field < fields.length; field++)
    rank.memory.writeInt(pointer + index * STATUS_BYTES + 4 * field, fields[field]);
}

export function readStatus(rank: Rank, pointer: number, field: string): number {
  if (pointer === STATUS_IGNORE)
    throw rank.misuse('bad-argument', 'MPI_STATUS_IGNORE, but it needs a status that a receive has filled');
  return rank.memory.readInt(rank.requirePointer(pointer, 'status') + 4 * STATUS_FIELDS.indexOf(field));
}

/** "MPI_Isend (line 12)" */
export const nameTransfer = ({ callName, site }: Transfer): string => callName + lineNote(site);

function isUnchanged({ memory }: Rank, { regions, data }: Claim): boolean {
  if (!data) return true;
  if (regions.length === 1) return regions[0].holds(memory, data);
  let next = 0;
  return regions.every((region) => region.holds(memory, data.subarray(next, (next += region.sentBytes))));
}

export class OpenTransfer implements Transfer {
  request: Request | undefined;
  readonly kind: 'send' | 'receive' | 'collective';
  readonly site: Site | undefined;
  readonly callName: string;
  private readonly rank: Rank;
  private conclude: () => Status;
  private watched: Claim[] = [];

  constructor(rank: Rank, kind: Transfer['kind'], request: Request | undefined, conclude: () => Status) {
    this.rank = rank;
    this.kind = kind;
    this.request = request;
    this.conclude = conclude;
    this.site = rank.callSite.site;
    this.callName = rank.callName;
  }

  /** Owns memory until it ends. `data` is what a send has read from it. */
  claim(regions: readonly Region[], data?: Uint8Array): this {
    const { rank } = this;
    const isSmall = packedBytes(regions) <= MOST_WATCHED_BYTES;
    const earlier = rank.latestClaim;
    const claim: Claim = {
      regions,
      isWritten: !data,
      owner: this,
      data: data ?? (isSmall ? packAll(rank.memory, regions) : undefined),
      earlier,
      later: undefined,
    };
    if (earlier) earlier.later = claim;
    this.watched.push(claim);
    rank.latestClaim = claim;
    return this;
  }

  disown(): void {
    for (const { earlier, later } of this.watched) {
      if (earlier) earlier.later = later;
      if (later) later.earlier = earlier;
      else this.rank.latestClaim = earlier;
    }
    this.watched = [];
  }

  settle(status: Status): void {
    this.disown();
    this.request = undefined;
    this.conclude = () => status;
  }

  finish(): Status {
    const { rank } = this;
    for (const claim of this.watched) {
      const first = claim.regions.find(({ sentBytes }) => sentBytes > 0);
      if (!first) continue;
      const isFreed = rank.memory.findBlock(first.start)?.isFreed;
      if (isFreed || !isUnchanged(rank, claim))
        rank.report(
          'buffer-in-flight',
          `has ${isFreed ? 'freed' : 'changed'} ${first.text ?? 'a buffer'} while ${nameTransfer(this)} still owned it. Wait for the request first`,
        );
    }
    this.disown();
    return this.conclude();
  }
}
