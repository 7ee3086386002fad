import type { FullScenario } from '../../scenario/scenario.ts';
import type { Cell } from './cells.ts';
import type { Recording } from '../model/recording.ts';

const NUMBERS_LEGEND = {
  commuting: 'Rank r starts with 10(r + 1), 10(r + 1) + 1, …',
  noncommutative: 'Rank r starts with the digit r + 1, and the operation joins digits.',
};

/** Says where a scenario's numbers come from. */
export function numbersLegend({ inputs, op, datatype }: FullScenario): string {
  if (!inputs) return NUMBERS_LEGEND[op === 'noncommutative' ? 'noncommutative' : 'commuting'];
  return op === 'noncommutative'
    ? 'The ranks start with the typed inputs, and the operation joins them.'
    : `The ranks start with the typed inputs, as ${datatype}.`;
}

/**
 * The values of a cell's elements. If there are more than `most`, the last one shown ends in "…". With `showsExact`,
 * a value that rounding has changed is followed by the exact one.
 */
export function formatElements(
  { facts, trace }: Recording,
  { start, end, node, offset }: Cell,
  most: number,
  showsExact = false,
): string[] {
  const { elementBytes } = facts;
  const count = Math.ceil((end - start) / elementBytes);
  return Array.from({ length: Math.min(count, most) }, (_, index) => {
    const { value, exact } = facts.numberTexts(trace.expressions, node, offset + index * elementBytes);
    const text = showsExact && exact ? `${value} (exactly ${exact})` : value;
    return index === most - 1 && count > most ? `${text} …` : text;
  });
}
