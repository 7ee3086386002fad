import { holdsData, rowsOfStep } from '../../engine/index.ts';
import type { Asked } from '../../scenario/links/display.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { chooseBands } from '../memory/bands.ts';
import { readCells, cellLook, cellSymbol } from '../memory/cells.ts';
import { lastPosition, type Playhead } from '../model/playhead.ts';
import type { Recording } from '../model/recording.ts';
import { rankWindow } from '../model/window.ts';
import { settledStep } from '../paint/focus.ts';
import { describeRank, describeStep, phaseNote, stepPhase } from './narration.ts';

/** A row of a rank's buffers that it could send. */
export interface SendableRow {
  buffer: number;
  start: number;
  end: number;
  label: string;
  /** Equal for two parts that hold the same data, such as a block and its copy. */
  contents: string;
}

/** One rank's send in one step. `to` is undefined if there is none; `sent` indexes `parts`. */
export interface SendPrediction extends Asked {
  parts: SendableRow[];
  to: number | undefined;
  sent: number[];
}

export type Guess = Pick<SendPrediction, 'to' | 'sent'>;

export function buildPrediction(recording: Recording, rank: number, step: number): SendPrediction {
  const { trace } = recording;
  const message = recording.inStep('messages', rank, step).find((some) => trace.sender(some) === rank);
  const { fromBuffer, fromStart, bytes } = trace.writes.columns;
  const pieces = message === undefined ? [] : recording.deliveryWrites(message);
  const isSent = ({ buffer, start, end }: Omit<SendableRow, 'label' | 'contents'>): boolean =>
    pieces.some(
      (row) =>
        fromBuffer[row] === buffer &&
        Math.max(start, fromStart[row]) < Math.min(end, fromStart[row] + bytes[row]),
    );

  const whole = rankWindow(trace.ranks);
  // An overview shows only a sample of the ranks and of their rows.
  const alone = { ...whole, ranks: [rank], isOverview: false, key: `rank ${rank}` };
  const bands = chooseBands(recording, whole.isOverview ? alone : whole);
  const parts = bands.flatMap(({ strips }) => {
    const strip = strips.get(rank);
    if (!strip) return [];
    const { buffer, rows } = strip;
    return readCells(recording, strip, step - 1).flatMap((cells, row): SendableRow[] => {
      const { start, end, label } = rows[row];
      if (!cells.some(({ node }) => holdsData(node)) && !isSent({ buffer, start, end })) return [];
      const symbols = [...new Set(cells.map((cell) => cellSymbol(cellLook(recording, cell))))]
        .join(' ')
        .trim();
      const place = bands.length > 1 ? `${recording.bufferName(rank, buffer)}, ${label}` : label;
      const isPlain = symbols === '' || label === `block ${symbols}`;
      const contents = cells.map((cell) => `${cell.node}:${cell.offset}:${cell.end - cell.start}`).join(' ');
      return [{ buffer, start, end, label: isPlain ? place : `${place}: ${symbols}`, contents }];
    });
  });
  return {
    rank,
    step,
    parts,
    to: message === undefined ? undefined : trace.receiver(message),
    sent: [...parts.keys()].filter((index) => isSent(parts[index])),
  };
}

/** A rank that sends in a step: a different one from step to step, where there is a choice. */
export function someSender({ trace }: Recording, step: number): number {
  const [first, end] = rowsOfStep(trace.messages, step);
  return first === end ? 0 : trace.sender(first + ((step + 1) % (end - first)));
}

/** The question about the first step that is not yet done. After the last step comes the first. */
export function questionAt(recording: Recording, playhead: Playhead, selected: number | undefined): Asked {
  const next = Math.max(0, settledStep(playhead) + 1);
  const step = next > lastPosition(recording) ? 0 : next;
  return { rank: selected ?? someSender(recording, step), step };
}

export function guessPrompt(
  { rank, step }: Asked,
  { collective }: Partial<Pick<FullScenario, 'collective'>>,
): string {
  return `Where does rank ${rank} send in step ${step}${collective === 'barrier' ? '' : ', and what'}?`;
}

/** What is wrong with a guess, without giving the answer; undefined if it is right. */
export function describeWrongGuess(
  { rank, parts, to, sent }: SendPrediction,
  guess: Guess,
): string | undefined {
  if (guess.to === undefined) return to === undefined ? undefined : `Rank ${rank} does send in this step.`;
  if (guess.to !== to) return `Rank ${rank} does not send to rank ${guess.to} in this step.`;
  const [wanted, given] = [sent, guess.sent].map((some) => some.map((index) => parts[index].contents));
  const lacks = wanted.some((contents) => !given.includes(contents));
  const exceeds = given.some((contents) => !wanted.includes(contents));
  if (lacks && exceeds) return 'The receiver is right, but it gets other data.';
  if (lacks) return 'The receiver is right, but it gets more than that.';
  return exceeds || given.length > wanted.length
    ? 'The receiver is right, but it gets less than that.'
    : undefined;
}

/** What the rank did, and the rule of the step that it followed. */
export function explainAnswer(
  recording: Recording,
  { rank, step }: Asked,
  phases: Record<string, string> = {},
): string[] {
  const rule = [describeStep(recording, step), phaseNote(stepPhase(recording, step), phases)];
  return [describeRank(recording, rank, step), rule.filter(Boolean).join(' ')];
}
