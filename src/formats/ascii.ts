import { BEFORE_FIRST_STEP } from '../engine/index.ts';
import { ScenarioError } from '../text/errors.ts';
import { grouped } from '../text/phrases.ts';
import type { BandChoice } from '../views/memory/bands.ts';
import { cellSymbol } from '../views/memory/cells.ts';
import type { Recording } from '../views/model/recording.ts';
import { rankWindow } from '../views/model/window.ts';
import { buildTables, type TextTable } from '../views/words/tables.ts';

/** A figure has a cell for each rank and block in each step, so it grows with the cube of the ranks. */
const MOST_ASCII_RANKS = 256;
/** Small segments of a long vector can make millions of steps. */
const MOST_ASCII_STEPS = 4096;

export function requireAsciiSize(ranks: number): void {
  if (ranks > MOST_ASCII_RANKS)
    throw new ScenarioError(
      `An ASCII figure holds up to ${MOST_ASCII_RANKS} ranks. Lower the number of ranks.`,
    );
}

export function requireAsciiSteps(steps: number): void {
  if (steps > MOST_ASCII_STEPS)
    throw new ScenarioError(
      `This run has at least ${grouped(steps)} steps, and an ASCII figure holds up to ${grouped(MOST_ASCII_STEPS)}. Lower the count, or use larger segments.`,
    );
}

function drawGrid(ranks: number[], tables: TextTable[]): string[] {
  const width = Math.max(
    `${ranks.at(-1)}`.length,
    ...tables.map(({ rows }) =>
      rows.reduce((most, { cells }) => Math.max(most, ...cells.map((cell) => cell?.length ?? 0)), 0),
    ),
  );
  const cell = (text: string | undefined): string =>
    (text === undefined ? '' : `[${text.padStart(width)}]`).padStart(width + 4);
  return [
    ` #${ranks.map((rank) => `${rank}`.padStart(width + 4)).join('')}`,
    ...tables.flatMap(({ title, rows }) => [
      ...(tables.length > 1 ? [` ${title}`] : []),
      ...rows.map(({ cells }) => `   ${cells.map(cell).join('')}`.trimEnd()),
    ]),
  ];
}

/** The classic picture, a column a rank and a row a block: one text for the start, then one for each step. */
export function* asciiFigures(recording: Recording, choice: BandChoice = {}): Generator<string> {
  requireAsciiSteps(recording.trace.steps);
  const ranks = Array.from({ length: recording.trace.ranks }, (_, rank) => rank);
  for (let step = BEFORE_FIRST_STEP; step < recording.trace.steps; step++) {
    const tables = buildTables(
      recording,
      { ...rankWindow(ranks.length), ranks, isOverview: false },
      step,
      choice,
      (look) => cellSymbol(look, '>', '..'),
    );
    yield [step < 0 ? 'start' : `step ${step}`, ...drawGrid(ranks, tables)].join('\n');
  }
}
