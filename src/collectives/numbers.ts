import { fsum } from 'd3-array';
import { FIRST_RANK, holdsData, type Expressions } from '../engine/index.ts';
import type { Datatype, Op } from './datatypes.ts';
import { findOrigin } from './origin.ts';
import type { Plan } from './plan.ts';

const MOST_DIGITS_JOINED = 64;

/** Rounds to nearest, ties to even, in a binary format with so many significant bits and this largest exponent. */
function binaryFormat(precision: number, largestExponent: number): (value: number) => number {
  return (value) => {
    const size = Math.abs(value);
    if (size === 0 || !Number.isFinite(size)) return value;
    const guess = Math.floor(Math.log2(size));
    const exponent = Math.max(2 ** guess > size ? guess - 1 : guess, 1 - largestExponent);
    const unit = 2 ** (exponent + 1 - precision);
    const up = Math.round(size / unit);
    const rounded = (up - size / unit === 0.5 && up % 2 === 1 ? up - 1 : up) * unit;
    return Math.sign(value) * (rounded < 2 ** (largestExponent + 1) ? rounded : Infinity);
  };
}

/** The value that each type stores for a number. Integers wrap around; int64 is exact up to 2^53. */
export const ROUND: Record<Datatype, (value: number) => number> = {
  byte: (value) => value & 0xff,
  int32: (value) => value | 0,
  int64: Math.trunc,
  bfloat16: binaryFormat(8, 127),
  float16: binaryFormat(11, 15),
  float32: Math.fround,
  float64: (value) => value,
};

function combine(op: Op, datatype: Datatype, left: number, right: number): number {
  if (op === 'min' || op === 'max') return Math[op](left, right);
  // A product of two such integers has more digits than a double keeps.
  if (op === 'prod' && datatype === 'int32') return Math.imul(left, right);
  return ROUND[datatype](op === 'prod' ? left * right : left + right);
}

/** One element as a number. */
interface Numeric {
  /** What the algorithm computes, rounding after each operation in its own order. */
  value: number;
  /** The same inputs combined without rounding. */
  exact: number;
}

/** A typed input, or example data whose tens name the rank and whose ones name the element. */
function inputNumber(plan: Plan, leaf: number, offset: number): number {
  const { elementBytes, inputs } = plan.args;
  const { rank, destination, start } = findOrigin(plan, leaf, offset);
  const element = Math.floor((destination === undefined ? offset - start : offset) / elementBytes);
  if (!inputs) return 10 * (rank + 1) + (element % 10);
  const row = inputs.at(rank % inputs.length) ?? 0;
  return typeof row === 'number' ? row : row[element % row.length];
}

/** The element at `offset` of a node; undefined where it involves unset memory, or more terms than any algorithm needs. */
function evaluate(plan: Plan, expressions: Expressions, node: number, offset: number): Numeric | undefined {
  const { ranks, datatype = 'int64', op = 'sum' } = plan.args;
  const round = ROUND[datatype];
  const inputs: number[] = [];
  const values: number[] = [];
  /** Operands to evaluate; undefined combines the last two values. */
  const agenda: ([node: number, offset: number] | undefined)[] = [[node, offset]];
  while (agenda.length > 0) {
    const next = agenda.pop();
    if (!next) {
      const [left, right] = values.splice(-2);
      values.push(combine(op, datatype, left, right));
      continue;
    }
    const [top, at] = next;
    if (!holdsData(top) || inputs.length >= 4 * ranks) return undefined;
    if (expressions.isLeaf(top)) {
      inputs.push(round(inputNumber(plan, top, at)));
      values.push(inputs[inputs.length - 1]);
    } else
      agenda.push(
        undefined,
        [expressions.right(top), at + expressions.shift(top)],
        [expressions.left(top), at],
      );
  }
  const [value] = values;
  if (op === 'min' || op === 'max' || !inputs.every(Number.isFinite)) return { value, exact: value };
  return { value, exact: op === 'prod' ? inputs.reduce((a, b) => a * b) : fsum(inputs) };
}

/** The fewest digits that name the value in its type: 0.1 for a float32, not 0.10000000149011612. */
export function formatNumber(value: number, datatype: Datatype): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'NaN' : `${value < 0 ? '-' : ''}∞`;
  if (Number.isSafeInteger(value)) return `${value}`;
  for (let digits = 1; digits < 17; digits++) {
    const short = Number(value.toPrecision(digits));
    if (ROUND[datatype](short) === value) return `${short}`;
  }
  return `${value}`;
}

/** An element for people: its value, and the exact one where that differs. "?" is unset, and "…" too long to show. */
export function numberTexts(
  plan: Plan,
  expressions: Expressions,
  node: number,
  offset: number,
): { value: string; exact?: string } {
  const { ranks, commutative, datatype = 'int64', inputs } = plan.args;
  const numeric = commutative ? evaluate(plan, expressions, node, offset) : undefined;
  if (numeric) {
    const value = formatNumber(numeric.value, datatype);
    return numeric.exact === numeric.value || Number.isNaN(numeric.exact)
      ? { value }
      : { value, exact: formatNumber(numeric.exact, 'float64') };
  }
  const terms = expressions.terms(node, MOST_DIGITS_JOINED + 1);
  if (terms.some(({ leaf }) => !holdsData(leaf))) return { value: '?' };
  if (commutative || terms.length > MOST_DIGITS_JOINED) return { value: '…' };
  const digits = terms.map(
    ({ leaf, shift }) => `${inputs ? inputNumber(plan, leaf, offset + shift) : leaf - FIRST_RANK + 1}`,
  );
  return { value: digits.join(ranks > 9 || digits.some(({ length }) => length > 1) ? '·' : '') };
}
