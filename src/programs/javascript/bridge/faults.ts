import { MisuseError, OWN_SOURCE, type Diagnosis } from '../../../engine/index.ts';
import { formatBytes } from '../../../text/phrases.ts';
import { CALL_FIELDS } from '../entry.ts';
import { API_HELP } from '../help.ts';
import { SANDBOX_LIMITS } from '../limits.ts';

const OWN_FRAME = new RegExp(`\\b${OWN_SOURCE}:(\\d+)`);

export function clipped(text: string, most: number = SANDBOX_LIMITS.textCharacters): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

export function outOfFuel(diagnosis?: Diagnosis): MisuseError {
  const text =
    'keeps computing and does not reach its next yield; look for a loop that never ends, or a huge array';
  return new MisuseError('time-limit', text, diagnosis);
}

export function outOfStack(diagnosis?: Diagnosis): MisuseError {
  const text = 'nests calls too deeply; look for a recursion that never ends';
  return new MisuseError('stack-limit', text, diagnosis);
}

export function outOfMemory(diagnosis?: Diagnosis): MisuseError {
  const text = `needs more than the limit of ${formatBytes(SANDBOX_LIMITS.memoryBytes)} of memory; look for a list that keeps growing`;
  return new MisuseError('memory-limit', text, diagnosis);
}

function plainName(name: string): string {
  return name.toLowerCase().replace(/^mpi_/, '').replaceAll('_', '');
}

/** What to write for a name that is not defined. */
function fixForName(name: string): string {
  const near = API_HELP.find(
    (entry) =>
      ['call', 'global', 'communicator'].includes(entry.scope) && plainName(entry.name) === plainName(name),
  );
  if (CALL_FIELDS.includes(name))
    return `take it from the program’s argument, as in function* main({ ${name} })`;
  if (!near) return 'check its spelling, or declare it with let';
  return `write ${near.scope === 'communicator' ? near.signature.replace('yield ', 'yield world.') : near.signature}`;
}

/** What a program threw. `latest` is the last error that the host threw into it, which may be the same. */
export function explain(
  field: (name: 'name' | 'message' | 'stack' | 'kind') => string,
  latest: MisuseError | undefined,
  isSpent: boolean,
): MisuseError {
  const [message, kind, line] = [field('message'), field('kind'), OWN_FRAME.exec(field('stack'))?.[1]];
  const diagnosis = line ? { site: { path: OWN_SOURCE, line: Number(line) } } : {};
  if (isSpent) return outOfFuel(diagnosis);
  if (/^(out of memory|string too long|invalid array (buffer )?length|invalid string length)/.test(message))
    return outOfMemory(diagnosis);
  if (message === 'stack overflow') return outOfStack(diagnosis);
  if (/^[a-z-]{1,32}$/.test(kind)) {
    const { bounds, site = diagnosis.site } = latest?.kind === kind ? latest.diagnosis : {};
    const text = clipped(message, SANDBOX_LIMITS.messageCharacters);
    return new MisuseError(kind, text, { ...(site && { site }), ...(bounds && { bounds }) });
  }
  const what = [field('name'), message].filter(Boolean).join(': ');
  const missing = /^'([\w$]+)' is not defined$/.exec(message)?.[1];
  const fix = missing ? `; ${fixForName(missing)}` : '';
  return new MisuseError(
    'exception',
    `throws ${clipped(what).replace(/\.$/, '') || 'something that is not an error'}${fix}`,
    diagnosis,
  );
}
