import { DATATYPES, OPERATIONS } from '../../../collectives/datatypes.ts';
import { ANY, type MisuseError } from '../../../engine/index.ts';
import { counted, listed } from '../../../text/phrases.ts';
import { clipped } from '../bridge/faults.ts';
import { GuestValue } from '../bridge/values.ts';
import { API_HELP, type HelpScope } from '../help.ts';
import type { Caller } from './caller.ts';
import { badArgument, described, fieldNames } from './guards.ts';
import { Unyielded } from './ledger.ts';

/** Checks an argument, and gives what the engine takes for it. */
export type ArgumentReader = (value: unknown, signature: string, caller: Caller) => unknown;

export function wrong(
  value: unknown,
  what: string,
  be: string,
  signature: string,
  caller: Caller,
): MisuseError {
  if (value instanceof Unyielded) return value.misused();
  return badArgument(`uses ${described(value, caller)} as ${what}, but it must be ${be}; write ${signature}`);
}

export function hasFields(...names: string[]): (value: unknown, caller: Caller) => boolean {
  return (value, { guest }) => names.every((name) => guest.call('hasField', value, name) === true);
}

export function reader(
  what: string,
  be: string,
  holds: (value: unknown, caller: Caller) => boolean,
): ArgumentReader {
  return (value, signature, caller) => {
    if (holds(value, caller)) return value;
    throw wrong(value, what, be, signature, caller);
  };
}

/** The engine checks the range, since it knows it. */
export function whole(what: string): ArgumentReader {
  return (value, signature, caller) => {
    if (Number.isFinite(value)) return value;
    throw wrong(value, what, 'a whole number', signature, caller);
  };
}

export function wholeOrAny(what: string): ArgumentReader {
  return reader(what, 'a whole number', (value) => value === ANY || Number.isFinite(value));
}

export function list(what: string, item: ArgumentReader): ArgumentReader {
  return (value, signature, caller) => {
    const items = caller.guest.items(value);
    if (!items) throw wrong(value, what, 'a list', signature, caller);
    return items.map((given) => item(given, signature, caller));
  };
}

export function orNothing(read: ArgumentReader): ArgumentReader {
  return (value, ...rest) => (value === undefined || value === null ? undefined : read(value, ...rest));
}

const OPTION_VALUES: Record<string, readonly unknown[] | undefined> = { op: OPERATIONS, datatype: DATATYPES };

function options(call: string, names: string[]): ArgumentReader {
  return (value, signature, caller) => {
    if (!(value instanceof GuestValue) || caller.guest.call('isPlain', value) !== true) {
      const meant =
        typeof value === 'string' && names.find((name) => OPTION_VALUES[name]?.includes(value) ?? true);
      throw wrong(
        value,
        `the options of ${call}`,
        'an object',
        meant ? `{ ${meant}: ${described(value, caller)} }` : signature,
        caller,
      );
    }
    const read: Record<string, string> = {};
    for (const name of fieldNames(value, caller)) {
      if (!names.includes(name))
        throw badArgument(
          `gives ${call} the option ${described(name, caller)}, but it takes only ${listed(names)}; write ${signature}`,
        );
      const [given, values] = [caller.guest.get(value, name), OPTION_VALUES[name]];
      if (given !== undefined && !(values?.includes(given) ?? typeof given === 'string'))
        throw wrong(
          given,
          `the option ${name}`,
          values ? `one of ${listed(values.map(String))}` : 'a name',
          signature,
          caller,
        );
      if (typeof given === 'string') read[name] = clipped(given);
    }
    return read;
  };
}

/** A function that takes one argument may be handed to `map` or `filter`, which add two. */
function isCallback(args: unknown[], caller: Caller): boolean {
  return args.length === 3 && typeof args[1] === 'number' && described(args[2], caller) === 'a list';
}

export function signatureFor(scope: HelpScope, name: string): string {
  const entry = API_HELP.find((known) => known.scope === scope && known.name === name);
  if (!entry) throw new Error(`The help lacks ${name}`);
  return entry.signature;
}

export function parameterTexts(signature: string): string[] {
  return signature.slice(signature.indexOf('(') + 1, -1).match(/\{.*\}|[^, ][^,]*/g) ?? [];
}

/**
 * Checks a call's arguments against its signature in the help, so that the two cannot differ. `readers` go by the
 * parameters' names. Those with a default may be left out, and so may the `omissible` ones.
 */
export function argumentChecker(
  signature: string,
  readers: Record<string, ArgumentReader>,
  omissible: string[] = [],
): (args: unknown[], caller: Caller) => unknown[] {
  const call = /(\w+)\(/.exec(signature)?.[1] ?? '';
  const parameters = parameterTexts(signature).map((text) => {
    const names = text.match(/\w+/g) ?? [];
    const [name = ''] = names;
    const isOptions = text.startsWith('{');
    const read = isOptions ? options(call, names) : readers[name];
    if (!read) throw new Error(`Nothing checks ${name} of ${call}`);
    return { name, read, isOptional: isOptions || text.includes('=') || omissible.includes(name) };
  });
  if (signature.includes('(...'))
    return (args, caller) => args.map((value) => parameters[0].read(value, signature, caller));

  return (args, caller) => {
    if (args.length > parameters.length) {
      if (parameters.length > 1 || !isCallback(args, caller))
        throw badArgument(
          `gives ${call} ${counted(args.length, 'argument')}, but it takes at most ${parameters.length}; write ${signature}`,
        );
      args.length = 1;
    }
    for (let index = 0; index < parameters.length; index++) {
      const { name, read, isOptional } = parameters[index];
      if (isOptional && args[index] === undefined) continue;
      if (index >= args.length) throw badArgument(`calls ${call} without ${name}; write ${signature}`);
      args[index] = read(args[index], signature, caller);
    }
    return args;
  };
}
