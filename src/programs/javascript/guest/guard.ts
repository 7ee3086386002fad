import type { Guarded, Members } from './host.ts';

export type Native = (...args: unknown[]) => unknown;

/** The fields that the program itself assigns or gives a default, and so may read before they are there. */
declare const __ownFields: string[];

/** What JavaScript itself looks for on any object. */
const PROBED = new Set(['toJSON', 'then']);
const nouns = new Map<object, string>();

export function defineMembers(owner: object, { methods, getters }: Members<Native>, assigned?: Native): void {
  for (const [name, value] of Object.entries(methods ?? {}))
    Object.defineProperty(owner, name, { value, writable: !assigned, configurable: true });
  for (const [name, get] of Object.entries(getters ?? {}))
    Object.defineProperty(owner, name, {
      get,
      set() {
        assigned?.call(this, name);
      },
    });
}

/** A prototype that turns what JavaScript would answer with undefined or NaN into errors. Known fields never reach it. */
export function guard(noun: string, { unknown, misused, assigned, ...members }: Guarded<Native>): object {
  const traps: ProxyHandler<object> = {
    get(plain, key, value: object) {
      if (key in plain) return Reflect.get(plain, key, value);
      if (key === Symbol.iterator) return misused.call(value, 'a list');
      if (key === Symbol.toPrimitive)
        return (hint: string) => (hint === 'string' ? printable(value) : misused.call(value, 'a number'));
      if (typeof key === 'symbol' || PROBED.has(key) || (!assigned && __ownFields.includes(key)))
        return undefined;
      return unknown.call(value, key);
    },
  };
  if (assigned) traps.set = (_, key, __, value) => Boolean(assigned.call(value, String(key)));
  const prototype = Object.create(new Proxy({}, traps)) as object;
  defineMembers(prototype, members, assigned);
  nouns.set(prototype, noun);
  return prototype;
}

function guardedNoun(value: object): string | undefined {
  const parent = Object.getPrototypeOf(value) as object | null;
  return parent ? (nouns.get(parent) ?? guardedNoun(parent)) : undefined;
}

/** An object, function, symbol or bigint as an error names it. */
export function described(value: unknown): string {
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  return guardedNoun(value) ?? (Array.isArray(value) ? 'a list' : 'an object');
}

/** A value as `console.log` prints it. */
export function printable(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  const shown = guardedNoun(value) && (value as { toJSON?: () => unknown }).toJSON?.();
  return typeof shown === 'string' ? shown : JSON.stringify(value);
}
