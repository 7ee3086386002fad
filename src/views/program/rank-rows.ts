import { range } from 'd3';
import type { ProgramSource } from '../../programs/custom-program.ts';
import type { ProgramLog } from '../../programs/program-log.ts';
import { counted } from '../../text/phrases.ts';
import type { Playhead } from '../model/playhead.ts';
import type { Recording } from '../model/recording.ts';
import { settledStep } from '../paint/focus.ts';
import { centre, fitted, textWidth, type Box, type Shape } from '../paint/scene.ts';
import { textShape } from '../paint/shapes.ts';
import type { Theme } from '../paint/theme.ts';
import {
  arraysKey,
  arraySuffix,
  foldViews,
  glimpse,
  isInUse,
  originColour,
  shortValue,
  splitStretches,
  stretchCaption,
  type ShownArray,
} from './arrays.ts';
import { siteFile, statementAt } from './files.ts';
import { MOST_CALLS, rankActivity, rankHistory, ranksOnPage, type Activity } from './rank-state.ts';

/* A program's ranks as shapes, for a figure. The page shows the same as text that can be selected. */

const SIZE = 13;
const SMALL = 11;
const LINE = 18;
const CELL = { height: 24, least: 28, pitch: 42 };
const MARGIN = 16;
const NAMES_WIDTH = 190;
const MOST_OUTPUT_LINES = 12;

export interface ProgramFrame {
  program: ProgramSource;
  recording: Recording;
  log: ProgramLog | undefined;
  playhead: Playhead;
  /** Chooses the page of a program with many ranks. */
  selected: number | undefined;
  theme: Theme;
  width: number;
}

/** Shapes, and where the next may start below them. */
interface Block {
  shapes: Shape[];
  bottom: number;
}

function nameBlock(
  { recording, theme }: ProgramFrame,
  rank: number,
  { kind, text }: Activity,
  top: number,
): Block {
  const name = `Rank ${rank}`;
  const { fill, ink } = originColour(rank, recording.trace.ranks);
  const box = { x: MARGIN, y: top, width: textWidth(name, SIZE) + 14, height: CELL.height };
  const colour = kind === 'stopped' ? theme.danger : kind === 'busy' ? theme.text : theme.muted;
  const lines = text.split('\n');
  return {
    shapes: [
      { kind: 'rect', ...box, radius: 6, fill },
      textShape(centre(box), name, SIZE, ink, 'middle', 650),
      ...lines.map((line, row) =>
        textShape(
          { x: MARGIN, y: top + CELL.height + (row + 0.7) * LINE },
          fitted([line], SMALL, NAMES_WIDTH - MARGIN),
          SMALL,
          colour,
        ),
      ),
    ],
    bottom: top + CELL.height + lines.length * LINE + 2,
  };
}

function callsBlock({ program, theme, width }: ProgramFrame, { kind, sites }: Activity, top: number): Block {
  const calls = sites.slice(0, MOST_CALLS);
  const fill = kind === 'stopped' ? theme.danger : kind === 'busy' ? theme.path.latency : theme.line;
  const shapes = calls.flatMap((site, row): Shape[] => {
    const box = {
      x: NAMES_WIDTH,
      y: top + row * (CELL.height + 4),
      width: width - NAMES_WIDTH - MARGIN,
      height: CELL.height,
    };
    const text = `${siteFile(site) ?? ''} line ${site.line}: ${statementAt(program, site)}`.trim();
    return [
      { kind: 'rect', ...box, radius: 4, fill, alpha: 0.18 },
      textShape({ x: box.x + 8, y: centre(box).y }, fitted([text], SIZE, box.width - 32), SIZE, theme.text),
    ];
  });
  return { shapes, bottom: top + calls.length * (CELL.height + 4) };
}

/** The cells run on after the array's name, and wrap. */
function arrayBlock(
  { recording, theme, width }: ProgramFrame,
  rank: number,
  array: ShownArray,
  isLit: boolean,
  top: number,
): Block {
  const name = fitted([`${array.type} ${array.name}${arraySuffix(array)}`], SIZE, (width - NAMES_WIDTH) / 2);
  const left = NAMES_WIDTH + textWidth(name, SIZE) + 6;
  const shapes: Shape[] = [
    textShape({ x: NAMES_WIDTH, y: top + CELL.height / 2 }, name, SIZE, theme.text, 'start', 600),
  ];
  const next = { x: left, y: top };
  const makeRoom = (needed: number): void => {
    if (next.x > left && next.x + needed > width - MARGIN)
      Object.assign(next, { x: left, y: next.y + CELL.pitch });
  };
  const cellWidth = (text: string): number => Math.max(CELL.least, textWidth(text, SIZE) + 10);
  const place = (text: string): Box => {
    makeRoom(cellWidth(text));
    const box = { ...next, width: cellWidth(text), height: CELL.height };
    next.x += box.width + 2;
    return box;
  };
  const markGap = (): number => shapes.push(textShape(centre(place('…')), '…', SIZE, theme.muted, 'middle'));

  const shown = glimpse(array.cells);
  let hasCaption = false;
  for (const stretch of splitStretches(shown)) {
    if (stretch.followsGap) markGap();
    const caption = stretchCaption(array, stretch, rank);
    makeRoom(Math.max(textWidth(caption, SMALL), cellWidth(shortValue(stretch.cells[0].value))));
    const start = { ...next };
    shapes.push(textShape({ x: start.x, y: start.y + CELL.height + 8 }, caption, SMALL, theme.muted));
    hasCaption ||= caption !== '';
    for (const { value, origin, isTouched } of stretch.cells) {
      const box = place(shortValue(value));
      const { fill, ink } = originColour(origin, recording.trace.ranks);
      shapes.push(
        {
          kind: 'rect',
          ...box,
          radius: 4,
          fill,
          ...(isLit && isTouched && { stroke: theme.text, strokeWidth: 2 }),
        },
        textShape(centre(box), shortValue(value), SIZE, ink, 'middle'),
      );
    }
    next.x = 4 + (next.y > start.y ? next.x : Math.max(next.x, start.x + textWidth(caption, SMALL)));
  }
  if ((shown.at(-1)?.index ?? 0) < (array.length ?? 0) - 1) markGap();
  return { shapes, bottom: next.y + (hasCaption ? CELL.pitch : CELL.height + 4) };
}

function rankBlock(frame: ProgramFrame, rank: number, top: number): Block {
  const { recording, log, playhead, theme, width } = frame;
  const activity = rankActivity(recording, recording.problems, rank, playhead);
  const { lines = [], views = [] } = log ? rankHistory(recording, log, rank, settledStep(playhead)) : {};
  const name = nameBlock(frame, rank, activity, top + 8);
  let { shapes, bottom } = callsBlock(frame, activity, top + 8);
  for (const array of foldViews(log?.arrays ?? [], views)) {
    const block = arrayBlock(frame, rank, array, isInUse(array, activity.sites), bottom);
    [shapes, bottom] = [[...shapes, ...block.shapes], block.bottom];
  }
  const print = (text: string, fill: string): void => {
    shapes.push(
      textShape(
        { x: NAMES_WIDTH, y: bottom + LINE / 2 },
        fitted([text], SIZE, width - NAMES_WIDTH - 2 * MARGIN),
        SIZE,
        fill,
      ),
    );
    bottom += LINE;
  };
  if (lines.length > MOST_OUTPUT_LINES)
    print(`${counted(lines.length - MOST_OUTPUT_LINES, 'earlier line')}…`, theme.muted);
  for (const { text, isError } of lines.slice(-MOST_OUTPUT_LINES))
    print(`› ${text}`, isError ? theme.danger : theme.text);
  const rule: Shape = { kind: 'path', d: `M${MARGIN},${top + 0.5}H${width - MARGIN}`, stroke: theme.faint };
  return { shapes: [rule, ...name.shapes, ...shapes], bottom: Math.max(name.bottom, bottom) + 4 };
}

/** A row a rank: the call that it is in, its arrays, and what it has printed. */
export function layOutRanks(frame: ProgramFrame): { shapes: Shape[]; height: number } {
  const shapes: Shape[] = [];
  let height = 0;
  for (const rank of range(...ranksOnPage(frame.recording.trace.ranks, frame.selected))) {
    const block = rankBlock(frame, rank, height);
    shapes.push(...block.shapes);
    height = block.bottom;
  }
  const key = arraysKey(frame.log);
  if (!key) return { shapes, height };
  shapes.push(
    textShape(
      { x: MARGIN, y: height + LINE / 2 },
      fitted([key], SMALL, frame.width - 2 * MARGIN),
      SMALL,
      frame.theme.muted,
    ),
  );
  return { shapes, height: height + LINE + 8 };
}
