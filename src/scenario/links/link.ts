import { ScenarioError } from '../../text/errors.ts';
import { counted, formatBytes, quoted } from '../../text/phrases.ts';
import { parseScenario } from '../parse.ts';
import { VERSION, type FullScenario, type Scenario } from '../scenario.ts';
import { requireKnownVersion } from '../schema.ts';
import { DEFAULT_DISPLAY, DISPLAY_KEYS, readDisplay, writeDisplay, type Display } from './display.ts';
import { FIELD_NAMES, readFields, writeFields } from './fields.ts';
import { BEGIN, END, isCutShort, markedFragment } from './link-marks.ts';
import { mendedFragment, withoutGaps } from './mailed-link.ts';
import { pack, unpack } from './packing.ts';

const MOST_LINK_BYTES = 65_536;
/** Wrapping and escaping lengthen a link, but not this many times. */
const MOST_GROWTH = 8;
/** A list that is longer than this as text goes into the compressed part. */
const LONGEST_READABLE_LIST = 200;
const KEYS = new Set<string>(['v', 'z', ...FIELD_NAMES, ...DISPLAY_KEYS]);

export interface Link {
  scenario: FullScenario;
  display: Display;
}

function checkSize(fragment: string): string {
  if (fragment.length <= MOST_LINK_BYTES) return fragment;
  throw new ScenarioError(
    `This link has ${counted(fragment.length, 'character')}, past the limit of ${formatBytes(MOST_LINK_BYTES)}. Use a scenario file, or fewer ranks.`,
  );
}

/** Escapes a value, but leaves the separators that are legal in a fragment readable. */
function escapeValue(text: string): string {
  return encodeURIComponent(text).replaceAll(/%(2C|3A|3B|3D)/g, decodeURIComponent);
}

function unescapeValue(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new ScenarioError(`This link is damaged at ${quoted(text)}. Copy the whole link again.`);
  }
}

/** The fragment, with its "#", that opens a scenario. It spells out every fixed default, so no later release can change its result. */
export function encodeLink(scenario: Scenario, display?: Partial<Display>): string {
  const full = parseScenario(scenario);
  const fields = writeFields(full);
  const bulky: Partial<FullScenario> = {};
  const moveToBulky = <Name extends keyof FullScenario & keyof typeof fields>(name: Name): void => {
    bulky[name] = full[name];
    delete fields[name];
  };
  for (const name of [
    'counts',
    'displacements',
    'receiveDisplacements',
    'overrides',
    'inputs',
    'arrivals',
  ] as const)
    if ((fields[name]?.length ?? 0) > LONGEST_READABLE_LIST) moveToBulky(name);
  if (full.algorithms.some(({ id, source }) => source !== undefined || /[,;\s]/.test(id)))
    moveToBulky('algorithms');

  const pairs = {
    ...fields,
    ...(Object.keys(bulky).length > 0 && { z: pack(bulky) }),
    ...(display && writeDisplay({ ...DEFAULT_DISPLAY, ...display }, full)),
  };
  const fragment = markedFragment(
    Object.entries(pairs)
      .map(([key, value]) => `${key}=${escapeValue(value)}`)
      .join('&'),
  );
  checkSize(fragment.slice(1));
  return fragment;
}

function splitPairs(pairs: string[]): [key: string, text: string][] {
  return pairs
    .filter((pair) => ![BEGIN, END, ''].includes(pair))
    .map((pair) => {
      const [key, ...value] = pair.split('=');
      return [unescapeValue(key), unescapeValue(value.join('='))];
    });
}

/** A link's keys and their texts, not yet checked. What was added after a generated link's end replaces what it has. */
export function linkPairs(link: string): [key: string, text: string][] {
  const fragment = mendedFragment(link);
  if (fragment === undefined)
    throw new ScenarioError('This address holds no scenario. Copy the whole link, with the part after “#”.');
  const pairs = checkSize(fragment).split('&');
  if (isCutShort(fragment))
    throw new ScenarioError(
      `This link is not whole: it is cut short before its closing “&${END}”. Copy the whole link again, or ask its sender for it.`,
    );
  const end = pairs.includes(END) ? pairs.indexOf(END) : pairs.length;
  const added = splitPairs(pairs.slice(end));
  const replaced = new Set(added.map(([key]) => key));
  return [...splitPairs(pairs.slice(0, end)).filter(([key]) => !replaced.has(key)), ...added];
}

/** Of a link that was cut short: the keys that are surely whole, as a link. */
export function wholePart(link: string): string | undefined {
  const fragment = mendedFragment(link) ?? '';
  return isCutShort(fragment) ? `#${fragment.split('&').slice(0, -1).join('&')}&${END}` : undefined;
}

function readLink(link: string): Link {
  const pairs = linkPairs(link);
  const fields: Partial<Record<string, string>> = Object.fromEntries(pairs);
  const { v = '1', z } = fields;
  requireKnownVersion(Number(v), 'link');
  if (v !== '1' && v !== `${VERSION}`)
    throw new ScenarioError(`v must be 1 or ${VERSION}, not ${quoted(v)}.`, 'v');
  for (const [key, text] of pairs) {
    if (!KEYS.has(key))
      throw new ScenarioError(
        `A link has no field ${quoted(key)}. Check its spelling, or copy the whole link again.`,
        key,
      );
    if (fields[key] !== text)
      throw new ScenarioError(`This link gives ${key} twice. Remove one of the two.`, key);
  }
  if (fields.collective !== undefined && fields.algorithms === undefined && z === undefined)
    throw new ScenarioError('This link names no algorithm. Add one, as in “&algorithms=ring”.', 'algorithms');
  const scenario = parseScenario({
    version: Number(v),
    ...(z !== undefined && unpack(z)),
    // A link that is typed without a version means today's presets.
    ...readFields(fields, Number(fields.v ?? VERSION)),
  });
  return { scenario, display: readDisplay(fields, scenario) };
}

/** Reads a whole address or just its fragment, also after a mail program. Throws a `ScenarioError` that says what is wrong. */
export function decodeLink(link: string): Link {
  if (link.length > MOST_GROWTH * MOST_LINK_BYTES) checkSize(link);
  try {
    return readLink(link);
  } catch (error) {
    const closed = withoutGaps(link);
    if (closed === undefined) throw error;
    try {
      return readLink(closed);
    } catch {
      throw error;
    }
  }
}
