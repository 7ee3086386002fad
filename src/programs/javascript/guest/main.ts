import { ANY, listedGroup, stridedGroup, type Group } from '../../../engine/index.ts';
import { upTo } from '../api.ts';
import { SANDBOX_LIMITS } from '../limits.ts';
import { defineMembers, guard, printable, type Native } from './guard.ts';
import { NOUNS, SITE, UNPLACED, type Host } from './host.ts';

/* This folder runs inside QuickJS, beside the user's program, and so do the files that it imports. The host calls its exports. */

type Program = Generator<unknown>;

/** Evaluates the user's source afresh, so that ranks share no variables. */
declare const __instantiate: () => (call: object, parameters: object) => Program;

const PROBE_BYTES = 2 ** 16;
const GENERATOR = Object.getPrototypeOf(function* () {}).prototype as Program;
/** Reading this is several times as fast as looking along the prototypes. */
const IS_GENERATOR = Symbol();

const prototypes: Record<string, object> = {};
let host: Host<Native>;
let marks: Int32Array;
let linesPrinted = 0;

function log(...values: unknown[]): void {
  if (linesPrinted++ < SANDBOX_LIMITS.printedLines) host.services.print(values.map(printable).join(' '));
}

function guarded(value: object, noun: string): object {
  return Object.setPrototypeOf(value, prototypes[noun]) as object;
}

function* entering(entry: unknown, part: Program): Program {
  yield entry;
  const result = yield* part;
  yield host.services.leave();
  return result;
}

function* nothing(): Program {}

function within(
  group: Group,
  call: { rank: number; size: number },
  part: (call: object) => Program,
): Program {
  const rank = group.indexOf(call.rank);
  if (rank < 0) return nothing();
  const members = upTo(group.size).map((index) => group.at(index));
  const entry = host.services.enter(members, Object.hasOwn(call, 'size') ? call.size : undefined);
  const program = part(guarded({ ...call, rank, size: group.size }, NOUNS.call));
  host.checks.part(program);
  return entering(entry, program);
}

/** The parts of the API that make or call a program's own objects. */
const OWN_FUNCTIONS = {
  upTo,
  stridedGroup,
  listedGroup: (ranks: number[]) => listedGroup([...ranks]),
  apart: (part: Program) => entering(host.services.enter(), part),
  within,
};

/** Sees what each call in the program gives. A generator stays on the ledger until it is first run. */
function noteCall(line: number, result: (Program & { [IS_GENERATOR]?: boolean }) | undefined): unknown {
  if (marks[UNPLACED]) host.services.place(line);
  if (typeof result === 'object' && result?.[IS_GENERATOR] && !Object.hasOwn(result, 'next'))
    strikeWhenRun(result, host.services.noteGenerator(line, result));
  return result;
}

function strikeWhenRun(generator: Program, made: unknown): void {
  generator.next = function (value) {
    if (made) made = host.services.strike(made);
    return GENERATOR.next.call(this, value);
  };
}

/** A generator function that is handed to another, such as `forEach`, is called out of the program's sight. */
function noteCallback(line: number, callback: unknown): unknown {
  if (typeof callback !== 'function') return callback;
  return function (this: unknown, ...args: unknown[]) {
    return noteCall(line, callback.apply(this, args));
  };
}

/** Makes the API, and gives the prototypes of its objects. */
export function install(given: Host<Native>, shared: ArrayBuffer): object {
  [host, marks] = [given, new Int32Array(shared)];
  Object.defineProperty(GENERATOR, IS_GENERATOR, { value: true });
  // A method may be taken out of its communicator.
  const { communicator } = host.guarded;
  for (const [name, method] of Object.entries(communicator.methods ?? {}))
    Object.assign(communicator.getters ?? {}, {
      [name](this: object) {
        return method.bind(this);
      },
    });
  for (const [name, noun] of Object.entries(NOUNS)) {
    prototypes[noun] = guard(noun, host.guarded[name as keyof typeof NOUNS]);
    Object.defineProperty(prototypes[noun], IS_GENERATOR, { value: false });
  }
  defineMembers(globalThis, host.globals);
  for (const [name, run] of Object.entries(OWN_FUNCTIONS)) {
    const check = host.checks[name as keyof typeof OWN_FUNCTIONS];
    Reflect.set(globalThis, name, (...args: unknown[]) => (check(...args), (run as Native)(...args)));
  }
  Reflect.deleteProperty(globalThis, 'Date');
  Math.random = host.services.random as () => number;
  Object.assign(globalThis, {
    ANY,
    console: guarded({ log }, NOUNS.console),
    __called: noteCall,
    __passed: noteCallback,
    __at: (site: number, operation: unknown) => ((marks[SITE] = site), operation),
  });
  return prototypes;
}

/** For a program that lists no object's fields. Its requests need none of their own, which halves their cost. */
export function askHostAboutRequests(): void {
  const prototype = prototypes[NOUNS.request];
  const fields = Object.entries(host.requestFields);
  for (const [name, read] of fields)
    Object.defineProperty(prototype, name, {
      get() {
        return read.call(this) ?? Reflect.get(Object.getPrototypeOf(prototype), name, this);
      },
      set(value) {
        Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true });
      },
    });
  defineMembers(prototype, {
    methods: {
      toJSON(this: object) {
        return { ...Object.fromEntries(fields.map(([name, read]) => [name, read.call(this)])), ...this };
      },
    },
  });
}

/** Gives a rank's program, or nothing if the source makes none. */
export function start(call: object, parameters: object): Program | undefined {
  const whole = guarded(Object.assign(call, { scratch: host.services.scratch }), NOUNS.call);
  const program = __instantiate()(whole, guarded(parameters, NOUNS.parameters));
  return 'next' in Object(program) && isIterable(program) ? program : undefined;
}

/** Gives what the program yields, and null only once it has ended. */
export function resume(program: Program, answer: unknown): unknown {
  const next = program.next(answer);
  return next.done ? null : (next.value ?? false);
}

export function canAllocate(bytes: number): boolean {
  return Array.from({ length: bytes / PROBE_BYTES }, () => new ArrayBuffer(PROBE_BYTES)).length > 0;
}

export const makeError = (kind: string, message: string): Error =>
  Object.assign(new Error(message), { kind });

/* What the host asks about a program's values. */

export { described } from './guard.ts';
export const keys = (value: object): string[] => Object.keys(value);
export const hasField = (value: unknown, name: string): boolean => Object.hasOwn(Object(value), name);
export const listLength = (value: unknown): number | false => Array.isArray(value) && value.length;
export const isPlain = (value: unknown): boolean => Object.getPrototypeOf(value) === Object.prototype;
export const isIterable = (value: unknown): boolean => Symbol.iterator in Object(value);
export const isGenerator = (value: object): boolean => GENERATOR.isPrototypeOf(value);
export const bytesBefore = (layout: { before: Native }, index: number): unknown => layout.before(index);
