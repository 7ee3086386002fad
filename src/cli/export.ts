import { InvalidArgumentError, Option, type Command } from 'commander';
import { sum } from 'd3-array';
import { choiceTitle } from '../scenario/titles.ts';
import { asciiFigures, requireAsciiSize, requireAsciiSteps } from '../formats/ascii.ts';
import { goalSchedule, requireGoalSize } from '../formats/goal.ts';
import { toSvg } from '../formats/svg.ts';
import { requireTraceSize, traceEventLines } from '../formats/trace-events.ts';
import {
  DEFAULT_DISPLAY,
  readDisplay,
  VIEWS,
  writeDisplay,
  type Display,
} from '../scenario/links/display.ts';
import type { Choice, FullScenario } from '../scenario/scenario.ts';
import { leastMessages, type RunResult } from '../simulation/simulate.ts';
import { hasOwnArrays } from '../scenario/choice.ts';
import { ScenarioError } from '../text/errors.ts';
import { questionFigure } from '../views/figures/question.ts';
import { requireStorySteps, trackFor, type TitledRun } from '../views/figures/runs.ts';
import { viewFigure } from '../views/figures/view.ts';
import { record } from '../views/model/record.ts';
import { THEMES } from '../views/paint/theme.ts';
import { questionAt } from '../views/words/prediction.ts';
import { eachScenario, noteVerdicts, scenarioCommand, type Options } from './scenario-command.ts';
import { complain, print } from './terminal.ts';

const PIXELS = { least: 320, most: 8192 };
const WHOLE_RUN = 'To export the run itself, remove predict=1 from the link.';

function checkPixels(text: string): string {
  if (/^\d+$/.test(text) && Number(text) >= PIXELS.least && Number(text) <= PIXELS.most) return text;
  throw new InvalidArgumentError(`Give a number of pixels from ${PIXELS.least} to ${PIXELS.most}.`);
}

function withExportFlags(command: Command): Command {
  return command
    .addOption(
      new Option(
        '--format <name>',
        'ascii: the buffers at each step; svg: a view; trace: JSON for Perfetto; goal: a schedule for LogGOPSim',
      )
        .choices(['ascii', 'svg', 'trace', 'goal'])
        .makeOptionMandatory(),
    )
    .addOption(new Option('--view <name>', 'of an SVG; by default the link’s, or storyboard').choices(VIEWS))
    .option(
      '--step <number>',
      'of an SVG: the step that is done, start or end; by default the link’s, or end',
    )
    .addOption(new Option('--theme <name>', 'of an SVG').choices(Object.keys(THEMES)).default('light'))
    .option('--width <pixels>', 'of an SVG', checkPixels)
    .option('--height <pixels>', 'of an SVG; a storyboard is as tall as it needs', checkPixels);
}

function displayFromFlags(
  scenario: FullScenario,
  linked: Display | undefined,
  { view, step }: Options,
): Display {
  // Flags may have taken away the rank that the link selects, and writing the display drops such a selection.
  const display: Display = linked
    ? readDisplay(writeDisplay(linked, scenario), scenario)
    : { ...DEFAULT_DISPLAY, view: step ? 'buffers' : 'storyboard', step: Infinity };
  if (typeof view === 'string') display.view = readDisplay({ view }, scenario).view;
  if (typeof step === 'string')
    Object.assign(display, { step: readDisplay({ step }, scenario).step, time: undefined });
  return display;
}

async function recordChoice(
  scenario: FullScenario,
  choice: Choice,
): Promise<{ result: RunResult; run?: TitledRun }> {
  const { result, recording, log } = await record(scenario, choice);
  for (const { message } of result.problems) complain(`${choice.id}: ${result.verdict}: ${message}`);
  return { result, run: recording && { title: choiceTitle(scenario, choice), choice, recording, log } };
}

/** Refuses, before any run, what the algorithms' declared messages show to be too much for a file. */
async function requireFit(scenario: FullScenario, choices: Choice[], kind: unknown): Promise<void> {
  const messages = await Promise.all(choices.map((choice) => leastMessages(scenario, choice)));
  // A rank sends one message a step.
  const steps = Math.ceil(Math.max(...messages) / scenario.ranks);
  if (kind === 'ascii') requireAsciiSteps(steps);
  if (kind === 'storyboard') requireStorySteps(steps, false);
  if (kind === 'goal') requireGoalSize(sum(messages));
  if (kind === 'trace') requireTraceSize(sum(messages));
}

async function printAscii(scenario: FullScenario, display: Display | undefined): Promise<RunResult[]> {
  if (hasOwnArrays(scenario))
    throw new ScenarioError(
      'A program in C has arrays of its own, and no buffers. Use --format svg for them.',
    );
  requireAsciiSize(scenario.ranks);
  const results: RunResult[] = [];
  for (const choice of scenario.algorithms) {
    await requireFit(scenario, [choice], 'ascii');
    const { result, run } = await recordChoice(scenario, choice);
    results.push(result);
    if (scenario.algorithms.length > 1) print(`== ${choice.id} ==\n`);
    for (const figure of run ? asciiFigures(run.recording, display) : []) print(`${figure}\n`);
  }
  return results;
}

function renderDocument(
  scenario: FullScenario,
  runs: TitledRun[],
  display: Display,
  options: Options,
): Iterable<string> {
  if (options.format === 'goal') return goalSchedule(scenario, runs[0].recording.trace);
  if (options.format === 'trace') return traceEventLines(scenario, runs);
  const [width, height] = [options.width, options.height].map((text) => (text ? Number(text) : undefined));
  const theme = options.theme === 'dark' ? THEMES.dark : THEMES.light;
  const clock = display.time === undefined ? 'steps' : 'time';
  const subject = { scenario, runs, display, clock, theme, size: { width, height } } as const;
  const position = display.time ?? display.step;
  if (!display.predict) return [toSvg(viewFigure(subject, position))];
  const [{ recording }] = runs;
  if (runs.length > 1 || recording.trace.steps === 0)
    throw new ScenarioError(`A question is about one run that sends messages. ${WHOLE_RUN}`);
  const asked = questionAt(recording, trackFor(subject, clock).playhead(recording, position), display.rank);
  return [toSvg(questionFigure(subject, asked))];
}

/** Makes the function that prints each scenario of one input. */
function exporter(): (
  scenario: FullScenario,
  linked: Display | undefined,
  options: Options,
) => Promise<RunResult[]> {
  let scenarios = 0;
  return async (scenario, linked, options) => {
    if (linked?.predict && (options.format !== 'svg' || (options.view ?? 'buffers') !== 'buffers'))
      throw new ScenarioError(
        `This link asks a question, and that file would give its answer. Use --format svg, with no --view, for the question. ${WHOLE_RUN}`,
      );
    if (options.format === 'ascii') return printAscii(scenario, linked);
    if (++scenarios > 1)
      throw new ScenarioError(
        `One ${options.format} file holds one scenario. Export the others one at a time.`,
      );
    const display = displayFromFlags(scenario, linked, options);
    // A link in Explore shows one of its algorithms, unless flags replace them.
    const isReplaced = Boolean(options.algorithm ?? options.program ?? options.rules);
    const pane = linked && linked.mode !== 'compare' && !isReplaced ? (linked.pane ?? 0) : undefined;
    const choices = pane === undefined ? scenario.algorithms : [scenario.algorithms[pane]];
    if (options.format === 'goal' && choices.length > 1)
      throw new ScenarioError('A GOAL schedule holds one algorithm. Choose it with --algorithm.');
    await requireFit(
      scenario,
      choices,
      options.format === 'svg' && !display.predict ? display.view : options.format,
    );
    const done = [];
    for (const choice of choices) done.push(await recordChoice(scenario, choice));
    const runs = done.flatMap(({ run }) => run ?? []);
    if (runs.length > 0) for (const part of renderDocument(scenario, runs, display, options)) print(part);
    return done.map(({ result }) => result);
  };
}

export function addExport(program: Command): void {
  const printExport = exporter();
  withExportFlags(scenarioCommand(program, 'export', 'print a figure, a trace or a schedule')).action(
    eachScenario(async ({ scenario, display }, options) =>
      noteVerdicts(await printExport(scenario, display, options)),
    ),
  );
}
