import { ScenarioError } from './errors.ts';
import { counted, quoted } from './phrases.ts';

const AMOUNT = /^(\d+\.?\d*(?:e[+-]?\d+)?|\.\d+(?:e[+-]?\d+)?)\s*(\D*)$/i;
const GROUPED = /^[1-9]\d{0,2}([,_'\s]\d{3})+(?![\d,])/;
const SIZE_UNIT = /^(?:([kmgt])(i?))?(b|bytes?)?$/i;
const TIME_WORDS = { '': 1, milli: 1e-3, micro: 1e-6, nano: 1e-9, pico: 1e-12 };
/** The seconds in each unit of time, by its symbol or its name. */
export const SECONDS = new Map([
  ['', 1],
  ['s', 1],
  ['ms', 1e-3],
  ['us', 1e-6],
  ['µs', 1e-6],
  ['μs', 1e-6],
  ['ns', 1e-9],
  ['ps', 1e-12],
  ...Object.entries(TIME_WORDS).flatMap(([prefix, factor]) =>
    ['second', 'seconds', 'sec'].map((noun): [string, number] => [prefix + noun, factor]),
  ),
]);
const RATE_UNIT = /^([kKMGT]?)(i?)(B\/s|Bps|b\/s|bit\/s|bps)$/;

function split(text: string): [value: number, unit: string] | undefined {
  const match = AMOUNT.exec(text.trim().replace(GROUPED, (digits) => digits.replaceAll(/\D/g, '')));
  return match ? [Number(match[1]), match[2].trim()] : undefined;
}

/** Removes the error of a binary fraction: 1.1 × 1000 is 1100. */
export function rounded(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

function power(prefix: string | undefined): number {
  return prefix ? 'kmgt'.indexOf(prefix.toLowerCase()) + 1 : 0;
}

/** The fields for which sizes are poor examples. */
const ABOUT_RANKS = /^(rank|root)/;

/**
 * A whole amount such as 4096, 1e6, "64 k" or "64KiB". A bare k, M or G is a power of 1,024, as in MPI's
 * benchmarks; kB and MB are powers of 1,000. With a unit of bytes, the result counts elements of `elementBytes`.
 */
export function parseAmount(text: string, field: string, elementBytes = 1): number {
  const [value, unit] = split(text) ?? [NaN, ''];
  const [matched, prefix, binary, bytes] = SIZE_UNIT.exec(unit) ?? [];
  if (!Number.isFinite(value) || matched === undefined)
    throw new ScenarioError(
      `${quoted(text)} is not an amount. Write a whole number${ABOUT_RANKS.test(field) ? ', such as 4' : ' from 0 up, such as 12, 1e6, 64 k or 64KiB'}.`,
      field,
    );
  const amount = rounded(value * (bytes && !binary ? 1000 : 1024) ** power(prefix));
  if (!Number.isInteger(amount))
    throw new ScenarioError(
      `${quoted(text)} is not a whole number. Write ${Math.floor(amount)} or ${Math.ceil(amount)}.`,
      field,
    );
  if (bytes && amount % elementBytes !== 0)
    throw new ScenarioError(
      `${quoted(text)} is not a whole number of elements of ${counted(elementBytes, 'byte')}. Write ${Math.ceil(amount / elementBytes) * elementBytes} B.`,
      field,
    );
  return bytes ? amount / elementBytes : amount;
}

/** Amounts separated by spaces, commas or semicolons, with or without brackets around them. */
export function parseList(text: string, field: string, elementBytes = 1): number[] {
  const inner = text.replaceAll(/[[\](){}]/g, ' ').trim();
  if (/(^|[,;])\s*[,;]/.test(inner))
    throw new ScenarioError('A number is missing between two separators. Write 0 for an empty block.', field);
  const thousands = /\b\d{1,3},0\d\d(,\d{3}){0,4}\b/.exec(inner)?.[0];
  if (thousands)
    throw new ScenarioError(
      `In a list a comma separates numbers, so ${quoted(thousands)} is unclear. Write ${thousands.replaceAll(',', '')}.`,
      field,
    );
  const items = inner
    .replaceAll(/(\d)\s+(?=[a-z])/gi, '$1')
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (items.length === 0)
    throw new ScenarioError('There are no numbers. Write one for each rank, such as 2 1 3.', field);
  return items.map((item) => parseAmount(item, field, elementBytes));
}

/** Rows separated by semicolons, slashes, line ends or brackets. A single row of `ranks`² numbers is cut into rows. */
export function parseMatrix(
  text: string,
  field: string,
  ranks: number | undefined,
  elementBytes = 1,
): number[][] {
  const nested = /[\]})]\s*[,;]?\s*[[{(]/;
  const separator = [nested, /\s*[/|\n]\s*/].find((pattern) => pattern.test(text.trim())) ?? ';';
  const lines = text
    .trim()
    .split(separator)
    .filter((line) => line.trim());
  const rows = (lines.length > 0 ? lines : ['']).map((line) => parseList(line, field, elementBytes));
  const flat = rows.flat();
  if (ranks === undefined || flat.length !== ranks ** 2 || (rows.length > 1 && rows.length < flat.length))
    return rows;
  return Array.from({ length: ranks }, (_, row) => flat.slice(row * ranks, (row + 1) * ranks));
}

/** Seconds, from "2e-6", "2 us" or "2µs". */
export function parseSeconds(text: string, field: string): number {
  const [value, unit] = split(text) ?? [NaN, ''];
  const factor = SECONDS.get(unit);
  if (!Number.isFinite(value) || factor === undefined)
    throw new ScenarioError(`${quoted(text)} is not a time. Write it as 2 µs, 500 ns or 2e-6.`, field);
  return factor === 1 ? value : rounded(value * factor);
}

/** Bytes a second, or NaN if the text has no unit of a rate. */
function readRate(text: string): number {
  const [value, unit] = split(text) ?? [NaN, ''];
  const [matched, prefix, binary, rate] = RATE_UNIT.exec(unit) ?? [];
  return matched ? (value * (binary ? 1024 : 1000) ** power(prefix)) / (rate.startsWith('B') ? 1 : 8) : NaN;
}

/** Whether a text is the word for a rate without a limit. */
export function isFree(text: string): boolean {
  return text.trim().toLowerCase() === 'free';
}

/** Seconds a byte, from a time such as "1e-9" or "1 ns/B", or from a rate such as "1 GB/s", "100 Gb/s" or "free". */
export function parseSecondsPerByte(text: string, field: string): number {
  if (isFree(text)) return 0;
  const [value, unit] = split(text) ?? [NaN, ''];
  if (Number.isFinite(value) && SECONDS.has(unit.replace(/\/B$/, '')))
    return parseSeconds(text.trim().replace(/\/B$/, ''), field);
  const rate = readRate(text);
  if (!(rate > 0 && Number.isFinite(rate)))
    throw new ScenarioError(`${quoted(text)} is not a rate. Write it as 1 GB/s, 100 Gb/s or 1 ns/B.`, field);
  return rounded(1 / rate);
}

/** Bytes a second, from "1e9", "1 GB/s" or "100 Gb/s". */
export function parseBytesPerSecond(text: string, field: string): number {
  const [value, unit] = split(text) ?? [NaN, ''];
  const rate = unit === '' ? value : rounded(readRate(text));
  if (!Number.isFinite(rate))
    throw new ScenarioError(`${quoted(text)} is not a rate. Write it as 1 GB/s, 100 Gb/s or 1e9.`, field);
  return rate;
}

/**
 * For a field that is labelled as a rate and holds seconds a byte: its text in a form that `parseSecondsPerByte` cannot
 * take for a time. A bare number is bytes a second.
 */
export function asRateText(text: string, field: string): string {
  const [value, unit] = split(text) ?? [NaN, ''];
  if (!Number.isFinite(value) || !SECONDS.has(unit)) return text;
  if (unit === '' && value >= 1) return `${value} B/s`;
  const fault = unit === '' ? 'is less than a byte a second' : 'is a time, not a rate';
  throw new ScenarioError(
    `${quoted(text)} ${fault}. Write it as 1 GB/s, 1e9 or 1 ns/B, or write “free” for no limit.`,
    field,
  );
}

export function formatSeconds(seconds: number, digits = 4): string {
  const [unit, factor] = (
    [
      ['s', 1],
      ['ms', 1e-3],
      ['µs', 1e-6],
    ] as const
  ).find(([, size]) => rounded(seconds / size) >= 1) ?? ['ns', 1e-9];
  return seconds === 0 ? '0 s' : `${Number((seconds / factor).toPrecision(digits))} ${unit}`;
}

export function formatRate(secondsPerByte: number, digits = 4): string {
  if (secondsPerByte === 0) return '0';
  const rate = rounded(1 / secondsPerByte);
  const scale = Math.max(0, Math.min(4, Math.floor(Math.log10(rate) / 3)));
  return `${Number((rate / 1000 ** scale).toPrecision(digits))} ${['', 'k', 'M', 'G', 'T'][scale]}B/s`;
}
