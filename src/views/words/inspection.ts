import { nameElements, nameOrigin, findOrigin } from '../../collectives/origin.ts';
import { FIRST_RANK, holdsData, UNTOUCHED } from '../../engine/index.ts';
import type { Place, Zoom } from '../../scenario/links/display.ts';
import type { Op } from '../../scenario/scenario.ts';
import { capitalized, formatBytes } from '../../text/phrases.ts';
import { allBands } from '../memory/bands.ts';
import { cellAt, type Cell } from '../memory/cells.ts';
import { formatElements } from '../memory/numbers.ts';
import { pathTo, type Hop } from '../memory/provenance.ts';
import type { Recording } from '../model/recording.ts';
import { rankWindow, zoomOn } from '../model/window.ts';

const MOST_TERMS = 24;
const MOST_NUMBERS = 6;
const SIGNS: Record<Op, string> = { sum: '+', prod: '×', min: 'min', max: 'max', noncommutative: '∘' };

export interface Inspection {
  /** "Rank 3 · output · elements 2–4". */
  title: string;
  /** "(x0 + x1) + x2", or the name of a block. */
  expression: string;
  explanation: string;
  numbers: string[];
  hops: { step: number; text: string }[];
  isCut: boolean;
}

function subscript(value: number): string {
  return `${value}`.replaceAll(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)]);
}

/** The expression with its real brackets, which show the order of the work. */
function formatExpression({ trace: { expressions } }: Recording, root: number, op: Op): string {
  const leaf = (node: number): string => (holdsData(node) ? `x${subscript(node - FIRST_RANK)}` : '?');
  const terms = expressions.terms(root, MOST_TERMS + 1);
  if (terms.length > MOST_TERMS)
    return [...terms.slice(0, MOST_TERMS).map((term) => leaf(term.leaf)), '…'].join(` ${SIGNS[op]} `);
  const write = (node: number): string => {
    if (expressions.isLeaf(node)) return leaf(node);
    const [left, right] = [write(expressions.left(node)), write(expressions.right(node))];
    if (op === 'min' || op === 'max') return `${op}(${left}, ${right})`;
    return node === root ? `${left} ${SIGNS[op]} ${right}` : `(${left} ${SIGNS[op]} ${right})`;
  };
  return write(root);
}

function describeContents(
  recording: Recording,
  { start, end, node, offset }: Cell,
  op: Op,
): [expression: string, explanation: string] {
  const { trace } = recording;
  const { elementBytes, movement } = recording.facts;
  if (!holdsData(node))
    return node === UNTOUCHED
      ? ['nothing', 'Nobody has written here.']
      : ['?', 'This came from memory that nobody had set.'];
  if (!movement || !trace.expressions.isLeaf(node))
    return [
      formatExpression(recording, node, op),
      `xᵣ is ${nameElements(offset, offset + end - start, elementBytes)} of rank r’s input.`,
    ];
  const origin = findOrigin(movement, node, offset);
  const from = offset - origin.start;
  const part =
    end - start === origin.end - origin.start
      ? 'All'
      : capitalized(nameElements(from, from + end - start, elementBytes));
  return [nameOrigin(movement, origin), `${part} of it, ${formatBytes(end - start)}.`];
}

function describeHop(recording: Recording, { kind, from, to }: Hop): string {
  if (kind === 'message') return `rank ${from.rank} sends it to rank ${to.rank}`;
  const [source, target] = [from, to].map(({ rank, buffer }) => recording.bufferName(rank, buffer));
  return kind === 'copy'
    ? `rank ${to.rank} copies it from ${source} to ${target}`
    : `rank ${to.rank} reduces ${source} into ${target}`;
}

/** What a place holds once `step` is done, and how it came there. Undefined if the run has no such place. */
export function inspect(
  recording: Recording,
  place: Place,
  step: number,
  op: Op,
  zoom?: Zoom,
): Inspection | undefined {
  const size = recording.trace.ranks;
  const window = rankWindow(size, zoom);
  const { rank, buffer, offset } = place;
  const strip = allBands(
    recording,
    window.ranks.includes(rank) ? window : rankWindow(size, zoomOn(rank, size, zoom)),
  )
    .map(({ strips }) => strips.get(rank))
    .find((own) => own?.buffer === buffer);
  const cell = strip && cellAt(recording, strip, offset, step);
  if (!cell) return undefined;
  const [expression, explanation] = describeContents(recording, cell, op);
  const { hops, isCut } = pathTo(recording, place, step);
  // In a reduction every rank starts by copying its own input, which says nothing about the way.
  const told = hops.filter((hop) => recording.facts.movement || hop.step >= 0 || hops.length === 1);
  return {
    title: `Rank ${rank} · ${recording.bufferName(rank, buffer)} · ${nameElements(cell.start, cell.end, recording.facts.elementBytes)}`,
    expression,
    explanation,
    numbers: holdsData(cell.node) ? formatElements(recording, cell, MOST_NUMBERS, true) : [],
    hops: told.map((hop) => ({ step: hop.step, text: describeHop(recording, hop) })),
    isCut,
  };
}
