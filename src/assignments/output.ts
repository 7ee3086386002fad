import { rollup } from 'd3-array';
import type { Problem } from '../engine/index.ts';
import type { Ending } from '../simulation/result.ts';

/* A whole program is judged by what it leaves behind, against what the teacher's program left. */

/** Stands for any number, such as a time. */
export const ANY_NUMBER = '…';
export const USUAL_TOLERANCE = 1e-9;
/** Stands for an element that holds no data. */
const NO_DATA = '?';
/** Rounding leaves this much of a result that should be zero. */
const NOISE = 1e-12;
const SIX_DIGITS = 5e-6;
const LONGEST_SHOWN = 120;
const TOKEN = /(?:(?<![\p{L}\d])-)?\d+(?:\.\d+)?(?:e[-+]?\d+)?|\p{L}+|\S/giu;

export interface ExpectedRun {
  ranks: number;
  /** Each rank's lines. */
  printed: string[][];
  /** Each rank's output buffer, since JavaScript cannot print its values. */
  held?: string[][] | undefined;
  /** One rank that works alone can print the same. */
  sendsData: boolean;
  /** Other data in the messages gives other numbers, so a student's lines must change with it too. */
  usesMessages?: boolean;
}

export interface OutputRules {
  /** Lines without this text are not judged. */
  only: string;
  /** Whichever rank prints them. */
  anyOrder: boolean;
  /** The relative error that a number with a fraction may have. */
  tolerance: number;
}

export type ExpectedOutput = OutputRules & { runs: ExpectedRun[] };

const squeezed = (text: string): string => text.toLowerCase().replaceAll(/\s/g, '');
const tokens = (line: string): string[] => line.toLowerCase().match(TOKEN) ?? [];
const isNumber = (token: string): boolean => /^-?\d/.test(token);
const shown = (line: string): string =>
  `“${line.trim().slice(0, LONGEST_SHOWN)}${line.trim().length > LONGEST_SHOWN ? '…' : ''}”`;

/** The lines of standard output that count, for each rank. */
export function judgedLines({ printed = [] }: Ending, ranks: number, only: string): string[][] {
  const lines = Array.from({ length: ranks }, (): string[] => []);
  for (const { rank, text, isError } of printed)
    for (const line of isError ? [] : text.split('\n'))
      if (line.trim() && squeezed(line).includes(squeezed(only))) lines[rank].push(line.trimEnd());
  return lines;
}

/** Puts `ANY_NUMBER` where two printings of a line differ in a number. */
export function blankDifferences(line: string, other: string): string {
  const others = other.match(TOKEN) ?? [];
  return line.replaceAll(TOKEN, (token) =>
    token !== others.shift() && isNumber(token) ? ANY_NUMBER : token,
  );
}

function isSameToken(wanted: string, found: string, tolerance: number): boolean {
  if (wanted === found) return true;
  if (!isNumber(found)) return false;
  if (wanted === ANY_NUMBER) return true;
  const [digits, exponent = 0] = wanted.split('e');
  const places = digits.split('.').at(1)?.length ?? 0;
  // Integers past 2^53 differ though they are equal as numbers.
  if (/^-?\d+$/.test(wanted))
    return /^-?\d+$/.test(found) ? BigInt(wanted) === BigInt(found) : Number(wanted) === Number(found);
  const size = Math.abs(Number(wanted));
  // Sums of whole numbers are exact in a double, so one that is off by one is wrong however large it is.
  const error = Math.min(
    tolerance * size,
    tolerance <= USUAL_TOLERANCE && Number.isSafeInteger(size) ? 0.5 : Infinity,
  );
  // More digits than the teacher printed must round to the teacher's, but 2.5 may be 2.50000 with its zeros left off.
  const rounding = Math.min(0.5 * 10 ** (Number(exponent) - places), SIX_DIGITS * size);
  return Math.abs(Number(found) - Number(wanted)) <= Math.max(rounding, error, NOISE);
}

function isSameLine(wanted: string[], found: string[], tolerance: number): boolean {
  return (
    wanted.length === found.length && wanted.every((token, at) => isSameToken(token, found[at], tolerance))
  );
}

type Difference = [rank: number, message: string];

function differInOrder(wanted: string[][], found: string[][], tolerance: number): Difference | undefined {
  for (const [rank, lines] of wanted.entries()) {
    const own = found[rank];
    const at = lines.findIndex(
      (line, index) => !isSameLine(tokens(line), tokens(own[index] ?? ''), tolerance),
    );
    if (at >= own.length) return [rank, `Rank ${rank} does not print ${shown(lines[at])}.`];
    if (at >= 0)
      return [rank, `Rank ${rank} prints ${shown(own[at])} where ${shown(lines[at])} is expected.`];
    if (own.length > lines.length)
      return [rank, `Rank ${rank} prints a line too many: ${shown(own[lines.length])}.`];
  }
  return undefined;
}

function differInAnyOrder(wanted: string[][], found: string[][], tolerance: number): Difference | undefined {
  const left = found.flatMap((lines, rank) => lines.map((line) => ({ rank, line, words: tokens(line) })));
  const blanks = (line: string): number => line.split(ANY_NUMBER).length;
  // A line with blanks must not take the only match of one without.
  for (const line of wanted.flat().toSorted((a, b) => blanks(a) - blanks(b))) {
    const words = tokens(line);
    const at = left.findIndex((some) => isSameLine(words, some.words, tolerance));
    if (at < 0) return [0, `The output lacks the line ${shown(line)}.`];
    left.splice(at, 1);
  }
  const extra = left.at(0);
  return extra && [extra.rank, `Rank ${extra.rank} prints a line too many: ${shown(extra.line)}.`];
}

function differInBuffers(wanted: string[][], { outputs = [] }: Ending): Difference | undefined {
  for (const [rank, values] of wanted.entries()) {
    const own = outputs.at(rank)?.exact ?? [];
    if (values.some((value, at) => value !== NO_DATA && value !== own[at]))
      return [rank, `Rank ${rank}’s output holds ${own.join(' ')} where ${values.join(' ')} is expected.`];
  }
  return undefined;
}

/** Whether an expected number is not printed. 0 and 1 do not count: one rank alone may settle an “and” or a product. */
export function lacksNumber(rules: OutputRules, run: ExpectedRun, ending: Ending): boolean {
  const found = judgedLines(ending, run.ranks, rules.only).flat().flatMap(tokens);
  const left = rollup(found, ({ length }) => length, String);
  return run.printed
    .flat()
    .flatMap(tokens)
    .filter((token) => isNumber(token) && ![0, 1].includes(Math.abs(Number(token))))
    .some((token) => {
      const count = left.get(token) ?? 0;
      left.set(token, count - 1);
      return count === 0;
    });
}

export const holdsData = (values: string[]): boolean => values.some((value) => value !== NO_DATA);

/** The first way in which a run that has ended differs from the teacher's. */
export function findOutputFault(rules: OutputRules, run: ExpectedRun, ending: Ending): Problem | undefined {
  const differ = rules.anyOrder ? differInAnyOrder : differInOrder;
  const [rank, message] =
    differ(run.printed, judgedLines(ending, run.ranks, rules.only), rules.tolerance) ??
    differInBuffers(run.held ?? [], ending) ??
    (run.sendsData && ending.bytes === 0
      ? [0, 'The output is right, but no rank sends any data. The ranks must work together.']
      : []);
  return message === undefined ? undefined : { kind: 'wrong-output', message, ranks: [rank ?? 0] };
}
