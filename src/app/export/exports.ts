import { zipSync } from 'fflate';
import { ranked } from '../../analysis/ranking.ts';
import { asciiFigures, requireAsciiSize } from '../../formats/ascii.ts';
import { goalSchedule } from '../../formats/goal.ts';
import { resultsCsv } from '../../formats/results-table.ts';
import { toSvg } from '../../formats/svg.ts';
import { sweepCsv } from '../../formats/sweep-table.ts';
import { traceEventLines } from '../../formats/trace-events.ts';
import type { Asked } from '../../scenario/links/display.ts';
import { VERSION } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { formatSeconds } from '../../text/units.ts';
import { rankingFigure, sweepFigure } from '../../views/figures/charts.ts';
import type { Figure } from '../../views/figures/figure.ts';
import { questionFigure } from '../../views/figures/question.ts';
import {
  momentFigure,
  storyboardFigure,
  storyPositions,
  trackFor,
  type FigureSource,
} from '../../views/figures/runs.ts';
import { viewFigure } from '../../views/figures/view.ts';
import { THEMES } from '../../views/paint/theme.ts';
import { useSurvey } from '../compare/survey.ts';
import { speedIn, STEP_MS } from '../playback/playback.ts';
import { questionIn } from '../predict/question.ts';
import { shownRuns, showsArrays } from '../runs/runs.ts';
import type { State } from '../shell/store.ts';
import { useTheme } from '../theme/theme.ts';
import { encodeGif, type Film } from './gif.ts';
import type { Download, Report } from './job.ts';
import { printPages } from './printing.ts';
import { toPng } from './raster.ts';
import { fileName, shownScenario, runsOnScreen, paneTitles } from './shown-runs.ts';

type Make = (state: State, report: Report) => Promise<Download | undefined>;

/** A row of the menu: one thing, in each of its formats. */
export interface ExportRow {
  label: string;
  hint: string;
  /** What must be there, and finished, before it can be made. */
  needs?: 'runs' | 'film' | 'buffers' | 'messages' | 'results' | 'chart' | 'question' | 'answer';
  formats: Record<string, Make>;
}

function textFile(state: State, ending: string, type: string, lines: Iterable<string>): Download {
  const parts = Array.from(lines, (text) => `${text}\n`);
  return { name: fileName(state, ending), blob: new Blob(parts, { type }) };
}

function pictures(name: (state: State) => string, draw: (state: State) => Figure): Record<string, Make> {
  return {
    SVG: async (state) => textFile(state, `-${name(state)}.svg`, 'image/svg+xml', [toSvg(draw(state))]),
    PNG: async (state) => ({ name: fileName(state, `-${name(state)}.png`), blob: await toPng(draw(state)) }),
  };
}

/** Such as buffers-step-2, so that the pictures of two moments do not share a name. */
function viewName(state: State): string {
  const { display, clock } = state;
  const view = showsArrays(state) ? 'arrays' : display.view;
  if (view === 'storyboard') return view;
  const position = trackFor(runsOnScreen(state), clock).clamp(state.destination ?? state.position);
  if (clock === 'time') return `${view}-at-${formatSeconds(position).replace(' ', '').replace('µ', 'u')}`;
  if (position <= -1)
    return `${view}-${position === -1 && runsOnScreen(state).runs.some(({ recording }) => recording.hasSetUp) ? 'set-up' : 'start'}`;
  const step = Math.ceil(position) + 0;
  return `${view}-step-${step}${step === position ? '' : `-${Math.round(100 * (1 + position - step))}-percent`}`;
}

function chartName(): string {
  return useSurvey.getState().plan?.kind ?? 'ranking';
}

function chartFigure({ scenario }: State): Figure {
  const { plan, points, entrants, explanations } = useSurvey.getState();
  const theme = THEMES[useTheme.getState().name];
  return plan
    ? sweepFigure({ plan, points, explanations, current: scenario, theme })
    : rankingFigure(scenario, entrants, theme);
}

async function chartTable(state: State): Promise<Download> {
  const { plan, points, entrants } = useSurvey.getState();
  const table = plan ? sweepCsv(plan, points) : resultsCsv(state.scenario, ranked(entrants));
  return textFile(state, `-${chartName()}.csv`, 'text/csv', [table]);
}

async function resultsTable(state: State): Promise<Download> {
  const titles = paneTitles(state);
  const entrants = shownRuns(state).flatMap((run, index) =>
    run?.result ? [{ title: titles[index], result: run.result }] : [],
  );
  return textFile(state, '-results.csv', 'text/csv', [resultsCsv(state.scenario, entrants)]);
}

function prepareFilm(state: State, report: Report): Film {
  return { subject: runsOnScreen(state), stepMs: STEP_MS / speedIn(state), report };
}

async function video(state: State, report: Report): Promise<Download> {
  const { encodeVideo } = await import('./video.ts');
  const { blob, extension } = await encodeVideo(prepareFilm(state, report));
  return { name: fileName(state, extension), blob };
}

async function ascii(state: State, report: Report): Promise<Download> {
  requireAsciiSize(state.scenario.ranks);
  const { runs, display } = runsOnScreen(state);
  const total = runs.reduce((sum, { recording }) => sum + recording.trace.steps + 2, 0);
  const parts: string[] = [];
  for (const { title, recording } of runs) {
    if (runs.length > 1) parts.push(`== ${title} ==\n`);
    for (const figure of asciiFigures(recording, display)) await report(parts.push(`${figure}\n`) / total);
  }
  return textFile(state, '.txt', 'text/plain', parts);
}

/** A schedule holds one run, so several come as an archive. */
async function goal(state: State): Promise<Download> {
  const { scenario, runs } = runsOnScreen(state);
  const files = runs.map(({ recording }) =>
    textFile(state, '.goal', 'text/plain', goalSchedule(scenario, recording.trace)),
  );
  if (files.length === 1) return files[0];
  const entries: Record<string, Uint8Array> = {};
  for (const [index, { blob }] of files.entries())
    entries[`${index + 1}-${runs[index].title.toLowerCase().replaceAll(/\W+/g, '-')}.goal`] = new Uint8Array(
      await blob.arrayBuffer(),
    );
  return {
    name: fileName(state, '-goal.zip'),
    blob: new Blob([zipSync(entries).slice()], { type: 'application/zip' }),
  };
}

function onPaper(state: State): FigureSource {
  return { ...runsOnScreen(state), clock: 'steps', theme: THEMES.light };
}

function requireQuestion(state: State): Asked {
  const asked = questionIn(state);
  if (!asked) throw new ScenarioError('There is no question to export. Choose a run that sends messages.');
  return asked;
}

/** A question's file and its answer's, drawn by `draw`. */
function quizFormats(
  name: string,
  draw: (subject: FigureSource, asked: Asked) => Figure,
): Record<string, Make> {
  return {
    ...pictures(
      (state) => {
        const { rank, step } = requireQuestion(state);
        return `step-${step}-rank-${rank}-${name}`;
      },
      (state) => draw(runsOnScreen(state), requireQuestion(state)),
    ),
    Print: (state, report) =>
      printPages([requireQuestion(state)], (asked) => draw(onPaper(state), asked), report),
  };
}

/** All that a quiz offers. The other files hold the whole run, or lead to it. */
export const QUIZ_OFFERS: ExportRow[] = [
  {
    label: 'The question',
    hint: 'Without its answer',
    needs: 'question',
    formats: quizFormats('question', questionFigure),
  },
  {
    label: 'The answer',
    hint: 'The step, once it is done',
    needs: 'answer',
    formats: quizFormats('answer', (subject, { step }) => momentFigure(subject, step)),
  },
];

export const OFFERS: ExportRow[] = [
  {
    label: 'This view',
    hint: 'As it stands now',
    needs: 'runs',
    formats: pictures(viewName, (state) =>
      viewFigure(runsOnScreen(state), state.destination ?? state.position),
    ),
  },
  {
    label: 'Storyboard',
    hint: 'One figure, or a step a page',
    needs: 'buffers',
    formats: {
      ...pictures(
        () => 'storyboard',
        (state) => storyboardFigure(runsOnScreen(state)),
      ),
      Print: (state, report) => {
        const subject = onPaper(state);
        return printPages(storyPositions(subject), (position) => momentFigure(subject, position), report);
      },
    },
  },
  {
    label: 'Animation',
    hint: 'At the chosen speed',
    needs: 'film',
    formats: {
      GIF: async (state, report) => ({
        name: fileName(state, '.gif'),
        blob: await encodeGif(prepareFilm(state, report)),
      }),
      Video: video,
    },
  },
  {
    label: 'Chart',
    hint: 'Or the numbers behind it',
    needs: 'chart',
    formats: { ...pictures(chartName, chartFigure), CSV: chartTable },
  },
  { label: 'Results', hint: 'Time, steps and bytes', needs: 'results', formats: { CSV: resultsTable } },
  { label: 'Buffers', hint: 'Each step as plain text', needs: 'buffers', formats: { ASCII: ascii } },
  {
    label: 'Messages',
    hint: 'For Perfetto or LogGOPSim',
    needs: 'messages',
    formats: {
      Perfetto: async (state) =>
        textFile(
          state,
          '-trace.json',
          'application/json',
          traceEventLines(state.scenario, runsOnScreen(state).runs),
        ),
      GOAL: goal,
    },
  },
  {
    label: 'Scenario',
    hint: 'To open again, or for collex',
    formats: {
      JSON: async (state) =>
        textFile(state, '.json', 'application/json', [
          JSON.stringify({ ...shownScenario(state), version: VERSION }, null, 2),
        ]),
    },
  },
];
