import { requireWhole, Span, type Layout, type MisuseError } from '../../../engine/index.ts';
import { Handle } from '../bridge/handles.ts';
import type { GuestValue } from '../bridge/values.ts';
import { NOUNS } from '../guest/host.ts';
import type { Caller, Native } from './caller.ts';
import { badArgument, guard, helpNames, noSuchField } from './guards.ts';
import {
  argumentChecker,
  hasFields,
  list,
  reader,
  signatureFor,
  whole,
  wrong,
  type ArgumentReader,
} from './signatures.ts';

const NO_VALUES = 'but a program never sees the values';
const SIZES = ['count', 'bytes', 'blockCount', 'elementBytes'] as const;

/** A span in a program's hands: it has only what the help lists, and none of it can be changed. */
export class UserSpan extends Handle {
  readonly span: Span;

  /** `kept` is the weight of its layout. */
  constructor(span: Span, kept = 0) {
    super((span.parts?.length ?? 1) + kept);
    this.span = span;
  }

  get noun(): string {
    return NOUNS.span;
  }
}

export function buffer(what: string): (value: unknown, signature: string, caller: Caller) => Span {
  return (value, signature, caller) => {
    if (!(value instanceof UserSpan))
      throw wrong(value, what, 'a buffer: input, output, scratch or a part of one', signature, caller);
    caller.guest.charge(value.span.parts?.length ?? 0);
    return value.span;
  };
}

function isIndex(key: string): boolean {
  return /^(-?\d|NaN$|undefined$)/.test(key);
}

function unknown(key: string): MisuseError {
  if (isIndex(key))
    return badArgument(
      `reads [${key}] of a buffer, ${NO_VALUES}; write .slice(${key}, 1) to name that element, or .block(${key}) for a block`,
    );
  if (key === 'length' || key === 'size')
    return badArgument(
      `reads ${key} of a buffer; write .count for its elements, or .blockCount for its blocks`,
    );
  return badArgument(noSuchField('a buffer', key, helpNames('span')));
}

function assigned(key: string): MisuseError {
  return badArgument(
    isIndex(key)
      ? `assigns to [${key}] of a buffer, ${NO_VALUES}; write yield copy(data, buffer.slice(${key}, 1))`
      : `assigns to ${key} of a buffer, which cannot be changed; write .slice(first, count) for a part of it`,
  );
}

function misused(as: string): MisuseError {
  const fix =
    as === 'a list'
      ? 'loop up to its .blockCount and take .block(i)'
      : 'write yield reduce(left, right, into) to combine two, or .count for its length';
  return badArgument(`uses a buffer as ${as}, ${NO_VALUES}; ${fix}`);
}

const READERS: Record<string, ArgumentReader> = {
  index: whole('a block number'),
  first: whole('the start'),
  length: whole('a number of blocks'),
  indices: list('the block numbers', whole('a block number')),
  count: whole('the length of a slice'),
  offset: whole('the first byte of a slice'),
  bytes: whole('a number of bytes'),
  other: buffer('the other span'),
  others: buffer('one of the other spans'),
  layout: reader('a layout', '{ length, before(index) }', hasFields('before')),
};
const OMISSIBLE: Record<string, string[]> = { slice: ['count'], byteSlice: ['bytes'] };

/** Its `before` stays in the sandbox, and is asked only for the blocks that are used. */
function ownLayout(given: GuestValue, { bytes }: Span, { guest }: Caller): Layout {
  const layout = guest.keep(given);
  const checked = (value: unknown, most: number, what: string): number => {
    requireWhole(Number(value), 0, most, what);
    return Number(value);
  };
  return {
    length: checked(guest.get(layout, 'length'), Number.MAX_SAFE_INTEGER, 'a number of blocks'),
    before: (index) => checked(guest.call('bytesBefore', layout, index), bytes, 'the start of a block'),
  };
}

function own(self: unknown, name: string, signature = name): UserSpan {
  if (self instanceof UserSpan) return self;
  throw badArgument(`calls ${name} apart from its buffer; write buffer.${signature}`);
}

function method(name: string, signature = signatureFor('span', name)): Native {
  const check = argumentChecker(signature, READERS, OMISSIBLE[name]);
  const isView = name === 'blocks' || name === 'segments';
  const isList = name === 'pick' || name === 'concat';
  // Ranks share a span's latest split and pick, which a program could chain without any limit counting them.
  const isCached = name === 'split' || name === 'pick';
  const run = Span.prototype[name as keyof Span] as (...args: unknown[]) => Span | boolean;
  return (given, self, caller) => {
    const { span, weight } = own(self, name, signature);
    const args = check(given, caller);
    if (isList)
      caller.guest.charge((name === 'pick' ? (args[0] as number[]).length : 1) * (span.parts?.length ?? 0));
    if (name === 'divided') args[0] = ownLayout(args[0] as GuestValue, span, caller);
    const result = run.apply(isCached ? span.divided(span.layout) : span, args);
    if (typeof result === 'boolean') return result;
    return new UserSpan(result, isView ? weight : isList ? result.blockCount : 0);
  };
}

export const SPAN = guard({
  unknown,
  misused,
  assigned,
  getters: Object.fromEntries(SIZES.map((name) => [name, (_, self) => own(self, name).span[name]])),
  methods: {
    ...Object.fromEntries(
      helpNames('span').flatMap((name) =>
        SIZES.some((size) => size === name) ? [] : [[name, method(name)]],
      ),
    ),
    // The editable copies of some built-ins use this one, as they do `elementBytes`.
    divided: method('divided', 'divided(layout)'),
    toJSON: (_, self) => `<${own(self, 'toJSON').span.count} elements>`,
  },
});
