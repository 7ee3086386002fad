import { withRivals } from '../../scenario/edits.ts';
import { MOST_PANES, START, type Mode } from '../../scenario/links/display.ts';
import { encodeLink } from '../../scenario/links/link.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { paneLimits } from '../../simulation/page-limits.ts';
import { scenarioRefusal } from '../../simulation/scenario-refusal.ts';
import { ScenarioError } from '../../text/errors.ts';
import {
  afterChange,
  afterReplacing,
  afterTyping,
  afterVisiting,
  changedFrame,
  withoutText,
  type Edit,
  type Field,
  type Form,
} from './form/form.ts';
import { describeLosses, type ChangeSource } from './form/losses.ts';
import { resultOrRefusal, type ScenarioCheck } from './form/settings.ts';
import { isInSameEntry } from '../shell/address.ts';
import { isAtEnd } from '../playback/playback.ts';
import { trackIn } from '../runs/runs.ts';
import { currentForm, useStore, type Notice, type State } from '../shell/store.ts';

type DisplayChange = Partial<State['display']>;

let advice: typeof import('../../simulation/advice.ts') | undefined;

/** Advice on what would fit needs every algorithm. Until they are here, a refusal gives general advice. */
export async function loadAdvice(): Promise<void> {
  advice = await import('../../simulation/advice.ts');
}

/** Refuses what is past a limit, or fits no link. */
function checkWith(change: DisplayChange): ScenarioCheck {
  return (scenario) => {
    const refusal = advice
      ? advice.advisedScenarioRefusal(scenario, paneLimits(1, scenario))
      : scenarioRefusal(scenario);
    if (refusal?.kind === 'limit') throw new ScenarioError(refusal.message);
    encodeLink(scenario, { ...useStore.getState().display, ...change });
  };
}

const isEqual = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** Shows a form's scenario, with as much of the selection and the position as still applies. */
function show(form: Form, change: DisplayChange, more: Partial<Pick<State, 'notice' | 'draft'>>): void {
  const state = useStore.getState();
  const { rank, cell, mode, pane } = { ...state.display, ...change };
  const rivalled = mode === 'compare' ? withRivals(form.scenario) : form.scenario;
  const scenario = isEqual(rivalled, state.scenario) ? state.scenario : rivalled;
  const shown = pane < Math.min(MOST_PANES, scenario.algorithms.length) ? pane : 0;
  const isNewStory =
    scenario.collective !== state.scenario.collective ||
    (mode !== 'compare' && scenario.algorithms[shown].id !== state.scenario.algorithms[shown]?.id);
  const track = trackIn(state);
  const atEnd = track && track.last > track.first && isAtEnd(state) && !state.playing;
  useStore.setState({
    ...more,
    scenario,
    form: form.scenario === scenario ? form : { ...form, scenario },
    display: {
      ...state.display,
      ...(isNewStory && { input: undefined, scratch: undefined, bug: undefined }),
      ...(scenario.ranks !== state.scenario.ranks && { zoom: undefined }),
      ...(scenario.inputs && !state.scenario.inputs && { numbers: true }),
      ...change,
      pane: shown,
      rank: rank !== undefined && rank < scenario.ranks ? rank : undefined,
      cell: !isNewStory && cell && cell.rank < scenario.ranks ? cell : undefined,
    },
    position: isNewStory ? START : atEnd ? Infinity : (state.destination ?? state.position),
    destination: undefined,
    hover: undefined,
    badLink: undefined,
  });
}

function noticeFor(base: State, form: Form, cause: ChangeSource, change: DisplayChange): Notice | undefined {
  const frame = cause === 'field' ? changedFrame(base.scenario, form.scenario) : undefined;
  const { mode, pane, measured } = base.display;
  const before =
    frame && frame === base.notice?.frame
      ? base.notice.before
      : {
          form: currentForm(base),
          draft: base.draft,
          display: { pane, ...(change.mode && { mode }), ...('measured' in change && { measured }) },
        };
  const text = describeLosses(before.form, form, cause);
  return text === undefined ? undefined : { text, before, frame };
}

/** Shows a whole scenario as it is given. */
export function adopt(given: FullScenario, change: DisplayChange = {}): void {
  const state = useStore.getState();
  const scenario = (change.mode ?? state.display.mode) === 'compare' ? withRivals(given) : given;
  if (isEqual(scenario, state.scenario)) {
    if (Object.keys(change).length > 0) show(currentForm(state), change, {});
    return;
  }
  const form = afterReplacing(currentForm(state), scenario, checkWith(change));
  // What only completes the last edit leaves its notice up.
  const notice = noticeFor(state, form, 'whole', change) ?? (isInSameEntry() ? state.notice : undefined);
  show(form, change, { notice });
}

export function setMode(mode: Mode, pane = useStore.getState().display.pane): void {
  adopt(useStore.getState().scenario, {
    mode,
    pane,
    predict: undefined,
    lesson: undefined,
    page: undefined,
    seed: undefined,
    assignment: undefined,
    student: undefined,
  });
}

function refusalIn(action: () => void): string | undefined {
  return resultOrRefusal(action)?.message;
}

/** Shows just what an edit makes of `base`. If that cannot be, nothing changes and the reason is returned. */
export function applyEdit(
  edit: Edit,
  base = useStore.getState().scenario,
  change: DisplayChange = {},
): string | undefined {
  return refusalIn(() => {
    const scenario = edit(base);
    checkWith(change)(scenario);
    adopt(scenario, change);
  });
}

function advance(cause: ChangeSource, step: (form: Form, check: ScenarioCheck) => Form): string | undefined {
  const state = useStore.getState();
  return refusalIn(() => {
    const form = step(currentForm(state), checkWith({}));
    if (!isEqual(form.scenario, state.scenario) || !isEqual(form.refused, state.form.refused))
      show(form, {}, { notice: noticeFor(state, form, cause, {}) });
  });
}

/**
 * Changes one thing, as a menu or a button does. What then has no place is set aside, and comes back when it has.
 * `replaced` names the field whose refused text this change stands in for.
 */
export function applyChange(edit: Edit, replaced = ''): string | undefined {
  return advance('field', (form, check) => afterChange(withoutText(form, replaced), edit, check));
}

export function visitPoint(point: FullScenario): void {
  advance('chart', (form, check) => afterVisiting(form, point, check));
}

/** Applies a field's text to `base`, the state in which typing began. */
export function applyText(base: State, field: Field, text: string): void {
  const form = afterTyping(currentForm(base), field, text, checkWith({}));
  const { rank, cell, zoom, numbers } = base.display;
  const isUnmoved = form.scenario.ranks === base.scenario.ranks;
  const kept = { rank, cell, ...(isUnmoved && { zoom }), ...(!form.scenario.inputs && { numbers }) };
  show(form, kept, { notice: noticeFor(base, form, 'field', {}) });
}

export function discardText(name: string): void {
  useStore.setState((state) => ({ form: withoutText(currentForm(state), name) }));
}

/** Changes what a link holds besides the scenario, and offers to undo that. */
export function changeWithUndo(change: DisplayChange, text: string): void {
  const state = useStore.getState();
  const form = currentForm(state);
  const display = Object.fromEntries(
    Object.keys(change).map((key) => [key, Reflect.get(state.display, key)]),
  );
  show(form, change, { notice: { text, before: { form, draft: state.draft, display } } });
}

export function undoNotice(): void {
  const before = useStore.getState().notice?.before;
  if (before) show(before.form, before.display, { notice: undefined, draft: before.draft });
}
