import { NONE, type Trace } from '../../../engine/index.ts';
import type { Drains } from './drains.ts';
import type { Path } from './transfers.ts';

/** The way from one task to one rank. */
class Connection {
  readonly to: number;
  readonly path: Path;
  /** A GPU channel's transfers drain in turn, while their latencies run side by side. */
  readonly isQueue: boolean;
  /** The latest message in the queue, and its drain, whose row may have gone to another since. */
  private lastMessage = NONE;
  private last = NONE;

  constructor(to: number, path: Path, isQueue: boolean) {
    this.to = to;
    this.path = path;
    this.isQueue = isQueue;
  }

  start(drains: Drains, message: number, bytes: number): number {
    const drain = drains.add(message, this.path, bytes);
    if (!this.isQueue) return drain;
    const { last } = this;
    const { columns } = drains;
    if (last !== NONE && columns.message[last] === this.lastMessage && columns.holder[last] !== NONE) {
      columns.next[last] = drain;
      columns.holds[drain]++;
    }
    this.lastMessage = message;
    return (this.last = drain);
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

  /** All the paths of a run whose messages all go through queues; none for any other run, where they may be millions. */
  allPaths(): Path[] {
    for (let message = 0; message < this.trace.messages.length; message++)
      if (!this.of(message).isQueue) return [];
    return [...this.paths.values()];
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
