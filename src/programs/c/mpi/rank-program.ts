import { CallError, hasEnded, MisuseError, type Request } from '../../../engine/index.ts';
import { WORLD, type Membership, type MpiProgram } from '../../mpi/operations.ts';
import { Fault, type Ending, type Execution, type Served } from '../process/index.ts';
import type { MpiCall } from './calls/call.ts';
import { toComm } from './calls/communicators.ts';
import { CALLS } from './calls/index.ts';
import type { Rank } from './rank.ts';
import { Step, type Steps } from './objects.ts';

/** These are the whole job's, so no other rank can go on either. */
const SHARED_FAULTS = new Set(['out-of-work', 'out-of-memory', 'too-much-output']);

function enter(rank: Rank, name: string, { isAlwaysAllowed }: MpiCall): void {
  rank.callName = name;
  if (rank.stage === 'running' || isAlwaysAllowed) return;
  throw new CallError(
    'misplaced-call',
    `calls ${name} ${rank.stage === 'before' ? 'before MPI_Init' : 'after MPI_Finalize'}`,
  );
}

/** Answers the calls in which no rank waits. */
export function directCalls(ranks: readonly Rank[]): Record<string, Served> {
  const served: Record<string, Served> = {
    collex_buffer({ index, memory }, address, text, bytes, type) {
      const rank = ranks[index];
      rank.earlierBuffer = rank.latestBuffer;
      rank.latestBuffer = { address, facts: memory.describeBuffer(address, text, bytes, type) };
      return address;
    },
    collex_unavailable({ index, memory }, name) {
      throw ranks[index].unsupported(memory.readLiteral(name));
    },
  };
  for (const [name, call] of CALLS) {
    const { answer } = call;
    if (!answer) continue;
    // An MPI_Aint arrives as a bigint.
    const takesAddress = /Aint(,|$)/.test(call.parameters);
    served[name] = ({ index }, ...args) => {
      enter(ranks[index], name, call);
      return answer(ranks[index], ...(takesAddress ? args.map(Number) : args)) ?? 0;
    };
  }
  return served;
}

/** Delivers the receives whose requests were freed, as soon as they have ended. */
function* adoptOrphans(rank: Rank): Steps {
  for (const transfer of rank.orphans.splice(0)) {
    const { request } = transfer;
    if (request && hasEnded(request)) {
      yield { site: rank.siteText, kind: 'free', request };
      transfer.finish();
    } else rank.orphans.push(transfer);
  }
}

function judgeEnding(rank: Rank, ending: Ending): void {
  if (ending.kind === 'fault') throw ending.fault;
  const [status, how] =
    ending.kind === 'exited' ? [ending.status, 'calls exit'] : [ending.value, 'returns from main'];
  if (rank.stage === 'running' && (status !== 0 || ending.kind === 'exited'))
    throw new CallError(
      'exit',
      `${how} with the status ${status}, without calling MPI_Finalize. To stop all ranks, call MPI_Abort`,
    );
  if (rank.stage === 'running') rank.report('missing-finalize', 'ends without calling MPI_Finalize');
  else if (status !== 0) rank.report('exit', `${how} with the status ${status}, which means failure`);
}

function locateError(rank: Rank, error: unknown): unknown {
  if (error instanceof MisuseError) error.diagnosis.site ??= rank.site;
  if (!(error instanceof Fault)) return error;
  const Failure = SHARED_FAULTS.has(error.kind) ? MisuseError : CallError;
  const site = error.site ? rank.session.locate(error.site).site : rank.site;
  return new Failure(error.kind, `stops. ${error.message.replace(/\.$/, '')}`, { site });
}

/** Runs a rank's process, and turns its MPI calls into operations. */
export function* rankProgram(rank: Rank, execution: Execution): MpiProgram {
  const { index, session } = rank;
  const self = (yield { site: '', kind: 'join', name: 'MPI_Init', members: [index] }) as Membership;
  const world = { id: WORLD, rank: index, size: session.world.length, members: session.world };
  [world, self].forEach((membership, place) => {
    rank.names.set(
      (rank.predefinedComms[place] = toComm(membership)),
      place === 0 ? 'MPI_COMM_WORLD' : 'MPI_COMM_SELF',
    );
  });
  try {
    let step = execution.next();
    for (; !step.done; step = execution.next(0)) {
      const { name, args } = step.value;
      const call = CALLS.get(name);
      rank.callSite = session.locate(rank.process.site);
      // The one other call that blocks is sleep.
      if (!call?.perform) {
        yield* rank.passTime(args[0]);
        continue;
      }
      enter(rank, name, call);
      const seconds = call.isPoll ? 0 : rank.clock.move();
      if (seconds > 0) yield { site: rank.siteText, kind: 'compute', seconds };
      const steps = call.perform(rank, ...args);
      if (steps instanceof Step) {
        const reply = yield steps.operation;
        steps.conclude?.(reply as Request);
      } else if (steps) yield* steps;
      rank.latestBuffer = rank.earlierBuffer = undefined;
      if (rank.orphans.length > 0) yield* adoptOrphans(rank);
    }
    yield* rank.passTime();
    judgeEnding(rank, step.value);
  } catch (error) {
    throw locateError(rank, error);
  }
}
