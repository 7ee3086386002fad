import { counted } from '../../text/phrases.ts';
import { Meter } from '../budget.ts';
import { Communicator } from '../communicator.ts';
import { discardLarge } from '../data/discard.ts';
import { Memory } from '../data/memory.ts';
import { smallInteger } from '../data/small-integer.ts';
import { needsBuffering } from '../diagnosis/buffering.ts';
import { describeDeadlock } from '../diagnosis/deadlock.ts';
import { describeEvent, lineNote, MOST_LISTED, type Endpoint } from '../diagnosis/diagnosis.ts';
import { CallError, LimitError, MisuseError, type Problem } from '../diagnosis/problems.ts';
import { Warnings } from '../diagnosis/warnings.ts';
import type { Limits } from '../limits.ts';
import type { Choices } from '../matching/choices.ts';
import { Recorder, type Detail, type Totals } from '../trace/recorder.ts';
import type { Trace } from '../trace/trace.ts';
import { Exchange } from './exchange.ts';
import { LocalWork } from './local-work.ts';
import { Polls } from './polls.ts';
import { EVENT, TASK, type Posting } from './posting.ts';
import { bufferMaker, type RunSetup } from './setup.ts';
import { Task } from './task.ts';
import type { World } from './world.ts';

export interface Outcome {
  status: 'ended' | 'deadlock' | 'failed' | 'refused';
  problems: Problem[];
  warnings: Problem[];
}

/** The least that a run is known to use of these limits. */
export type RunSize = Pick<Limits, 'messages' | 'pending' | 'ranges'>;

/** Besides the results, scratch buffers may be cut as finely. */
const RANGES_A_DECLARED = 3;
/** A message may leave two ranges behind, and room for just those would be outgrown at the very end. */
const RANGES_A_MESSAGE = 2.25;
/** A send, a receive, a wait and a reduction. A rank also has about as many copies. */
const EVENTS_A_MESSAGE = 4;

/** Runs all ranks on the step clock, where every message takes one step. */
export class Scheduler {
  readonly trace: Trace;
  readonly memory: Memory;
  private readonly setup: RunSetup;
  private readonly world: World<Task>;
  /** The task to blame if something throws. */
  private current = 0;
  /** The first bad call, or message that did not fit and is never delivered. The ranks go on as far as they can. */
  private fault: Problem | undefined;

  /** `choices` is given for a user's program. */
  constructor(setup: RunSetup, detail: Detail = 'events', choices?: Choices) {
    const { eagerBytes, limits } = setup;
    const ranks = smallInteger(setup.ranks);
    this.setup = setup;
    const recorder = new Recorder(ranks, detail, limits);
    const memory = new Memory(ranks, new Meter('ranges', limits));
    const exchange = new Exchange(
      memory,
      recorder,
      limits,
      (send, receive) => this.noteTruncation(send, receive),
      choices,
    );
    this.world = {
      eagerBytes: smallInteger(eagerBytes),
      tasks: [],
      recorder,
      memory,
      exchange,
      local: new LocalWork(memory, recorder.trace.expressions, recorder),
      polls: new Polls(exchange, choices),
      warnings: new Warnings(),
      operations: new Meter('operations', limits),
      choices,
    };
    this.trace = recorder.trace;
    this.memory = memory;
  }

  /** Makes room for a run of about this size, which saves copying the tables as they grow. */
  expect({ messages, pending, ranges }: RunSize): void {
    const { events, expressions } = this.trace;
    expressions.reserve(messages);
    this.memory.maps.reserve(Math.max(RANGES_A_MESSAGE * messages, RANGES_A_DECLARED * ranges));
    this.world.exchange.reserve(pending);
    this.trace.messages.reserve(messages);
    events.reserve(EVENTS_A_MESSAGE * (messages + this.trace.ranks));
  }

  /** How many operations the ranks have yielded. */
  get operations(): number {
    return this.world.operations.used;
  }

  get totals(): Totals {
    return this.world.recorder.totals;
  }

  /** Runs to the end. `onStep` is called whenever the trace holds whole steps, the start included. */
  run(onStep?: () => void): Outcome {
    for (let first = true; ; first = false) {
      try {
        if (first) this.start();
        else if (!this.step()) return this.conclude();
      } catch (error) {
        return this.fail(error);
      }
      onStep?.();
    }
  }

  /** Frees the ranks' memory, once the run has been judged. The trace stays. */
  discardMemory(): void {
    this.memory.maps.discard();
    discardLarge(this.world.exchange.postings.cells);
  }

  private start(): void {
    const { setup, world } = this;
    const makeBuffers = bufferMaker(setup, this.memory, world.recorder);
    for (const communicator of Communicator.world(this.trace.ranks)) {
      const { rank } = communicator;
      this.current = rank;
      const own = setup.rank(rank);
      const program = own.program(makeBuffers(rank, own), communicator);
      world.exchange.wake(new Task(world, rank, program, communicator).task);
    }
    do this.runReady();
    while (world.polls.wake(false));
  }

  /** False if nothing can move. */
  private step(): boolean {
    const { exchange, polls, choices } = this.world;
    const hasMoved = exchange.step() || this.decide();
    if (choices?.isCutShort) return false;
    // After a fault, ranks that only poll would go on for ever.
    if (!polls.wake(hasMoved || !this.fault) && !hasMoved) return false;
    do this.runReady();
    while (polls.wake(false));
    return true;
  }

  /** Once nothing else can move, lets a guide settle one of the open choices. False if it settles none. */
  private decide(): boolean {
    const { choices, exchange, tasks, polls } = this.world;
    const { guided } = exchange;
    if (!choices || !guided || this.fault) return false;
    const others = polls.options();
    const waiting = choices.hasWaits ? tasks : [];
    for (const task of waiting) for (const option of task.options) others.push(option);
    const receives = guided.options();
    const pick = choices.decide(others.length > 0 ? [...receives, ...others] : receives);
    if (!pick) return false;
    guided.matchSettled(pick);
    for (const task of waiting) task.blockOnSettled();
    return true;
  }

  private runReady(): void {
    const { tasks, exchange } = this.world;
    const { ready } = exchange;
    for (let index = 0; index < ready.length; index++) {
      this.current = ready.at(index);
      try {
        tasks[this.current].run();
      } catch (error) {
        if (!(error instanceof CallError)) throw error;
        this.fault ??= this.blame(this.current, error);
        tasks[this.current].program = undefined;
      }
    }
    ready.length = 0;
  }

  private noteTruncation(send: Posting, receive: Posting): void {
    const { postings } = this.world.exchange;
    const endpoints = [send, receive].map((posting) => postings.endpoint(posting, this.trace));
    const [sender, { bytes, site }] = endpoints;
    const text = `has room for ${counted(bytes, 'byte')}, but the message from rank ${sender.rank} has ${sender.bytes}`;
    this.fault ??= this.blame(
      postings.cells[receive + TASK],
      new MisuseError('truncation', text, { site, endpoints }),
    );
  }

  private conclude(): Outcome {
    const { warnings, exchange, choices, tasks, eagerBytes, recorder } = this.world;
    if (choices?.isCutShort) return { status: 'refused', problems: [], warnings: [] };
    if (this.fault) return { status: 'failed', problems: [this.fault], warnings: warnings.toArray() };
    if (tasks.some((task) => task.program))
      return {
        status: 'deadlock',
        problems: [describeDeadlock(tasks)],
        warnings: warnings.toArray(),
      };
    const unreceived = exchange.mailboxes.unreceived();
    const { postings } = exchange;
    const endpoint = (send: Posting): Endpoint => postings.endpoint(send, this.trace);
    for (const send of unreceived) {
      const { rank, ...whereabouts } = describeEvent(this.trace, postings.cells[send + EVENT]);
      warnings.neverReceived({ rank, whereabouts }, endpoint(send), () =>
        unreceived.slice(0, MOST_LISTED).map(endpoint),
      );
    }
    return {
      status: 'ended',
      problems: [],
      warnings: [
        ...warnings.toArray(),
        ...(exchange.hasBuffered
          ? needsBuffering(this.trace, {
              eagerBytes,
              selfReceives: exchange.selfReceives,
              ownSends: recorder.ownSends.viewFrom(0).event,
            })
          : []),
      ],
    };
  }

  private fail(error: unknown): Outcome {
    const warnings = this.world.warnings.toArray();
    if (error instanceof LimitError)
      return {
        status: 'refused',
        problems: [{ kind: 'limit', message: error.message, ranks: [] }],
        warnings,
      };
    const problem =
      error instanceof MisuseError
        ? error
        : new MisuseError('exception', `throws: ${error instanceof Error ? error.message : String(error)}`);
    return { status: 'failed', problems: [this.fault ?? this.blame(this.current, problem)], warnings };
  }

  private blame(task: number, { kind, message, diagnosis }: MisuseError): Problem {
    // A rank that fails while it is set up has no task yet.
    const { rank = task, whereabouts } = this.world.tasks.at(task) ?? {};
    const facts = { ...whereabouts, ...diagnosis };
    const when = this.trace.steps === 0 ? 'At the start' : `After step ${this.trace.steps - 1}`;
    return {
      kind,
      message: `${when}, rank ${rank}${lineNote(facts.site)} ${message}.`,
      ranks: [rank],
      ...facts,
    };
  }
}
