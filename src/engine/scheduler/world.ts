import type { Meter } from '../budget.ts';
import type { Memory } from '../data/memory.ts';
import type { Warnings } from '../diagnosis/warnings.ts';
import type { Choices } from '../matching/choices.ts';
import type { Recorder } from '../trace/recorder.ts';
import type { Exchange } from './exchange.ts';
import type { LocalWork } from './local-work.ts';
import type { Polls } from './polls.ts';

/** What all tasks of a run share. */
export interface World<Task> {
  readonly eagerBytes: number;
  /** The ranks' own programs, and then the tasks that they start. */
  readonly tasks: Task[];
  readonly recorder: Recorder;
  readonly memory: Memory;
  readonly exchange: Exchange;
  readonly local: LocalWork;
  readonly polls: Polls;
  readonly warnings: Warnings;
  readonly operations: Meter;
  /** Of a user's program. */
  readonly choices: Choices | undefined;
}
