import { MisuseError, OWN_SOURCE, type Diagnosis } from '../../../engine/index.ts';
import type { MpiOperation } from '../../mpi/operations.ts';
import { Handle } from '../bridge/handles.ts';
import type { GuestValue } from '../bridge/values.ts';
import { NOUNS, UNPLACED } from '../guest/host.ts';
import { SANDBOX_LIMITS } from '../limits.ts';

/** Something that a program has made, and that does nothing until it is yielded. */
export abstract class Made extends Handle {
  line: number | undefined = undefined;

  get noun(): string {
    return NOUNS.operation;
  }

  get diagnosis(): Diagnosis {
    return this.line === undefined ? {} : { site: { path: OWN_SOURCE, line: this.line } };
  }

  abstract neverYielded(): MisuseError;
}

/** An operation in a program's hands. All that can be done with it is to yield it. */
export class Unyielded extends Made {
  readonly name: string;
  readonly operation: MpiOperation;

  constructor(name: string, operation: MpiOperation, weight: number) {
    super(weight);
    this.name = name;
    this.operation = operation;
  }

  neverYielded(): MisuseError {
    const text = `makes ${this.name}(…) but never yields it, so it does nothing; write yield before the call, and make it only where it is wanted`;
    return new MisuseError('missing-yield', text, this.diagnosis);
  }

  /** For a program that uses it as if it were what the yield gives back. */
  misused(): MisuseError {
    const text = `uses ${this.name}(…) without yielding it; write yield before the call, with no *`;
    return new MisuseError('missing-yield', text, this.diagnosis);
  }
}

export class Unstarted extends Made {
  readonly generator: GuestValue;

  constructor(generator: GuestValue) {
    super(1);
    this.generator = generator;
  }

  neverYielded(): MisuseError {
    const text =
      'makes a generator but never runs it, so it does nothing; write yield* before the call, in a for loop if it is now in a callback';
    return new MisuseError('missing-yield', text, this.diagnosis);
  }
}

/** What one rank has yet to yield. */
export class Ledger {
  /** Oldest first. Those that have been struck off are no longer held, and go now and then. */
  private entries: Made[] = [];
  private count = 0;
  /** The entries from here on lack their line: the call that made them has not yet returned to the program. */
  private placed = 0;
  private readonly marks: Int32Array;

  constructor(marks: Int32Array) {
    this.marks = marks;
  }

  get pending(): Made[] {
    return this.entries.filter(({ isHeld }) => isHeld);
  }

  add<Entry extends Made>(made: Entry): Entry {
    made.isHeld = true;
    this.entries.push(made);
    this.marks[UNPLACED] = 1;
    if (++this.count > SANDBOX_LIMITS.unyielded) throw this.pending[0].neverYielded();
    return made;
  }

  place(line: number | undefined): void {
    const { entries } = this;
    while (this.placed < entries.length) entries[this.placed++].line = line;
    this.marks[UNPLACED] = 0;
  }

  strike(made: Made): void {
    if (!made.isHeld) return;
    made.isHeld = false;
    // Most are yielded as soon as they are made.
    if (this.entries.at(-1) === made) this.entries.pop();
    if (this.entries.length > 2 * --this.count) this.entries = this.pending;
    this.placed = this.entries.length;
  }
}
