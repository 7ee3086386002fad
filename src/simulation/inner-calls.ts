import { algorithmsFor } from '../algorithms/registry.ts';
import type { Arguments } from '../collectives/collective.ts';
import { Plan } from '../collectives/plan.ts';
import { LimitError, MisuseError } from '../engine/index.ts';
import type { FullCall } from '../programs/mpi/arguments.ts';
import type { AlgorithmSource } from '../programs/mpi/runtime.ts';
import { counted, quoted } from '../text/phrases.ts';
import type { BuiltIns } from './built-ins.ts';
import { algorithmRefusal } from './refusal.ts';
import type { Selection } from './selection.ts';

const MOST_REASONS = 24;

interface Chosen {
  collective: FullCall['collective'];
  id: string | undefined;
  args: Arguments;
  selection: Selection;
  /** Whether the nonblocking form has been noted. */
  isNoted: boolean;
}

/** But for a list of counts, which is in the key, and the machine, which is the scenario's. */
function areAlike(a: Arguments, b: Arguments): boolean {
  return (
    a.root === b.root &&
    a.ranks === b.ranks &&
    a.ranksPerNode === b.ranksPerNode &&
    a.inPlace === b.inPlace &&
    a.commutative === b.commutative &&
    a.elementBytes === b.elementBytes &&
    a.count === b.count
  );
}

/** Chooses algorithms for the collectives that a user's program calls, and notes what ran. */
export class InnerCalls implements AlgorithmSource {
  readonly reasons: Selection['reasons'] = [];
  readonly phases: Selection['phases'] = {};
  private readonly chosen = new Map<number | string, Chosen[]>();
  private readonly builtIns: BuiltIns;

  private readonly library: string | undefined;

  constructor(builtIns: BuiltIns, library?: string) {
    this.library = library;
    this.builtIns = builtIns;
  }

  choose({ collective, algorithm: id, isNonblocking }: FullCall, args: Arguments): Selection['program'] {
    const key = args.counts?.join() ?? (args.count ?? 0) * args.ranks + args.root;
    let candidates = this.chosen.get(key);
    if (!candidates) this.chosen.set(key, (candidates = []));
    let chosen = candidates.find(
      (known) => known.collective === collective && known.id === id && areAlike(known.args, args),
    );
    if (!chosen) {
      const selection = this.select(new Plan(collective, args), id);
      candidates.push((chosen = { collective, id, args, selection, isNoted: false }));
    }
    // All of NCCL's calls are nonblocking.
    if (isNonblocking && !chosen.isNoted && !id?.startsWith('nccl:')) {
      chosen.isNoted = true;
      this.note(
        `i${collective}, which here runs what ${collective} would. Real libraries have other algorithms for nonblocking calls`,
      );
    }
    return chosen.selection.program;
  }

  noteSplit(ranks: number): void {
    this.note(`split on ${counted(ranks, 'rank')}`);
  }

  private select(plan: Plan, id: string | undefined): Selection {
    const selection =
      id === undefined ? this.builtIns.selectDefault(plan, this.library) : this.builtIns.select(plan, id);
    if (!selection) {
      const ids = algorithmsFor(plan.name).map((algorithm) => algorithm.id);
      throw new MisuseError(
        'bad-argument',
        `asks ${plan.name} for the algorithm ${quoted(id)}; choose from ${ids.join(', ')}, or a library’s name`,
      );
    }
    const unfit = algorithmRefusal(plan, selection);
    if (unfit?.kind === 'limit') throw new LimitError(unfit.message);
    if (unfit)
      throw new MisuseError(unfit.kind, `cannot call ${plan.name}: ${unfit.message.replace(/\.$/, '')}`);
    this.note(`${plan.name} on ${counted(plan.args.ranks, 'rank')}, which runs ${selection.ran}`);
    Object.assign(this.phases, selection.phases);
    return selection;
  }

  private note(what: string): void {
    const text = `The program calls the built-in ${what}.`;
    if (this.reasons.length < MOST_REASONS && this.reasons.every((reason) => reason.text !== text))
      this.reasons.push({ kind: 'inner-call', text, inner: true });
  }
}
