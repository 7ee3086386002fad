import { MisuseError } from '../../../engine/index.ts';
import { listed } from '../../../text/phrases.ts';
import { Handle } from '../bridge/handles.ts';
import { GuestValue } from '../bridge/values.ts';
import type { Guarded, Members } from '../guest/host.ts';
import { API_HELP, type HelpScope } from '../help.ts';
import type { Caller, Native } from './caller.ts';

/* The errors for using the API's objects as what they are not. guest/guard.ts notices such a use. */

type Complaint = (text: string, self: unknown, caller: Caller) => MisuseError;

export function badArgument(message: string): MisuseError {
  return new MisuseError('bad-argument', message);
}

export function helpNames(scope: HelpScope): string[] {
  return API_HELP.filter((entry) => entry.scope === scope).map(({ name }) => name);
}

export function noSuchField(noun: string, key: string, fields: string[]): string {
  const meant = fields.find((field) => field.toLowerCase() === key.toLowerCase());
  return `uses ${key} of ${noun}, which has no such name; ${meant ? `write ${meant}` : `it has ${listed(fields, Infinity)}`}`;
}

/** A value as an error names it. */
export function described(value: unknown, { guest }: Caller): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (value instanceof Handle) return value.noun;
  return String(value instanceof GuestValue ? guest.call('described', value) : value);
}

export function fieldNames(value: unknown, { guest }: Caller): string[] {
  return guest.items(guest.call('keys', value))?.map(String) ?? [];
}

function throwing(complain: Complaint): Native {
  return ([text], self, caller) => {
    throw complain(String(text), self, caller);
  };
}

export function guard({
  unknown,
  misused,
  assigned,
  ...members
}: Members<Native> & Omit<Guarded<Complaint>, keyof Members<Native>>): Guarded<Native> {
  return {
    ...members,
    unknown: throwing(unknown),
    misused: throwing(misused),
    assigned: assigned && throwing(assigned),
  };
}

/** For plain data, to which a program may add fields of its own. The `late` ones come with a wait. */
export function recordGuard(noun: string, fix: string, late: string[] = []): Guarded<Native> {
  return guard({
    unknown: (key, self, caller) =>
      badArgument(
        late.includes(key)
          ? `reads ${key} of a receive that has not ended; write yield wait(request) first`
          : noSuchField(noun, key, [...new Set([...late, ...fieldNames(self, caller)])]),
      ),
    misused: (as) => badArgument(`uses ${noun} as ${as}; ${fix}`),
  });
}
