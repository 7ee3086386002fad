import type { Parameters } from '../../../algorithms/parameters.ts';
import { MisuseError, noOperation, type Request } from '../../../engine/index.ts';
import { WORLD, type Membership, type MpiOperation } from '../../mpi/operations.ts';
import { GuestValue } from '../bridge/values.ts';
import type { Compiled, YieldSite } from '../compile.ts';
import { SITE } from '../guest/host.ts';
import { SANDBOX_LIMITS } from '../limits.ts';
import { UserSpan } from './buffers.ts';
import type { Caller } from './caller.ts';
import { UserCommunicator } from './communicator.ts';
import { Unstarted, Unyielded, type Made } from './ledger.ts';
import { UserRequest } from './requests.ts';

export type Reply = Request | Membership | undefined;

/** A wait holds the program's requests until it is yielded. */
function awaited({ requests }: { requests: readonly unknown[] }): UserRequest[] {
  return requests as UserRequest[];
}

/** One rank's program. Its methods work inside a turn of the interpreter. */
export class Rank {
  /** The last yield that it reached in its latest turn. */
  site: YieldSite | undefined;
  private readonly caller: Caller;
  private readonly parameters: Parameters;
  private readonly compiled: Compiled;
  private program: GuestValue | undefined;
  /** What it waits at. Undefined while it runs, and once it has ended or thrown. */
  private yielded: Unyielded | undefined;
  private depth = 0;

  constructor(caller: Caller, parameters: Parameters, compiled: Compiled) {
    this.caller = caller;
    this.parameters = parameters;
    this.compiled = compiled;
  }

  /** Runs to the next yield. Undefined once the program has ended. */
  resume(reply: Reply): MpiOperation | undefined {
    const operation = this.step(reply)?.operation;
    if (!operation) {
      const lost = this.caller.ledger.pending.find((made) => this.isLoss(made));
      if (lost) throw lost.neverYielded();
      this.drop();
      return undefined;
    }
    const { kind } = operation;
    if (kind === 'leave') this.depth = Math.max(0, this.depth - 1);
    if (kind === 'enter' && ++this.depth > SANDBOX_LIMITS.depth)
      throw new MisuseError('stack-limit', `nests within and apart more than ${SANDBOX_LIMITS.depth} deep`);
    const site = (operation.site = this.site?.text ?? '');
    if (kind !== 'waitAll' && kind !== 'waitAny') return operation;
    return { site, kind, requests: awaited(operation).map(({ request }) => request) };
  }

  /** Frees the program's variables. */
  drop(): void {
    if (this.program) this.caller.guest.free(this.program.pointer);
    this.program = this.yielded = undefined;
  }

  /**
   * Of a rank that the run left waiting: something that it has made and would not have yielded later either. To find
   * out, the rank runs on as if each of its messages came at once.
   */
  findUnyielded(): Made | undefined {
    const suspects = this.caller.ledger.pending;
    const waited = new Set<unknown>();
    this.caller.isRehearsing = true;
    try {
      for (let steps = 0; this.yielded && steps < SANDBOX_LIMITS.rehearsedOperations; steps++) {
        while (suspects.at(-1)?.isHeld === false) suspects.pop();
        if (suspects.length === 0) break;
        if (!this.step(madeUpReply(this.yielded.operation, waited)))
          return suspects.find((made) => made.isHeld && this.isLoss(made));
      }
    } catch (error) {
      // A made-up reply may have caused it, so it proves nothing.
      if (!(error instanceof MisuseError)) throw error;
    }
    return undefined;
  }

  private start(): GuestValue {
    const { guest, call } = this.caller;
    const { rank, size, root, commutative, ranksPerNode, dims = [] } = call;
    const [input, output] = [call.input, call.output].map((span) => new UserSpan(span));
    const world = new UserCommunicator({ id: WORLD, rank, size });
    const fields = { rank, size, root, commutative, ranksPerNode, dims, input, output, world };
    const program = guest.call('start', fields, this.parameters);
    if (program instanceof GuestValue) return guest.keep(program);
    throw new MisuseError(
      'no-program',
      'has nothing to run; write the program as function* name(call) { … }',
    );
  }

  private step(reply: Reply): Unyielded | undefined {
    const { caller, yielded } = this;
    const { guest, ledger } = caller;
    guest.caller = caller;
    const answer = yielded && reply && this.answer(yielded, reply);
    this.yielded = undefined;
    guest.marks[SITE] = -1;
    let next: unknown;
    try {
      next = guest.call('resume', (this.program ??= this.start()), answer);
    } finally {
      this.site = this.compiled.sites[guest.marks[SITE]];
    }
    ledger.place(this.site?.line);
    if (next === null) return undefined;
    if (!(next instanceof Unyielded) || next.owner !== caller.rank) throw this.noOperation(next);
    ledger.strike(next);
    guest.charge(next.weight);
    return (this.yielded = next);
  }

  private noOperation(yielded: unknown): MisuseError {
    const { guest } = this.caller;
    if (!(yielded instanceof GuestValue)) return noOperation();
    if (guest.call('isGenerator', yielded))
      return new MisuseError('missing-yield', 'yields a generator, which does not run it; write yield*');
    if (guest.call('listLength', yielded) && guest.get(yielded, 0) instanceof Unyielded)
      return new MisuseError('missing-yield', 'yields a list of operations; yield each one, in a for loop');
    return noOperation();
  }

  /** What the yield gives back. */
  private answer(yielded: Unyielded, reply: Request | Membership): object | undefined {
    const { operation } = yielded;
    if (operation.kind === 'waitAll' || operation.kind === 'waitAny') {
      const chosen = awaited(operation).find(({ request }) => request === reply);
      for (const request of awaited(operation))
        if (request.openFrom !== undefined && (operation.kind === 'waitAll' || request === chosen)) {
          request.openFrom = undefined;
          if (request.address !== 0) this.shown(request);
        }
      return this.site?.dropsAnswer ? undefined : chosen && this.shown(chosen);
    }
    if (this.site?.dropsAnswer) return undefined;
    if ('id' in reply) return new UserCommunicator(reply);
    return 'tag' in operation || operation.kind === 'collective'
      ? this.shown(new UserRequest(reply, yielded))
      : undefined;
  }

  private shown(request: UserRequest): UserRequest {
    if (this.compiled.listsFields) this.caller.guest.show(request, request.fields);
    return request;
  }

  /**
   * A generator of numbers, or one with nothing to do on this rank, may be dropped without harm. Only running it shows
   * that.
   */
  private isLoss(made: Made): boolean {
    if (!(made instanceof Unstarted)) return true;
    try {
      return made.isHeld && this.caller.guest.call('resume', made.generator) instanceof Unyielded;
    } catch (error) {
      if (error instanceof MisuseError) return true;
      throw error;
    }
  }
}

function madeUpReply(operation: MpiOperation, waited: Set<unknown>): Reply {
  if (operation.kind === 'split') return { id: WORLD, rank: 0, size: 1 };
  if ('requests' in operation) {
    const requests = awaited(operation);
    const chosen = requests.find((request) => !waited.has(request)) ?? requests.at(0);
    waited.add(chosen);
    return chosen?.request;
  }
  if (operation.kind === 'collective' && operation.isNonblocking) return { source: 0, tag: 0, bytes: 0 };
  if (!('tag' in operation)) return undefined;
  const [source, tag] = ['from' in operation && operation.from, operation.tag].map(
    (value) => Number(value) || 0,
  );
  return { source, tag, bytes: ('into' in operation ? operation.into : operation.data).bytes };
}
