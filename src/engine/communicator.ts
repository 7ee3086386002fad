import { requireIndex } from './data/bounds.ts';
import type { Group } from './groups.ts';

/** What the members of a communicator share. Messages match only within one context. */
class Context {
  readonly id: number;
  private readonly ids: { next: number };
  private named: Map<string, Context> | undefined = undefined;
  /** Those without a name, in the order in which members ask for them: of all members, and by group. */
  private whole: Context[] | undefined = undefined;
  private byGroup: Map<string, Context[]> | undefined = undefined;

  constructor(ids = { next: 0 }) {
    this.ids = ids;
    this.id = ids.next++;
  }

  derive(name: string): Context {
    const context = (this.named ??= new Map()).get(name) ?? new Context(this.ids);
    this.named.set(name, context);
    return context;
  }

  nth(turn: number, group: Group | undefined): Context {
    let series = group ? (this.byGroup ??= new Map()).get(group.key) : this.whole;
    if (series) return (series[turn] ??= new Context(this.ids));
    series = [new Context(this.ids)];
    if (group) this.byGroup?.set(group.key, series);
    else this.whole = series;
    return series[0];
  }
}

/** A group of a parent's ranks. */
interface Subset {
  group: Group;
  parent: Communicator;
}

/** One rank's view of a group of ranks with a context of its own. Built-in algorithms and users' programs both send on these. */
export class Communicator {
  readonly rank: number;
  readonly size: number;
  readonly context: number;
  private readonly shared: Context;
  /** Undefined where the ranks are the world's. */
  private readonly subset: Subset | undefined;
  /** How many communicators `next` has made of all members, and of each group. */
  private madeWhole = 0;
  private made: Map<string, number> | undefined = undefined;

  private constructor(rank: number, size: number, shared: Context, subset?: Subset) {
    this.rank = rank;
    this.size = size;
    this.context = shared.id;
    this.shared = shared;
    this.subset = subset;
  }

  /** The communicator of all ranks, as each of them sees it. */
  static world(ranks: number): Communicator[] {
    const context = new Context();
    return Array.from({ length: ranks }, (_, rank) => new Communicator(rank, ranks, context));
  }

  /** `role` names the argument in the error for a rank that is out of bounds. */
  worldRank(rank: number, role: string): number {
    requireIndex(rank, this.size, role);
    const { subset } = this;
    return subset === undefined ? rank : subset.parent.worldRank(subset.group.at(rank), role);
  }

  /** A communicator of all members, or of a group of them. Those that give the same name meet in it, whenever they do so. */
  derive(name: string, group?: Group): Communicator {
    return this.inContext(this.shared.derive(name), group);
  }

  /** The same without a name: members meet when each asks for the same group for the n-th time. */
  next(group?: Group): Communicator {
    const turn = group ? ((this.made ??= new Map()).get(group.key) ?? 0) : this.madeWhole++;
    if (group) this.made?.set(group.key, turn + 1);
    return this.inContext(this.shared.nth(turn, group), group);
  }

  private inContext(context: Context, group: Group | undefined): Communicator {
    if (!group) return new Communicator(this.rank, this.size, context, this.subset);
    return new Communicator(group.indexOf(this.rank), group.size, context, { group, parent: this });
  }
}
