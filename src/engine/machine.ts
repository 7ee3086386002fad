import { Meter } from './budget.ts';
import { needsBuffering } from './buffering.ts';
import { describeDeadlock } from './deadlock.ts';
import { actOf, lineNote, MOST_LISTED } from './diagnosis.ts';
import { Exchange } from './exchange.ts';
import { LIMITS, type Limits } from './limits.ts';
import { LocalWork } from './local-work.ts';
import { Memory, type Fill } from './memory.ts';
import type { Program } from './operations.ts';
import { counted } from './phrases.ts';
import type { Posting } from './posting.ts';
import { LimitError, MisuseError, ProblemList, type Problem } from './problems.ts';
import { Process, type World } from './process.ts';
import { Recorder, type Detail, type Totals } from './recorder.ts';
import type { Span } from './span.ts';
import { tight } from './tight.ts';
import type { Trace } from './trace.ts';

/** Makes a scratch buffer of so many elements, or with the size and blocks of another span. */
export type Scratch = (name: string, like: Span | number) => Span;

export interface RankSetup {
  /** The sizes of the input and output buffers. */
  bufferBytes: readonly number[];
  fills: readonly Fill[];
  program: (scratch: Scratch) => Program;
}

export interface MachineOptions {
  ranks: number;
  elementBytes: number;
  eagerBytes: number;
  setup: (rank: number) => RankSetup;
  detail?: Detail;
  limits?: Limits;
}

export interface Outcome {
  status: 'ended' | 'deadlock' | 'failed' | 'refused';
  problems: Problem[];
  warnings: Problem[];
}

/** A send, a receive, and a wait or a reduction. A rank also has about as many copies. */
const EVENTS_A_MESSAGE = 3;

/** Runs all ranks on the step clock, where every message takes one step. */
export class Machine {
  readonly trace: Trace;
  readonly memory: Memory;
  private readonly options: MachineOptions;
  private readonly world: World;
  private readonly processes: Process[] = [];
  /** The rank to blame if something throws. */
  private current = 0;
  /** The first message that did not fit. It is never delivered, and the ranks go on as far as they can without it. */
  private truncation: Problem | undefined;

  constructor(options: MachineOptions) {
    const { detail = 'events', limits = LIMITS } = options;
    const ranks = tight(options.ranks);
    this.options = options;
    const recorder = new Recorder(ranks, detail, limits);
    const memory = new Memory(ranks, new Meter('ranges', limits));
    const exchange = new Exchange(memory, recorder, limits, (send, receive) =>
      this.noteTruncation(send, receive),
    );
    this.world = {
      ranks,
      elementBytes: tight(options.elementBytes),
      eagerBytes: tight(options.eagerBytes),
      limits,
      recorder,
      memory,
      postings: exchange.postings,
      exchange,
      local: new LocalWork(memory, recorder),
      warnings: new ProblemList(),
      contexts: new Map(),
      operations: new Meter('operations', limits),
    };
    this.trace = recorder.trace;
    this.memory = memory;
  }

  /** Makes room for a run of about so many messages, which saves copying the tables as they grow. */
  expect(messages: number): void {
    const { events, expressions } = this.trace;
    expressions.reserve(messages);
    this.memory.maps.reserve(messages);
    if (this.world.recorder.detail === 'totals') return;
    this.trace.messages.reserve(messages);
    events.reserve(EVENTS_A_MESSAGE * (messages + this.world.ranks));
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

  /**
   * Runs for as long as the totals tell all: the messages are of one size, and there is nothing to report or to
   * look into. Says whether that held to the end. Throws a `LimitError` if the run outgrows a limit.
   */
  runEvenly(): boolean {
    const { exchange, warnings } = this.world;
    const isEven = (): boolean => !exchange.hasBuffered && this.totals.evenBytes !== undefined;
    try {
      this.start();
      while (isEven() && this.step());
    } catch (error) {
      if (error instanceof LimitError) throw error;
      return false;
    }
    return (
      isEven() &&
      exchange.isIdle &&
      warnings.toArray().length === 0 &&
      this.processes.every((process) => !process.program)
    );
  }

  private start(): void {
    const { memory, world } = this;
    for (let rank = 0; rank < world.ranks; rank++) {
      this.current = rank;
      const process = new Process(rank, world);
      const { bufferBytes, fills, program } = this.options.setup(rank);
      for (const bytes of bufferBytes) memory.allocate(rank, bytes);
      for (const fill of fills) memory.fill(rank, fill);
      process.program = program((name, like) => process.scratch(name, like));
      this.processes.push(process);
    }
    for (let rank = 0; rank < world.ranks; rank++) this.resume(rank);
  }

  /** False if nothing can move. */
  private step(): boolean {
    const woken = this.world.exchange.step();
    if (!woken) return false;
    for (let index = 0; index < woken.length; index++) this.resume(woken.at(index));
    return true;
  }

  private resume(rank: number): void {
    this.current = rank;
    this.processes[rank].run();
  }

  private noteTruncation(send: Posting, receive: Posting): void {
    const endpoints = [send, receive].map((posting) => posting.endpoint(this.trace));
    const [sender, { rank, bytes, site }] = endpoints;
    const text = `has room for ${counted(bytes, 'byte')}, but the message from rank ${sender.rank} has ${sender.bytes}`;
    this.truncation ??= this.blame(rank, new MisuseError('truncation', text, { site, endpoints }));
  }

  private conclude(): Outcome {
    const { warnings, exchange } = this.world;
    if (this.truncation)
      return { status: 'failed', problems: [this.truncation], warnings: warnings.toArray() };
    if (this.processes.some((process) => process.program))
      return {
        status: 'deadlock',
        problems: [describeDeadlock(this.processes, this.trace)],
        warnings: warnings.toArray(),
      };
    const unreceived = exchange.mailboxes.unreceived();
    for (const { rank, peer, bytes, event } of unreceived) {
      const { site, step } = actOf(this.trace, event);
      warnings.add(
        'message-never-received',
        rank,
        () =>
          `Rank ${rank}${lineNote(site)} sends ${counted(bytes, 'byte')} to rank ${peer}, which never receives them.`,
        () => ({
          site,
          step,
          endpoints: unreceived.slice(0, MOST_LISTED).map((each) => each.endpoint(this.trace)),
        }),
      );
    }
    return {
      status: 'ended',
      problems: [],
      warnings: [
        ...warnings.toArray(),
        ...(exchange.hasBuffered ? needsBuffering(this.trace, this.world.eagerBytes) : []),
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
    return { status: 'failed', problems: [this.truncation ?? this.blame(this.current, problem)], warnings };
  }

  private blame(rank: number, { kind, message, diagnosis }: MisuseError): Problem {
    const facts = { ...this.processes[rank]?.whereabouts, ...diagnosis };
    const when = this.trace.steps === 0 ? 'At the start' : `After step ${this.trace.steps - 1}`;
    return {
      kind,
      message: `${when}, rank ${rank}${lineNote(facts.site)} ${message}.`,
      ranks: [rank],
      ...facts,
    };
  }
}
