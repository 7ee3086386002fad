import { create } from 'zustand';
import { measures, overlayPoints, type Explanation } from '../../analysis/fitting/prediction.ts';
import type { Entrant } from '../../analysis/ranking.ts';
import type { SweepPlan } from '../../analysis/sweep/plan.ts';
import type { SweepPoint } from '../../analysis/sweep/sweep.ts';
import { LIBRARY_PREFIXES } from '../../libraries/registry.ts';
import { MOST_PANES } from '../../scenario/links/display.ts';
import { RULES } from '../../scenario/rules.ts';
import type { Failure, SurveyProgress, SurveyRequest } from '../../worker/protocol.ts';
import { useStore, type State } from '../shell/store.ts';
import { areRunsOver } from '../runs/runs.ts';
import { JobRunner } from '../runs/workers.ts';

/** The many runs behind Compare's chart, as far as they have come. */
export interface Survey {
  kind?: SurveyRequest['kind'];
  status: 'running' | 'done' | 'cancelled';
  error?: string;
  plan?: SweepPlan;
  points: SweepPoint[];
  entrants: Entrant[];
  total: number;
  /** Of the measurements that the size chart shows. */
  explanations: Explanation[];
}

const EMPTY: Omit<Survey, 'explanations'> = { status: 'done', points: [], entrants: [], total: 0 };
/** Lets the panes' own runs go first, and typing finish. */
const DELAY_MS = 120;

export const useSurvey = create<Survey>(() => ({ ...EMPTY, explanations: [] }));
const runner = new JobRunner();
let surveyed = '';
let timer: number | undefined;

/** The selector whose picks are mapped. A rules file counts only while the scenario has one. */
export function mappedSelector({ scenario, display: { selector } }: State): string | undefined {
  return selector === RULES && !scenario.algorithms.some(({ id }) => id === RULES) ? undefined : selector;
}

function buildRequest(state: State): SurveyRequest | undefined {
  const { scenario: whole, display } = state;
  const { chart = 'size', variants, measured = [] } = display;
  const selector = mappedSelector(state);
  const scenario = { ...whole, algorithms: whole.algorithms.slice(0, MOST_PANES) };
  if (chart === 'none') return undefined;
  if (chart === 'all') return { kind: 'rank', scenario, libraries: variants ? LIBRARY_PREFIXES : [] };
  if (chart === 'library' && !selector) return { kind: 'sweep', sweep: { kind: 'libraries', scenario } };
  const kind = chart === 'size' && scenario.collective === 'barrier' ? 'ranks' : chart;
  // Like with like: the measured sizes, and the measurement's meaning of time.
  const overlaid =
    chart === 'size' || scenario.collective === 'barrier'
      ? measured.filter((measurement) => measures(measurement, scenario))
      : [];
  const sizes =
    kind === 'size' && overlaid.length > 0
      ? overlaid.flatMap(overlayPoints).map(({ bytes }) => Math.ceil(bytes))
      : undefined;
  return {
    kind: 'sweep',
    sweep: {
      kind,
      scenario,
      sizes,
      time: overlaid.at(-1)?.time,
      selector: kind === 'library' ? selector : undefined,
    },
  };
}

/** A sweep over sizes alone does not depend on the scenario's own count. */
function requestKey(request: SurveyRequest | undefined): string {
  const bySize = request?.kind === 'sweep' && ['size', 'libraries'].includes(request.sweep.kind);
  return JSON.stringify(request ?? '', (key, value: unknown) =>
    bySize && key === 'count' ? undefined : value,
  );
}

function onProgress(progress: SurveyProgress): void {
  useSurvey.setState(({ points, entrants }) =>
    'total' in progress
      ? progress
      : { points: [...points, ...progress.points], entrants: [...entrants, ...progress.entrants] },
  );
}

function onDone(): void {
  // An idle worker collects no garbage.
  runner.dispose();
  useSurvey.setState({ status: 'done' });
}

const onError = ({ message }: Failure): void => useSurvey.setState({ status: 'done', error: message });

/** A survey's runs may be as large as the panes', and the memory does not suffice for all their workers at once. */
function startInTurn(request: SurveyRequest): void {
  if (!areRunsOver(useStore.getState())) timer = window.setTimeout(() => startInTurn(request), DELAY_MS);
  else runner.start('survey', request, { onProgress, onDone, onError });
}

export function setExplanations(explanations: Explanation[]): void {
  useSurvey.setState({ explanations });
}

export function cancelSurvey(): void {
  clearTimeout(timer);
  runner.cancel();
  useSurvey.setState(({ status }) => ({ status: status === 'running' ? 'cancelled' : status }));
}

export function startSurvey(): void {
  cancelSurvey();
  const request = buildRequest(useStore.getState());
  surveyed = requestKey(request);
  useSurvey.setState(
    ({ explanations }) => ({
      ...EMPTY,
      explanations,
      kind: request?.kind,
      status: request ? 'running' : 'done',
    }),
    true,
  );
  if (request) timer = window.setTimeout(() => startInTurn(request), DELAY_MS);
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Whether the scenario is now a point of the chart. A cell of a map may add its winners to the panes. */
function isOnChart({ scenario }: State, previous: State): boolean {
  const { plan, points } = useSurvey.getState();
  const mapped = plan?.kind === 'winner' || plan?.kind === 'library' ? plan.series : [];
  const addsMapped =
    previous.scenario.algorithms.every((choice, pane) => isSame(choice, scenario.algorithms[pane])) &&
    scenario.algorithms.every((choice) => mapped.some((series) => isSame(series.choice, choice)));
  return points.some(({ scenario: point }) =>
    isSame(addsMapped ? { ...point, algorithms: scenario.algorithms } : point, scenario),
  );
}

/** Keeps the survey in step with the scenario, until the function that it returns is called. */
export function followScenario(): () => void {
  startSurvey();
  const unsubscribe = useStore.subscribe((state, previous) => {
    if (state.scenario === previous.scenario && state.display === previous.display) return;
    const key = requestKey(buildRequest(state));
    if (key === surveyed) return;
    // Going to one of the chart's own points leaves the chart as it is.
    const isOwn =
      key === requestKey(buildRequest({ ...previous, scenario: state.scenario })) &&
      isOnChart(state, previous);
    if (isOwn) surveyed = key;
    else startSurvey();
  });
  return () => {
    unsubscribe();
    cancelSurvey();
    runner.dispose();
  };
}
