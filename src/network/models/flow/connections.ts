import type { Trace } from '../../../engine/index.ts';
import type { Path } from './transfers.ts';

/** A message from its start to its arrival. */
export class Transfer {
  readonly message: number;
  readonly path: Path;
  /** What is left to drain, as of `since`. */
  bytes: number;
  /** When it began to drain with its route to itself; NaN at other times. */
  since = NaN;
  /** How many things keep it from draining: its latency, and the transfer before it in a queue. */
  holds = 1;
  hasArrived = false;
  /** The one behind it in a queue. */
  next: Transfer | undefined = undefined;

  constructor(message: number, path: Path, bytes: number) {
    this.message = message;
    this.path = path;
    this.bytes = bytes;
  }
}

/** The way from one task to one rank. */
class Connection {
  readonly to: number;
  readonly path: Path;
  /** A GPU channel's transfers drain in turn, while their latencies run side by side. */
  private readonly isQueue: boolean;
  private last: Transfer | undefined = undefined;

  constructor(to: number, path: Path, isQueue: boolean) {
    this.to = to;
    this.path = path;
    this.isQueue = isQueue;
  }

  start(message: number, bytes: number): Transfer {
    const transfer = new Transfer(message, this.path, bytes);
    if (!this.isQueue) return transfer;
    if (this.last?.hasArrived === false) {
      this.last.next = transfer;
      transfer.holds++;
    }
    return (this.last = transfer);
  }
}

/** Keeps each task's latest connection, and all that are queues. */
export class Connections {
  private readonly latest: (Connection | undefined)[];
  private readonly queues = new Map<number, Connection>();
  private readonly paths = new Map<string, Path>();
  private readonly trace: Trace;
  private readonly findPath: (message: number) => Path;

  constructor(trace: Trace, findPath: (message: number) => Path) {
    this.latest = Array.from({ length: trace.tasks });
    this.trace = trace;
    this.findPath = findPath;
  }

  of(message: number): Connection {
    const { trace, latest } = this;
    const task = trace.events.columns.task[trace.messages.columns.send[message]];
    const to = trace.receiver(message);
    const connection = latest[task];
    return connection?.to === to ? connection : (latest[task] = this.connect(task, to, message));
  }

  private connect(task: number, to: number, message: number): Connection {
    const { trace, queues } = this;
    if (!trace.taskChannel(task)) return new Connection(to, this.findPath(message), false);
    const key = task * trace.ranks + to;
    let queue = queues.get(key);
    if (!queue) queues.set(key, (queue = new Connection(to, this.sharedPath(message), true)));
    return queue;
  }

  /** Most channels of a GPU go the same way, and one path for all stays in the CPU's cache. */
  private sharedPath(message: number): Path {
    const found = this.findPath(message);
    const key = JSON.stringify(found);
    const path = this.paths.get(key) ?? found;
    this.paths.set(key, path);
    return path;
  }
}
