import { range } from 'd3-array';
import type { Call } from '../../../collectives/collective.ts';
import { LimitError, OWN_SOURCE, parseSite, ProblemList } from '../../../engine/index.ts';
import { formatBytes, grouped } from '../../../text/phrases.ts';
import type { Machine, Printed } from '../../custom-program.ts';
import type { MpiProgram } from '../../mpi/operations.ts';
import { Fault, Job, type Process, type ProcessOptions } from '../process/index.ts';
import type { Program, Site as SourceSite } from '../toolchain/index.ts';
import { Clock } from './clock.ts';
import { Contributions } from './data/staging.ts';
import { Logger } from './log.ts';
import { directCalls, rankProgram } from './rank-program.ts';
import { hostname, Rank, type Peers } from './rank.ts';
import type { Comm, Group, Meeting, CallSite } from './objects.ts';

/** After so many polls of all ranks together without a message, nothing is taken to be coming. */
const MOST_IDLE_POLLS = 2_000_000;
/** Of the data that has been sent and not yet received. */
const MOST_HELD_BYTES = 2 ** 30;
const MOST_HANDLES = 1_000_000;
/** What the host keeps for a request, and for an event of a run that is timed and drawn. */
const BYTES_FOR = { handle: 1000, event: 100 };
const STREAMS = ['stdout', 'stderr'] as const;

/** What every run of a program starts from. */
export interface Launch {
  program: Program;
  /** The file whose lines go unnamed in findings. */
  mainFile: string;
  files: Readonly<Record<string, string>>;
  arguments: readonly string[];
  stdin: string;
}

export function siteText({ file, line }: SourceSite, mainFile: string): string {
  return `${OWN_SOURCE}${file === mainFile ? '' : `/${file}`}:${line}`;
}

/** One run of a C program, on all its ranks. */
export class Session implements Peers {
  readonly ranks: Rank[] = [];
  readonly world: Group;
  readonly machine: Machine;
  readonly problems = new ProblemList();
  readonly warnings = new ProblemList();
  readonly printed: Printed[] = [];
  readonly logger: Logger | undefined;
  readonly job: Job;
  private readonly launch: Launch;
  /** For each rank, what its clock will read. */
  private readonly times: readonly number[][];
  /** For each rank and stream, the start of a line. */
  private readonly unfinished: string[][] = [];
  private readonly callSites = new Map<SourceSite | undefined, CallSite>();
  private readonly meetings = new WeakMap<Group, Map<number, Meeting>>();
  private heldBytes = 0;
  private handles = 0;
  private countedEvents = 0;
  private idle = { polls: 0, messages: 0 };

  constructor(launch: Launch, machine: Machine, times: readonly number[][]) {
    this.launch = launch;
    this.machine = machine;
    this.times = times;
    this.world = range(machine.trace.ranks);
    this.logger = machine.isDrawn ? new Logger(machine.trace) : undefined;
    this.job = new Job(launch.program, { serve: directCalls(this.ranks), files: launch.files });
  }

  /** Makes the next rank. */
  spawn({ rank: index, ranksPerNode }: Call): Rank {
    const node = Math.floor(index / ranksPerNode);
    const clock = new Clock(this.machine.trace, this.times[index]);
    this.unfinished[index] = ['', ''];
    const process = this.spawnProcess({
      arguments: ['./a.out', ...this.launch.arguments],
      stdin: index === 0 ? this.launch.stdin : '',
      hostname: hostname(node),
      now: () => clock.read(),
      onOutput: (text, stream) => this.write(index, STREAMS.indexOf(stream), text),
    });
    return (this.ranks[index] = new Rank(this, process, clock, node));
  }

  runMain(call: Call): MpiProgram {
    const rank = this.spawn(call);
    return rankProgram(rank, rank.process.main());
  }

  locate(source: SourceSite | undefined): CallSite {
    let found = this.callSites.get(source);
    if (found) return found;
    const text = source ? siteText(source, this.launch.mainFile) : '';
    this.callSites.set(source, (found = { text, site: parseSite(text) }));
    return found;
  }

  /** Joins the rank's next collective call on a communicator. */
  meet(comm: Comm): Meeting {
    let calls = this.meetings.get(comm.members);
    if (!calls) this.meetings.set(comm.members, (calls = new Map()));
    const turn = comm.calls++;
    let meeting = calls.get(turn);
    if (!meeting)
      calls.set(
        turn,
        (meeting = { turn, contributions: new Contributions(this.job), blocks: [], pending: comm.size }),
      );
    return meeting;
  }

  leave(comm: Comm, meeting: Meeting): void {
    if (--meeting.pending > 0) return;
    this.meetings.get(comm.members)?.delete(meeting.turn);
    this.hold(-meeting.contributions.release());
  }

  /** Counts the bytes of a message on its way, or with a minus those that have arrived, and the trace's growth. */
  hold(bytes: number): void {
    const events = this.machine.trace.events.length;
    this.job.keep(bytes + BYTES_FOR.event * (events - this.countedEvents));
    this.countedEvents = events;
    if ((this.heldBytes += bytes) <= MOST_HELD_BYTES) return;
    throw new Fault(
      'out-of-memory',
      `More than ${formatBytes(MOST_HELD_BYTES)} of messages are on their way at one time. Look for sends that nobody receives, or make the problem smaller.`,
    );
  }

  countHandles(change: number): void {
    this.job.keep(BYTES_FOR.handle * change);
    if ((this.handles += change) <= MOST_HANDLES) return;
    throw new Fault(
      'out-of-memory',
      `The ranks hold more than ${grouped(MOST_HANDLES)} requests and other MPI objects at one time. Wait for requests sooner, and free what is no longer needed.`,
    );
  }

  /** Counts a poll. True once the ranks have polled so long in vain that they should wait, and so show a deadlock. */
  pollsInVain(): boolean {
    const messages = this.machine.trace.messages.length;
    if (messages !== this.idle.messages) this.idle = { polls: 0, messages };
    return ++this.idle.polls > MOST_IDLE_POLLS;
  }

  /** Ends the lines that the ranks left open. */
  flush(): void {
    for (const [rank, streams] of this.unfinished.entries())
      for (const [stream, text] of streams.entries()) if (text) this.write(rank, stream, '\n');
  }

  private spawnProcess(options: ProcessOptions): Process {
    try {
      return this.job.spawn(options);
    } catch (error) {
      throw error instanceof Fault ? new LimitError(error.message) : error;
    }
  }

  private write(rank: number, stream: number, added: string): void {
    const own = this.unfinished[rank];
    own[stream] += added;
    if (!added.includes('\n')) return;
    const lines = own[stream].split('\n');
    own[stream] = lines.pop() ?? '';
    const isError = STREAMS[stream] === 'stderr';
    for (const text of lines) {
      this.printed.push({ rank, text, ...(isError && { isError }) });
      this.logger?.line(rank, this.ranks[rank].site, text, isError);
    }
  }
}
