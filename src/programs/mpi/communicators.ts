import type { Call } from '../../collectives/collective.ts';
import { findMismatch, type CallLog } from '../../collectives/mismatch.ts';
import { areAlike, type CallSignature } from '../../collectives/signature.ts';
import { listedGroup, requireWhole, type Communicator, type Problem } from '../../engine/index.ts';
import { numbered } from '../../text/phrases.ts';
import type { Membership, SplitCall } from './operations.ts';

const MOST_MISMATCHES = 8;

/** What the members of a communicator have asked of it. */
interface History {
  title: string;
  /** Each member's rank in the world. */
  members: number[];
  ranksPerNode: number;
  calls: CallLog['calls'][];
  /** For each split in turn, each member's call. */
  splits: SplitCall[][];
  /** The latest call of any member on each line. */
  latestAt: Map<string, CallSignature>;
}

/** How many consecutive members share a node. Where no one number says it, each counts as a node of its own. */
function membersPerNode(members: readonly number[], ranksPerNode: number): number {
  const nodes = members.map((rank) => Math.floor(rank / ranksPerNode));
  const each = nodes.lastIndexOf(nodes[0]) + 1;
  const isRegular =
    nodes.every((node, member) => node === nodes[member - (member % each)]) &&
    new Set(nodes).size === Math.ceil(nodes.length / each);
  return isRegular ? each : 1;
}

/** A communicator that a user's program holds on one rank. */
export class Handle implements Membership {
  readonly id: number;
  readonly rank: number;
  readonly size: number;
  readonly communicator: Communicator;
  readonly ranksPerNode: number;
  readonly members: readonly number[];
  /** How many nonblocking collectives the rank has started on it. */
  started = 0;
  /** The rank's collective calls on it. */
  readonly calls: CallLog['calls'];
  private readonly splits: History['splits'];
  private readonly latestAt: History['latestAt'];
  private splitsMade = 0;

  constructor(
    id: number,
    communicator: Communicator,
    { calls, splits, ranksPerNode, members, latestAt }: History,
  ) {
    this.latestAt = latestAt;
    this.members = members;
    this.ranksPerNode = ranksPerNode;
    this.id = id;
    this.rank = communicator.rank;
    this.size = communicator.size;
    this.communicator = communicator;
    this.calls = calls[this.rank];
    this.splits = splits;
  }

  /** Ranks mostly call alike, and then one signature serves. Gives the one that is kept. */
  log(signature: CallSignature): CallSignature {
    const known = this.latestAt.get(signature.site);
    const isRepeated =
      known !== undefined && areAlike(signature, known) && signature.inPlace === known.inPlace;
    if (!isRepeated) this.latestAt.set(signature.site, signature);
    const kept = isRepeated ? known : signature;
    this.calls.push(kept);
    return kept;
  }

  /** Enters a split. The function gives the rank's new communicator, once every member has entered. */
  split(call: SplitCall): () => Communicator {
    const turn = this.splitsMade++;
    const calls = (this.splits[turn] ??= []);
    calls[this.rank] = call;
    return () => {
      const members = [...calls.keys()]
        .filter((member) => calls[member].color === call.color)
        .toSorted((a, b) => calls[a].key - calls[b].key);
      return this.communicator.derive(`split ${turn} ${call.color}`, listedGroup(members));
    };
  }
}

/** The communicators of a user's program. Each rank numbers its own, from 0 for the world. */
export class Communicators {
  private readonly histories = new Map<number, History>();
  private readonly handles: Handle[][] = [];

  /** The call is the holder's, in the world. */
  add({ rank, ranksPerNode }: Call, communicator: Communicator): Handle {
    const history = this.histories.get(communicator.context) ?? this.newHistory(communicator, ranksPerNode);
    const handles = (this.handles[rank] ??= []);
    const handle = new Handle(handles.length, communicator, history);
    handles.push(handle);
    return handle;
  }

  find(rank: number, id: number): Handle {
    requireWhole(id, 0, this.handles[rank].length - 1, 'a communicator');
    return this.handles[rank][id];
  }

  /** The first call that differs in each communicator. */
  mismatches(ended: ReadonlySet<number>): Problem[] {
    return [...this.histories.values()]
      .flatMap(({ title, members, calls }) => {
        const logs = members.map((rank, index) => ({ rank, calls: calls[index], hasEnded: ended.has(rank) }));
        return findMismatch(logs, title) ?? [];
      })
      .slice(0, MOST_MISMATCHES);
  }

  private newHistory(communicator: Communicator, worldPerNode: number): History {
    const members = Array.from({ length: communicator.size }, (_, member) =>
      communicator.worldRank(member, 'a member'),
    );
    const isWorld = this.histories.size === 0;
    const ranksPerNode = isWorld ? worldPerNode : membersPerNode(members, worldPerNode);
    const title = isWorld ? 'the world' : `the group of ${numbered('rank', members)}`;
    const history = {
      title,
      members,
      ranksPerNode,
      calls: members.map(() => []),
      splits: [],
      latestAt: new Map(),
    };
    this.histories.set(communicator.context, history);
    return history;
  }
}
