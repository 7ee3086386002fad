import { Choices, lineNote, type Decision, type Problem } from '../engine/index.ts';
import { exploreOrders, FAILS, following, PASSES, WARNS, type Trial } from '../engine/matching/orders.ts';
import { counted, grouped } from '../text/phrases.ts';
import { hasEnded, type Execution, type Orders } from './result.ts';

/** The operations that a scenario may spend on other orders. Finding the choice to blame may take as many again. */
const ORDER_BUDGET = 10_000;
/** What starting a rank costs, in operations. */
const RANK_WORK = 2;
/** An order that starves a rank may never end, so it is dropped once it is this many times as long as the usual one. */
const MOST_GROWTH = { factor: 4, operations: 1000 };

/** How one of the runs is to differ from the scenario. */
export interface Variation {
  choices: Choices;
  /** It may be the one that is shown. */
  isShown?: boolean;
  eagerBytes?: number;
  mostOperations?: number;
}

export type Attempt = (variation: Variation) => { execution: Execution; operations: number; work: number };

interface JudgedRun extends Trial {
  execution: Execution;
  operations: number;
}

function findDecision({ choices, execution: { trace } }: JudgedRun, key: number): Decision | undefined {
  return trace && choices.made.describe(key, trace);
}

function describeTaken({ kind, taken: { rank, peer, sending, site, isCollective } }: Decision): string {
  if (kind === 'receive') return `the message of rank ${rank}`;
  if (isCollective) return `the collective${lineNote(site)}`;
  const other = peer === undefined ? 'any rank' : `rank ${peer}`;
  return `the ${sending ? 'send to' : 'receive from'} ${other}${lineNote(site)}`;
}

/** The problem, with the choice that leads to it. */
function withTurn(problem: Problem, worse: Decision, better: Decision): Problem {
  const { kind, rank, site, taken, isProbe } = worse;
  const call =
    kind === 'receive'
      ? `${isProbe ? 'probe' : 'receive'} from ANY${lineNote(site)} takes`
      : `waitAny${lineNote(site)} gives back`;
  const note = `This depends on the order: here rank ${rank}’s ${call} ${describeTaken(worse)}, and it does not happen in an order with ${describeTaken(better)} there. MPI allows both.`;
  return {
    ...problem,
    message: `${problem.message} ${note}`,
    choice: { kind, rank, site, taken, other: better.taken },
  };
}

export function describeOrders({ tried, isComplete }: Orders): string {
  if (isComplete && tried === 1)
    return 'MPI allows only one order for the wildcard receives and waitAny calls, and it was tried.';
  const what = 'of the wildcard receives and waitAny calls';
  if (isComplete) return `All ${grouped(tried)} orders ${what} that MPI allows were tried.`;
  return `${counted(tried, 'order')} ${what} ${tried === 1 ? 'was' : 'were'} tried. MPI may allow more.`;
}

/** Runs a user's program in the usual order and in the others that MPI allows, and gives the worst. */
export function worstOrder(attempt: Attempt, ranks: number): Execution {
  /** With other sends unbuffered, a wildcard may simply take another message, and a built-in's waitAny another request. */
  function hangsUnbuffered({ made }: Choices, { trace }: Execution): boolean {
    if (made.length === 0 && trace?.calls.length === 0) return true;
    const choices = new Choices(made.length > 0 ? { ...following(made), pick: () => undefined } : undefined);
    const { execution } = attempt({ choices, eagerBytes: 0 });
    return !choices.isCutShort && !hasEnded(execution);
  }

  function judge(variation: Variation): JudgedRun {
    const { choices } = variation;
    const { execution, operations, work } = attempt(variation);
    const warnings = execution.warnings.filter(
      ({ kind }) => kind !== 'needs-buffering' || hangsUnbuffered(choices, execution),
    );
    const grade = execution.verdict !== 'correct' ? FAILS : warnings.length > 0 ? WARNS : PASSES;
    return {
      choices,
      execution: { ...execution, warnings },
      operations,
      grade: execution.verdict === 'refused' ? undefined : grade,
      work: work + RANK_WORK * ranks,
    };
  }

  const usual = judge({ choices: new Choices(), isShown: true });
  if (usual.choices.made.length === 0 || usual.grade === undefined) return usual.execution;
  if (usual.grade === FAILS && usual.work > ORDER_BUDGET)
    return { ...usual.execution, orders: { tried: 1, isComplete: false } };
  const mostOperations = MOST_GROWTH.factor * usual.operations + MOST_GROWTH.operations;
  const { worst, turn, ...orders } = exploreOrders(
    usual,
    (choices) => judge({ choices, mostOperations }),
    ORDER_BUDGET,
  );
  // Run the worst order again with its choices known, so that the picture shows each message leaving as soon as it can.
  const shown =
    worst === usual ? usual : judge({ choices: new Choices(following(worst.choices.made)), isShown: true });
  const execution = { ...shown.execution, orders };
  const [worse, better] = turn ? [shown, turn.better].map((run) => findDecision(run, turn.key)) : [];
  if (!worse || !better) return execution;
  const list = execution.problems.length > 0 ? 'problems' : 'warnings';
  return {
    ...execution,
    [list]: execution[list].map((problem, place) =>
      place === 0 ? withTurn(problem, worse, better) : problem,
    ),
  };
}
