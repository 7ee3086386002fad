import { COLLECTIVES } from '../../collectives/index.ts';
import type { ProgramLog } from '../../programs/program-log.ts';
import type { Clock, Display } from '../../scenario/links/display.ts';
import { shownWorkload, type Choice, type FullScenario } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { counted, grouped } from '../../text/phrases.ts';
import { formatSeconds } from '../../text/units.ts';
import { clamp } from '../model/clamp.ts';
import { firstPosition, lastPosition, secondsAt, type Playhead } from '../model/playhead.ts';
import type { Recording } from '../model/recording.ts';
import { buildTrack, type Track } from '../model/track.ts';
import { isMagnifying, rankWindow } from '../model/window.ts';
import { selectionWithin } from '../paint/focus.ts';
import type { Frame } from '../paint/scene.ts';
import { seriesColour, type Theme } from '../paint/theme.ts';
import { buildScene } from '../scenes.ts';
import { describeStep, stepTitle } from '../words/narration.ts';
import {
  HEADING_HEIGHT,
  headingPanel,
  line,
  MARGIN,
  toPanel,
  type Figure,
  type Panel,
  type Size,
} from './figure.ts';
import { FINDINGS_HEIGHT, findingsPanel } from './findings.ts';

/** The most steps of a storyboard, as one figure or on paper. */
const MOST_STORY_STEPS = 256;
export const LABEL_HEIGHT = 44;
const MOST_COLUMNS = 4;
export const UNFINISHED = ' (did not finish)';

export interface TitledRun {
  title: string;
  choice: Choice;
  recording: Recording;
  log?: ProgramLog | undefined;
}

/** Finished runs of one scenario, and how to draw them. */
export interface FigureSource {
  scenario: FullScenario;
  runs: TitledRun[];
  display: Omit<Display, 'step' | 'time'>;
  clock: Clock;
  theme: Theme;
  size?: Partial<Size>;
}

export function trackFor({ runs }: Pick<FigureSource, 'runs'>, clock: Clock): Track {
  const track = buildTrack(
    runs.map(({ recording }) => recording),
    clock,
  );
  if (!track) throw new ScenarioError('There is no run to draw. Choose an algorithm that applies.');
  return track;
}

/** Such as "Allgatherv on 7 ranks: Bruck". Several algorithms go unnamed. */
export function headline(scenario: FullScenario, titles: readonly string[]): string {
  const call = `${COLLECTIVES[shownWorkload(scenario)].title} on ${counted(scenario.ranks, 'rank')}`;
  return titles.length === 1 ? `${call}: ${titles[0]}` : call;
}

/** A slide's shape, larger where there is more to show. */
export function figureSize({ scenario, runs, size }: FigureSource): Size {
  const width = size?.width ?? (scenario.ranks > 16 || runs.length > 1 ? 1280 : 960);
  const rows = Math.ceil(runs.length / MOST_COLUMNS);
  return { width, height: size?.height ?? Math.max(360, Math.round((width * 9) / 16)) * rows };
}

export function buildFrame(
  { scenario, display, theme }: FigureSource,
  recording: Recording,
  playhead: Playhead,
  size: Size,
): Frame {
  const { op, network, ranks } = scenario;
  const shown = selectionWithin(display, ranks);
  return { recording, op, network, playhead, display: shown, hover: undefined, theme, ...size, scrollTop: 0 };
}

export function assembleFigure(subject: FigureSource, size: Size, panels: Panel[]): Figure {
  const { scenario, runs, display, theme } = subject;
  const title = headline(
    scenario,
    runs.map((run) => run.title),
  );
  const { first, count } = rankWindow(scenario.ranks, display.zoom);
  const isPart = count < scenario.ranks && !isMagnifying(display.view, scenario.ranks);
  const note = isPart ? `Showing ranks ${grouped(first)}–${grouped(first + count - 1)}` : '';
  return {
    ...size,
    title,
    background: theme.surface,
    panels: [headingPanel(title, note, size.width, theme), ...panels],
  };
}

/** A picture must not make a faulty run look correct. */
function verdictSuffix({ verdict }: Recording): string {
  if (!verdict) return UNFINISHED;
  return verdict === 'correct' ? '' : ` (verdict: ${verdict})`;
}

function runLabels(
  { runs, display, theme }: FigureSource,
  index: number,
  playhead: Playhead,
): [string, string, string] {
  const { title, recording } = runs[index];
  const step = stepTitle(recording, playhead.step);
  if (runs.length === 1) {
    const sentence =
      playhead.step > firstPosition(recording) ? describeStep(recording, playhead.step, display.channel) : '';
    return [step + verdictSuffix(recording), sentence, theme.text];
  }
  const isDone = playhead.step === lastPosition(recording) && playhead.progress === 1;
  const status =
    isDone && recording.verdict === 'correct'
      ? `Done at ${formatSeconds(recording.timing?.seconds ?? 0)}`
      : `${step} · ${formatSeconds(secondsAt(recording, playhead) ?? 0)}`;
  return [title + verdictSuffix(recording), status, seriesColour(theme, index)];
}

/** The runs side by side at a position of the clock. A storyboard has no one moment, so it gives way to the buffers. */
export function momentFigure(given: FigureSource, position: number): Figure {
  const { runs, theme, display } = given;
  const subject: FigureSource =
    display.view === 'storyboard' ? { ...given, display: { ...display, view: 'buffers' } } : given;
  const track = trackFor(subject, subject.clock);
  const span = runs.length > 1 ? trackFor(subject, 'time').last : undefined;
  const size = figureSize(subject);
  const columns = Math.min(MOST_COLUMNS, runs.length);
  const width = Math.floor(size.width / columns);
  const pitch = Math.floor((size.height - HEADING_HEIGHT) / Math.ceil(runs.length / columns));
  const panels = runs.flatMap(({ recording }, index) => {
    const [x, y] = [(index % columns) * width, HEADING_HEIGHT + Math.floor(index / columns) * pitch];
    const playhead = track.playhead(recording, position);
    const [name, detail, colour] = runLabels(subject, index, playhead);
    const isFaulty = recording.problems.length > 0;
    const inner = { width, height: Math.max(1, pitch - LABEL_HEIGHT - (isFaulty ? FINDINGS_HEIGHT : 0)) };
    const { layers } = buildScene({ ...buildFrame(subject, recording, playhead, inner), span });
    return [
      toPanel({ x, y, width, height: LABEL_HEIGHT }, [
        line({ x: MARGIN, y: 10 }, name, width - MARGIN, 14, colour, 650),
        line({ x: MARGIN, y: 30 }, detail, width - MARGIN, 13, theme.muted),
      ]),
      { x, y: y + LABEL_HEIGHT, ...inner, layers },
      ...(isFaulty
        ? [findingsPanel(recording, { x, y: y + LABEL_HEIGHT + inner.height, width }, theme)]
        : []),
    ];
  });
  return assembleFigure(subject, size, panels);
}

export function requireStorySteps(steps: number, isExact = true): void {
  if (steps > MOST_STORY_STEPS)
    throw new ScenarioError(
      `A storyboard holds up to ${MOST_STORY_STEPS} steps, and this run has ${isExact ? '' : 'at least '}${grouped(steps)}. Use fewer ranks or larger segments.`,
    );
}

/** The positions at which a step is done, and the start. */
export function storyPositions(subject: Pick<FigureSource, 'runs'>): number[] {
  const { first, last } = trackFor(subject, 'steps');
  requireStorySteps(last + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function storyPanel(subject: FigureSource, run: TitledRun, y: number, width: number): Panel {
  const stills = storyPositions({ runs: [run] }).length;
  const across = clamp(Math.floor(width / clamp(subject.scenario.ranks * 24, 280, 600)), 1, MOST_COLUMNS);
  // Between two steps, so that neither is marked as the current one.
  const playhead = { step: firstPosition(run.recording) + 0.5, progress: 1 };
  let height = Math.ceil(stills / across) * Math.round(width / across);
  for (;;) {
    const { layers, scroll } = buildScene(buildFrame(subject, run.recording, playhead, { width, height }));
    const needed = Math.ceil(scroll?.height ?? height);
    // The view rounds the places of its stills.
    if (needed <= height + 1) return { x: 0, y, width, height: needed, layers };
    height = needed;
  }
}

/** Every step of every run, as tall as that takes. */
export function storyboardFigure(given: FigureSource): Figure {
  const subject: FigureSource = { ...given, display: { ...given.display, view: 'storyboard' } };
  const { runs, theme } = subject;
  const { width } = figureSize(subject);
  const panels: Panel[] = [];
  let height = HEADING_HEIGHT;
  for (const [index, run] of runs.entries()) {
    const name = ((runs.length > 1 ? run.title : '') + verdictSuffix(run.recording)).trim();
    if (name) {
      const colour = seriesColour(theme, index);
      const shape = line({ x: MARGIN, y: 14 }, name, width - MARGIN, 14, colour, 650);
      panels.push(toPanel({ x: 0, y: height, width, height: 24 }, [shape]));
      height += 24;
    }
    const panel = storyPanel(subject, run, height, width);
    panels.push(panel);
    height += panel.height;
    if (run.recording.problems.length > 0) {
      panels.push(findingsPanel(run.recording, { x: 0, y: height, width }, theme));
      height += FINDINGS_HEIGHT;
    }
  }
  return assembleFigure(subject, { width, height }, panels);
}
