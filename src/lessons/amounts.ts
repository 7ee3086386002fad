import { counted, formatBytes, grouped } from '../text/phrases.ts';
import { formatRate, formatSeconds, SECONDS } from '../text/units.ts';

export type Unit = 'count' | 'bytes' | 'seconds' | 'rate' | 'ratio';

export interface Amount {
  amount: number;
  unit: Unit;
  /** It takes a division to work out, so an answer may be further off. */
  isEstimate?: boolean;
}

/** `unreadable` is not an attempt: the text is not an amount. */
export type AmountMark = { kind: 'right' | 'low' | 'high' } | { kind: 'unreadable'; message: string };

const TOLERANCE = { count: 0, bytes: 0.005, seconds: 0.01, rate: 0.02, ratio: 0.05, estimate: 0.03 };
const NUMBER = /^([1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|\d*\.?\d+(?:e[+-]?\d+)?)\s*([^\d.,]*)$/i;
/** Below this, or unless it is whole KiB, a size is given in bytes, so that one can calculate with it. */
const LEAST_ROUNDED_BYTES = 100_000;

const FACTORS: Record<Unit, Partial<Record<string, number>>> = {
  count: { step: 1, steps: 1, message: 1, messages: 1 },
  bytes: {
    kilobytes: 1e3,
    megabytes: 1e6,
    gigabytes: 1e9,
    b: 1,
    byte: 1,
    bytes: 1,
    kb: 1e3,
    mb: 1e6,
    gb: 1e9,
    kib: 2 ** 10,
    mib: 2 ** 20,
    gib: 2 ** 30,
  },
  seconds: Object.fromEntries(SECONDS),
  rate: { 'mb/s': 1e6, 'gb/s': 1e9 },
  ratio: { x: 1, '×': 1, times: 1 },
};

export function formatAmount({ amount, unit }: Amount): string {
  if (unit === 'seconds') return formatSeconds(amount);
  if (unit === 'rate') return formatRate(1 / amount, 3);
  if (unit === 'ratio') return `${Number(amount.toPrecision(amount < 100 ? 2 : 3))}`;
  if (unit === 'count') return grouped(amount);
  const isRound = amount > 0 && amount % 1024 === 0;
  return isRound || amount >= LEAST_ROUNDED_BYTES ? formatBytes(amount) : counted(amount, 'byte');
}

/** The unit that a bare number is taken to be in. */
export function impliedUnit(answer: Amount): string {
  return formatAmount(answer).split(' ')[1] ?? '';
}

export function markAmount(text: string, answer: Amount): AmountMark {
  const usual = impliedUnit(answer);
  const [, digits, written] = NUMBER.exec(text.trim()) ?? [];
  const unit = (written || usual).toLowerCase();
  const factor = unit === '' ? 1 : FACTORS[answer.unit][unit];
  if (digits === undefined || typeof factor !== 'number') {
    const example = answer.unit === 'count' ? 'a whole number' : 'a number, with a point for decimals';
    return { kind: 'unreadable', message: `Write ${example}${usual && `. It is read as ${usual}`}.` };
  }
  const error = Number(digits.replaceAll(',', '')) * factor - answer.amount;
  if (Math.abs(error) <= answer.amount * TOLERANCE[answer.isEstimate ? 'estimate' : answer.unit])
    return { kind: 'right' };
  return { kind: error < 0 ? 'low' : 'high' };
}
