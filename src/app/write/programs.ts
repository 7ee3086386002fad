import type { Algorithm } from '../../algorithms/algorithm.ts';
import type { Parameters } from '../../algorithms/parameters.ts';
import { PROGRAM, type Workload } from '../../collectives/collective.ts';
import { C_PROGRAMS, CPP_PROGRAM } from '../../lessons/c-programs.ts';
import { C_STARTERS } from '../../programs/c/starters.ts';
import { editableCopy } from '../../programs/javascript/copies.ts';
import { STARTERS } from '../../programs/javascript/starters.ts';
import { withCollective } from '../../scenario/edits.ts';
import { MOST_PANES } from '../../scenario/links/display.ts';
import { CUSTOM } from '../../scenario/choice.ts';
import { parseScenario } from '../../scenario/parse.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { inSameEntry } from '../shell/address.ts';
import { adopt } from '../controls/editing.ts';
import { resultOrRefusal } from '../controls/form/settings.ts';
import { seek } from '../playback/playback.ts';
import { setDraft, useStore, type State } from '../shell/store.ts';
import { pickExtras, type Draft, type Extras, type Writing } from './drafts.ts';
import { replaceProgram } from './replacing.ts';
import { showDraft, withText } from './typing.ts';
import { drafts } from './use-drafts.ts';

/** A program of this many characters leaves room in a link, however badly it compresses. */
const SURE_TO_FIT = 10_000;

/** The draft that this tab last had open for each collective. */
const lastOpen = new Map<Workload, string>();
/** Of the program that was last in the editor. */
let lastLanguage: Extras['language'];
useStore.subscribe(({ draft, scenario, display }, previous) => {
  const choice = scenario.algorithms[display.pane];
  if (choice?.id === CUSTOM) lastLanguage = pickExtras(choice).language;
  if (draft && draft !== previous.draft) lastOpen.set(scenario.collective, draft.id);
});

/** The plainest program in a language. */
export function starterSource(collective: Workload, language: Extras['language']): string {
  if (!language) return STARTERS[collective];
  if (collective !== PROGRAM) return C_STARTERS[collective];
  return language === 'c' ? C_PROGRAMS[0].source : CPP_PROGRAM.source;
}

type Program = Pick<Writing, 'source'> & Partial<Writing>;

/** Built-in algorithms stay, to be compared with the program. */
function scenarioWith({ source, collective, standalone, ...rest }: Program): FullScenario {
  const { scenario: given, display } = useStore.getState();
  const scenario = withCollective(given, collective ?? given.collective);
  const extras = pickExtras(rest);
  const others = scenario.algorithms.filter((choice, pane) => choice.id !== CUSTOM || pane !== display.pane);
  const isWhole = scenario.collective === PROGRAM;
  const algorithms = [{ id: CUSTOM, source, ...extras }, ...(isWhole ? [] : others)];
  // C programmers write int.
  const datatype = extras.language && !isWhole && scenario.datatype === 'int64' ? 'int32' : scenario.datatype;
  const count = isWhole && !extras.language ? (scenario.count ?? scenario.ranks) : scenario.count;
  return parseScenario({ ...scenario, algorithms, standalone, datatype, count });
}

/** Shows a scenario whose first algorithm is a program that belongs to no draft. */
export function openScenario(scenario: FullScenario, change?: Partial<State['display']>): void {
  adopt(scenario, { mode: 'write', pane: 0, bug: undefined, ...change });
  setDraft(undefined);
}

/** Puts a starter or an example in the editor. */
export function openProgram(program: Program): void {
  replaceProgram(() => openScenario(scenarioWith(program)));
}

/** A draft opens even if no scenario or link can hold it: a starter then stands in, and `showDraft` tells why. */
export function openDraft(draft: Writing & Pick<Draft, 'id'>): void {
  const { id, source, collective, standalone, language } = draft;
  const extras = pickExtras(draft);
  const fits = source.length + JSON.stringify(extras).length <= SURE_TO_FIT;
  const whole = fits && resultOrRefusal(() => scenarioWith(draft));
  const standIn = { source: starterSource(collective, language), collective, standalone, language };
  openScenario(whole && !(whole instanceof ScenarioError) ? whole : scenarioWith(standIn));
  inSameEntry(() => showDraft(id, source, withText(source, extras)));
}

/** Turns to the scenario's own program, else to a draft for its collective, else to the starter. */
export function beginWriting(): void {
  const { scenario } = useStore.getState();
  const pane = scenario.algorithms.slice(0, MOST_PANES).findIndex(({ id }) => id === CUSTOM);
  if (pane >= 0) return adopt(scenario, { pane });
  const own = drafts.list().filter(({ collective }) => collective === scenario.collective);
  const draft =
    own.find(({ id }) => id === lastOpen.get(scenario.collective)) ??
    own.find(({ standalone }) => !standalone);
  const starter = { source: starterSource(scenario.collective, lastLanguage), language: lastLanguage };
  if (draft) openDraft(draft);
  else openScenario(scenarioWith(starter));
  return seek(Infinity);
}

export async function editCopy(algorithm: Algorithm, parameters?: Partial<Parameters>): Promise<void> {
  openProgram({ source: await editableCopy(algorithm, parameters) });
}
