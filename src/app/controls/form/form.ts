import { COLLECTIVES } from '../../../collectives/index.ts';
import { PACKED, withField, withRanks } from '../../../scenario/edits.ts';
import { MOST_PANES } from '../../../scenario/links/display.ts';
import type { FieldName } from '../../../scenario/links/fields.ts';
import { NETWORK_FIELDS, ownFields } from '../../../scenario/links/network-fields.ts';
import { resizedNetwork } from '../../../scenario/network-edits.ts';
import { parseScenario } from '../../../scenario/parse.ts';
import type { FullScenario } from '../../../scenario/scenario.ts';
import { ScenarioError } from '../../../text/errors.ts';
import {
  isInForce,
  PARTS,
  partText,
  resultOrRefusal,
  settingsIn,
  withSettings,
  type ScenarioCheck,
  type ScenarioPart,
  type Settings,
} from './settings.ts';

/* The rule that all fields follow. Text that is refused changes nothing, and waits until it is mended. */

interface RefusedText {
  label: string;
  text: string;
  problem: string;
  /** Text for one of the scenario's own fields is tried again after every change. */
  field?: FieldName | undefined;
  /** Text for a parameter goes with the algorithm in this pane. */
  pane?: number | undefined;
}

/** A scenario, with what the user has given that it does not hold. Plain data, so that a history entry can keep it. */
export interface Form {
  scenario: FullScenario;
  settings: Settings;
  /** By the name of the field. */
  refused: Record<string, RefusedText>;
  /** The ids of the algorithms that a click on a map has added. The next click replaces them. */
  addedByMap?: string[] | undefined;
}

export type Edit = (scenario: FullScenario) => FullScenario;
export type TextEdit = ((scenario: FullScenario, text: string) => FullScenario) & { field?: FieldName };

export interface Field {
  /** Unique among the fields, unlike the label. */
  name: string;
  label: string;
  pane?: number | undefined;
  edit: TextEdit;
}

/** The edit that puts a text in one of the scenario's fields. */
export function sets(field: FieldName): TextEdit {
  return Object.assign((scenario: FullScenario, text: string) => withField(scenario, field, text), { field });
}

/** A change to one of these may leave other parts without a place. */
const FRAME = ['collective', 'ranks', 'ranksPerNode', 'datatype'] as const;
const LISTS: readonly ScenarioPart[] = ['count', 'counts', 'displacements', 'receiveDisplacements'];
/** Fields that may be right only together, in the order in which they are then applied. */
const JOINT = ['ranks', 'count', 'counts', 'displacements', 'receiveDisplacements'] as const;

export function newForm(scenario: FullScenario): Form {
  return { scenario, settings: settingsIn(scenario), refused: {} };
}

/** A link that leaves out the count has not set it, and one that gives it in bytes means bytes. */
export function linkedForm(scenario: FullScenario, countText: string | undefined): Form {
  const form = newForm(scenario);
  if (countText !== undefined) return withSetParts(form, scenario, ['count'], { text: countText });
  return { ...form, settings: { ...form.settings, count: undefined } };
}

export function changedFrame(before: FullScenario, after: FullScenario): string | undefined {
  return FRAME.find((name) => before[name] !== after[name]);
}

function changedParts(before: FullScenario, after: FullScenario): ScenarioPart[] {
  return PARTS.filter((part) => partText(before, part) !== partText(after, part));
}

function sizePart({ counts }: FullScenario): ScenarioPart {
  return counts ? 'counts' : 'count';
}

/** Moves to a scenario in which `parts` were set on purpose. */
function withSetParts(
  form: Form,
  scenario: FullScenario,
  parts: ScenarioPart[],
  by: { isTyped?: boolean; text?: string | undefined } = {},
): Form {
  const settings = { ...form.settings };
  for (const part of parts) {
    const text = LISTS.includes(part) && /b/i.test(by.text ?? '') ? by.text?.trim() : undefined;
    // A model from the menu has a shape that nobody chose, so it follows the ranks without a notice.
    const isTyped = by.isTyped === true && (part !== 'topology' || by.text !== undefined);
    settings[part] = partText(scenario, part) === undefined ? undefined : { isTyped, scenario, text };
  }
  if (parts.includes('count') && hasField(scenario, 'counts') && !scenario.counts) delete settings.counts;
  if (!parts.includes('algorithms')) return { ...form, scenario, settings };
  const refused = Object.entries(form.refused).filter(
    ([, { pane }]) =>
      pane === undefined || scenario.algorithms[pane]?.id === form.scenario.algorithms[pane]?.id,
  );
  return { scenario, settings, refused: Object.fromEntries(refused) };
}

/** A machine's preset places the ranks anew, and also brings a topology that is more than the old one resized. */
function broughtParts(before: FullScenario, after: FullScenario): ScenarioPart[] {
  const network = resizedNetwork(before, after.ranks, after.ranksPerNode);
  return partText({ ...after, network }, 'topology') === partText(after, 'topology') ? [] : ['topology'];
}

/** Moves to a scenario in which one thing was changed on purpose. What else has changed is put back where it fits. */
function withOneChange(
  form: Form,
  scenario: FullScenario,
  check: ScenarioCheck,
  { field, ...by }: { field?: FieldName | undefined; isTyped?: boolean; text?: string } = {},
): Form {
  const isReframed = changedFrame(form.scenario, scenario) !== undefined;
  const parts = isReframed
    ? broughtParts(form.scenario, scenario)
    : [
        ...PARTS.filter((part) => part === field && part !== 'topology'),
        ...changedParts(form.scenario, scenario),
      ];
  const isResized = parts.includes('count') || parts.includes('counts');
  const next = withSetParts(form, scenario, isResized ? [sizePart(scenario)] : parts, by);
  if (!isReframed && !isResized) return next;
  const keepsCollective = scenario.collective === form.scenario.collective;
  const settings = keepsCollective ? { ...next.settings, algorithms: undefined } : next.settings;
  return { ...next, scenario: withSettings(scenario, settings, check) };
}

function hasField({ collective, network }: FullScenario, field: FieldName): boolean {
  if (field in NETWORK_FIELDS) return field in ownFields(network);
  const { sized, rooted } = COLLECTIVES[collective];
  if (field === 'count') return sized === 'vector' || sized === 'block';
  if (field === 'counts') return sized === 'counts' || sized === 'matrix';
  return field !== 'root' || rooted;
}

export function withoutText(form: Form, name: string): Form {
  const { [name]: _, ...refused } = form.refused;
  return { ...form, refused };
}

/** Applies the refused texts of some fields as one change. */
function withRefusedTexts(form: Form, fields: FieldName[], check: ScenarioCheck): Form | ScenarioError {
  return resultOrRefusal(() => {
    const replaced = Object.entries(PACKED).filter(([name]) => fields.some((field) => field === name));
    const last = fields.reduce((given, field) => {
      const { text } = form.refused[field];
      // Displacements that are about to be replaced must not refuse the counts.
      const waiting = replaced.filter(([name]) => name !== field && name in given.refused);
      const scenario = { ...given.scenario, ...Object.fromEntries(waiting) };
      const start = { ...withoutText(given, field), scenario };
      return withOneChange(start, withField(scenario, field, text), check, { field, text, isTyped: true });
    }, form);
    check(last.scenario);
    return last;
  });
}

/** Applies each refused text that is now right, alone or with others. The rest are given their present reasons. */
function mended(form: Form, check: ScenarioCheck): Form {
  const waiting = Object.values(form.refused).flatMap(({ field }) =>
    field && hasField(form.scenario, field) ? [field] : [],
  );
  const groups = JOINT.filter((field) => waiting.includes(field))
    .reduce<FieldName[][]>((all, field) => [...all, ...all.map((group) => [...group, field])], [[]])
    .filter(({ length }) => length > 1);
  const refused = { ...form.refused };
  for (const fields of [...waiting.map((field) => [field]), ...groups]) {
    const next = withRefusedTexts(form, fields, check);
    if (!(next instanceof ScenarioError)) return mended(next, check);
    if (fields.length === 1) refused[fields[0]] = { ...refused[fields[0]], problem: next.message };
  }
  return { ...form, refused };
}

/** After a menu or a button has changed one thing. Throws a `ScenarioError` if that cannot be. */
export function afterChange(form: Form, edit: Edit, check: ScenarioCheck): Form {
  const next = withOneChange(form, edit(form.scenario), check, { isTyped: true });
  check(next.scenario);
  return mended(next, check);
}

/** After a key. `base` is the form as it was when typing began, so no half-typed value leaves a trace. */
export function afterTyping(
  base: Form,
  { name, label, pane, edit }: Field,
  text: string,
  check: ScenarioCheck,
): Form {
  const { field } = edit;
  const next = resultOrRefusal(() => {
    const by = { field, text, isTyped: true };
    const typed = withOneChange(withoutText(base, name), edit(base.scenario, text), check, by);
    check(typed.scenario);
    return typed;
  });
  if (!(next instanceof ScenarioError)) return mended(next, check);
  const refused = { ...base.refused, [name]: { label, text, field, pane, problem: next.message } };
  return mended({ ...base, refused }, check);
}

/** After something has given a whole scenario, such as a file. Another call is shown just as it is given. */
export function afterReplacing(form: Form, scenario: FullScenario, check: ScenarioCheck): Form {
  if (!changedFrame(form.scenario, scenario))
    return mended(withSetParts(form, scenario, changedParts(form.scenario, scenario)), check);
  const kept = PARTS.flatMap((part) => {
    const setting = form.settings[part];
    return setting?.isTyped && part !== 'algorithms' && isInForce(setting, part, scenario)
      ? [[part, setting]]
      : [];
  });
  return { scenario, settings: { ...settingsIn(scenario), ...Object.fromEntries(kept) }, refused: {} };
}

/** After a click on a chart's point. The user's algorithms stay, and a map's own join them as far as there is room. */
export function afterVisiting(form: Form, point: FullScenario, check: ScenarioCheck): Form {
  const { ranks, count, counts } = point;
  const ranked = withOneChange(form, withRanks(form.scenario, ranks), check);
  const sized = parseScenario({ ...ranked.scenario, ...PACKED, count, counts });
  const isResized = partText(sized, sizePart(sized)) !== partText(ranked.scenario, sizePart(sized));
  const moved = isResized ? withOneChange(ranked, sized, check) : ranked;

  const shown = form.scenario.algorithms;
  const isSameRace =
    shown.length === point.algorithms.length &&
    shown.every(({ id }, pane) => id === point.algorithms[pane].id);
  const own = isSameRace ? point.algorithms : shown.filter(({ id }) => !form.addedByMap?.includes(id));
  const addedByMap = point.algorithms
    .filter(({ id }) => own.every((choice) => choice.id !== id))
    .slice(0, Math.max(0, MOST_PANES - own.length));
  const scenario = parseScenario({ ...moved.scenario, algorithms: [...own, ...addedByMap] });
  check(scenario);
  const next = withSetParts(moved, scenario, changedParts(moved.scenario, scenario));
  return mended(
    { ...next, addedByMap: isSameRace ? form.addedByMap : addedByMap.map(({ id }) => id) },
    check,
  );
}

/** A size as it was typed in bytes, for as long as it is in force. */
export function typedSize({ scenario, settings }: Form, field: FieldName | undefined): string | undefined {
  const part = field === 'counts' ? sizePart(scenario) : LISTS.find((some) => some === field);
  const setting = part && settings[part];
  return setting?.text !== undefined && part && isInForce(setting, part, scenario) ? setting.text : undefined;
}
