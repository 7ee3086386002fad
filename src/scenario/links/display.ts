import { LIMITS } from '../../engine/index.ts';
import { SELECTORS } from '../../libraries/registry.ts';
import { RULES } from '../rules.ts';
import { ScenarioError } from '../../text/errors.ts';
import { quoted } from '../../text/phrases.ts';
import { parseSeconds } from '../../text/units.ts';
import type { Measurement } from '../measurement.ts';
import type { FullScenario } from '../scenario.ts';
import { parseFlag } from './fields.ts';
import { markedFragment } from './link-marks.ts';
import { readMeasurements, writeMeasurements } from './measurement-fields.ts';
import { pack, unpack } from './packing.ts';

export const VIEWS = ['buffers', 'pattern', 'timeline', 'storyboard', 'network', 'traffic'] as const;
export type ViewName = (typeof VIEWS)[number];
export const MODES = ['explore', 'compare', 'learn', 'write'] as const;
export type Mode = (typeof MODES)[number];
export const LAYOUTS = ['present', 'present-chart', 'embed'] as const;
export type PageLayout = (typeof LAYOUTS)[number];
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 16, 64];
export const CLOCKS = ['steps', 'time'] as const;
export type Clock = (typeof CLOCKS)[number];
export const CHARTS = ['size', 'ranks', 'segment', 'winner', 'library', 'all', 'none'] as const;
export type ChartName = (typeof CHARTS)[number];
/** How many algorithms the page shows side by side. */
export const MOST_PANES = 4;
export const LONGEST_NOTE = 2000;

/** One byte of a rank's buffers. Buffer 0 is the input, 1 the output, and scratch buffers follow in the order made. */
export interface Place {
  rank: number;
  buffer: number;
  offset: number;
}

/** The part of a picture that is in view. */
export interface Zoom {
  /** From 1, which shows all. */
  scale: number;
  /** From 0 to 1: how far the view has moved across the ranks, and along the buffers or the time. */
  across: number;
  along: number;
}

/** The question: where does this rank send in this step, and what? */
export interface Asked {
  rank: number;
  step: number;
}

/** What a link holds besides the scenario. */
export interface Display {
  mode: Mode;
  view: ViewName;
  /** In place of the whole page. */
  layout?: PageLayout | undefined;
  /** The first and last step that playback goes round. */
  loop?: [number, number] | undefined;
  /** The step that is done: START or Infinity at the two ends, and 0.5 half-way through step 1. */
  step: number;
  /** If set, the clock runs in simulated time and stands at these seconds, whatever `step` is. */
  time?: number | undefined;
  /** Of playback, as one of `SPEEDS`; 1 if left out. */
  speed?: number | undefined;
  /** Which of the scenario's algorithms Explore shows; the first if left out. */
  pane?: number;
  /** Compare's chart, and the selector whose picks it maps. Without one, the libraries stand side by side. */
  chart?: ChartName | undefined;
  selector?: string | undefined;
  /** Whether the ranking takes in the libraries' variants. */
  variants?: boolean;
  /** Times from a real machine, to be drawn over the charts. */
  measured?: Measurement[] | undefined;
  /** The classic bug that a note above the picture explains. */
  bug?: string | undefined;
  /** Explore asks for each step before it shows it. */
  predict?: boolean | undefined;
  /** The question whose answer is on screen, and the rank that was selected before. A link holds it as still open. */
  answered?: (Asked & { selected: number | undefined }) | undefined;
  /** Learn's lesson and page, by id, and the seed of a page that draws its question. */
  lesson?: string | undefined;
  page?: string | undefined;
  seed?: number | undefined;
  /** In Learn, in place of a lesson: a teacher's assignment, packed. In a link that is handed in, whose work it holds. */
  assignment?: string | undefined;
  student?: string | undefined;
  /** The words of the link's author, shown above the picture. */
  note?: string | undefined;
  rank?: number | undefined;
  cell?: Place | undefined;
  zoom?: Zoom | undefined;
  /** Of a run with several channels: the only one whose messages are drawn. */
  channel?: number | undefined;
  /** The Timeline shows every message, where it would draw a call as one bar. */
  messages?: boolean | undefined;
  numbers: boolean;
  /** Whether to draw these buffers. Left out, they are drawn if the run cannot be followed without them. */
  input?: boolean | undefined;
  scratch?: boolean | undefined;
}

/** The position before everything, even before set-up work such as a rotation. */
export const START = -2;
export const DEFAULT_DISPLAY: Display = { mode: 'explore', view: 'buffers', step: START, numbers: false };

function reject(key: string, text: string, be: string): never {
  throw new ScenarioError(`${key} must be ${be}, not ${quoted(text)}.`, key);
}

function readStep(text: string): number {
  if (text === 'start') return START;
  if (text === 'end') return Infinity;
  return /^-?\d{1,15}(\.\d+)?$/.test(text)
    ? Number(text)
    : reject('step', text, 'a step’s number, start or end');
}

function readLoop(text: string): [number, number] {
  const [, first, last] = (/^(\d{1,9})-(\d{1,9})$/.exec(text) ?? []).map(Number);
  return first <= last ? [first, last] : reject('loop', text, 'a first and a last step, such as 0-2');
}

function readPane(text: string, key: string, { algorithms }: FullScenario): number {
  const panes = Math.min(algorithms.length, MOST_PANES);
  return /^\d$/.test(text) && Number(text) < panes
    ? Number(text)
    : reject(key, text, `an algorithm’s place in the list, from 0 to ${panes - 1}`);
}

function readRank(text: string, key: string, { ranks }: FullScenario): number {
  return /^\d+$/.test(text) && Number(text) < ranks
    ? Number(text)
    : reject(key, text, `a rank from 0 to ${ranks - 1}`);
}

function readSeed(text: string): number {
  return /^\d{1,9}$/.test(text) ? Number(text) : reject('seed', text, 'a whole number of up to 9 digits');
}

function readCell(text: string, key: string, scenario: FullScenario): Place {
  const [, rank, buffer, offset] =
    /^(\d+):(\d{1,5}):(\d{1,15})$/.exec(text) ?? reject(key, text, 'rank:buffer:byte, such as 3:1:16');
  return { rank: readRank(rank, key, scenario), buffer: Number(buffer), offset: Number(offset) };
}

function readZoom(text: string): Zoom {
  const [scale, across, along, ...rest] = text.split(':').map(Number);
  return scale > 1 &&
    scale <= LIMITS.ranks &&
    [across, along].every((place) => place >= 0 && place <= 1) &&
    rest.length === 0
    ? { scale, across, along }
    : reject('zoom', text, 'a scale above 1 and two places from 0 to 1, such as 8:0.5:0');
}

function readNote(packed: string, key: string): string {
  const text: unknown = Reflect.get(unpack(packed, key), 'text');
  return typeof text === 'string' && text.length <= LONGEST_NOTE
    ? text
    : reject(key, packed, `a text of up to ${LONGEST_NOTE} characters`);
}

type DisplayKey = Exclude<keyof Display, 'answered'>;
type DisplayFields = Partial<Record<DisplayKey, string>>;

interface Codec<Value> {
  read: (text: string, key: string, scenario: FullScenario) => Value;
  /** Without a text, the key stays out of the link. So does a selection that the scenario lacks: it would not open. */
  write: (value: Value, scenario: FullScenario) => string | false;
}

const oneOf = <Name extends string>(names: readonly Name[]): Codec<Name> => ({
  read: (text, key) => names.find((name) => name === text) ?? reject(key, text, `one of ${names.join(', ')}`),
  write: String,
});
const TEXT: Codec<string> = { read: String, write: String };
const OFF_BY_DEFAULT: Codec<boolean> = { read: parseFlag, write: (isOn) => isOn && '1' };
const ON_OR_OFF: Codec<boolean> = { read: parseFlag, write: (isOn) => (isOn ? '1' : '0') };

/** In the order in which a link has them. */
const CODECS: { [Key in DisplayKey]: Codec<NonNullable<Display[Key]>> } = {
  mode: oneOf(MODES),
  view: oneOf(VIEWS),
  lesson: TEXT,
  page: TEXT,
  seed: { read: readSeed, write: (seed) => seed > 0 && `${seed}` },
  student: TEXT,
  assignment: TEXT,
  note: { read: readNote, write: (text) => text.trim() !== '' && pack({ text }) },
  layout: oneOf(LAYOUTS),
  loop: { read: readLoop, write: (loop) => loop.join('-') },
  speed: {
    read: (text, key) =>
      SPEEDS.find((speed) => speed === Number(text)) ?? reject(key, text, `one of ${SPEEDS.join(', ')}`),
    write: (speed) => speed !== 1 && `${speed}`,
  },
  predict: OFF_BY_DEFAULT,
  pane: {
    read: readPane,
    write: (pane, { algorithms }) => pane > 0 && pane < algorithms.length && `${pane}`,
  },
  chart: oneOf(CHARTS),
  selector: oneOf([...SELECTORS, RULES]),
  measured: { read: readMeasurements, write: (all) => all.length > 0 && writeMeasurements(all) },
  rank: { read: readRank, write: (rank, { ranks }) => rank < ranks && `${rank}` },
  cell: {
    read: readCell,
    write: ({ rank, buffer, offset }, { ranks }) => rank < ranks && `${rank}:${buffer}:${offset}`,
  },
  bug: TEXT,
  zoom: { read: readZoom, write: ({ scale, across, along }) => `${scale}:${across}:${along}` },
  channel: {
    read: (text, key) => (/^\d{1,2}$/.test(text) ? Number(text) : reject(key, text, 'a channel’s number')),
    write: String,
  },
  messages: OFF_BY_DEFAULT,
  variants: OFF_BY_DEFAULT,
  numbers: OFF_BY_DEFAULT,
  input: ON_OR_OFF,
  scratch: ON_OR_OFF,
  time: {
    read: (text, key) => (text === 'end' ? Infinity : parseSeconds(text, key)),
    write: (time) => (time === Infinity ? 'end' : `${Math.max(0, time)}`),
  },
  step: {
    read: readStep,
    write: (step) => (step === Infinity ? 'end' : step === START ? 'start' : `${Number(step.toFixed(3))}`),
  },
};
export const DISPLAY_KEYS = Object.keys(CODECS) as DisplayKey[];

export function readDisplay(fields: DisplayFields, scenario: FullScenario): Display {
  const display = { ...DEFAULT_DISPLAY };
  for (const key of DISPLAY_KEYS)
    if (fields[key] !== undefined)
      Object.assign(display, { [key]: CODECS[key].read(fields[key], key, scenario) });
  // The other modes would show the answer. A lesson has questions of its own.
  if (display.mode === 'learn') delete display.predict;
  if (display.predict) display.mode = 'explore';
  return display;
}

export type Bookmark = Pick<Display, 'lesson' | 'page' | 'seed' | 'assignment'>;

/** A link to a page of the course, or to an assignment. It needs no scenario, since the page has its own. */
export function lessonLink({ lesson, page, seed, assignment }: Bookmark): string {
  const fields = Object.entries({ mode: 'learn', lesson, page, seed, assignment }).filter(
    ([, value]) => value,
  );
  return markedFragment(fields.map(([key, text]) => `${key}=${encodeURIComponent(`${text}`)}`).join('&'));
}

/** What is handed out of a quiz: its question, before any answer, and standing still. */
function unanswered(display: Display): Display {
  const { mode, predict, answered } = display;
  if (mode !== 'explore' || !predict) return display;
  const before = answered && {
    step: answered.step - 1,
    rank: answered.selected,
    time: undefined,
    cell: undefined,
  };
  return { ...display, loop: undefined, ...before };
}

export function writeDisplay(display: Display, scenario: FullScenario): DisplayFields {
  const shown: Partial<Display> = unanswered(display);
  const write = <Key extends DisplayKey>(key: Key): [Key, string][] => {
    const value = shown[key] as NonNullable<Display[Key]> | undefined;
    const text = value !== undefined && CODECS[key].write(value, scenario);
    return text ? [[key, text]] : [];
  };
  const unused: DisplayKey[] = [
    ...(shown.mode === 'learn'
      ? (['note'] as const)
      : (['lesson', 'page', 'seed', 'assignment', 'student'] as const)),
    ...(shown.mode === 'explore' ? [] : (['predict'] as const)),
    shown.time === undefined ? 'time' : 'step',
  ];
  return Object.fromEntries(DISPLAY_KEYS.filter((key) => !unused.includes(key)).flatMap(write));
}
