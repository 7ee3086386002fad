import { findOutline } from '../../../algorithms/outlines.ts';
import { nodeCount } from '../../../network/timing.ts';
import { fitted } from '../../../network/topologies/registry.ts';
import { ownParameters } from '../../../scenario/edits.ts';
import { CUSTOM } from '../../../scenario/choice.ts';
import { RULES } from '../../../scenario/rules.ts';
import type { Choice, FullScenario } from '../../../scenario/scenario.ts';
import { changedFrame, type Form } from './form.ts';
import { lostParameters } from './lost-parameters.ts';
import { isInForce, PARTS, partText, type ScenarioPart, type Setting } from './settings.ts';

/* Tells the user what a change has cost, beyond what was asked for. */

const LONGEST_QUOTE = 32;
const LABELS: Record<Exclude<ScenarioPart, 'algorithms'>, string> = {
  counts: 'Counts',
  count: 'Count',
  displacements: 'Displacements',
  receiveDisplacements: 'Receive displacements',
  inPlace: 'In place',
  root: 'Root',
  op: 'Operation',
  overrides: 'Ranks that disagree',
  arrivals: 'Late ranks',
  topology: 'Network',
};

export function quotedField(label: string, text: string): string {
  return `${label} “${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;
}

/** A network that is just large enough is expected to follow the ranks. */
function hasOwnShape(scenario: FullScenario): boolean {
  const { network } = scenario;
  if (!network.topology) return false;
  const topology = fitted(network.topology, nodeCount(scenario));
  return (
    partText(scenario, 'topology') !==
    partText({ ...scenario, network: { ...network, topology } }, 'topology')
  );
}

function isLost(setting: Setting, part: ScenarioPart, before: Form, after: Form): boolean {
  if (part === 'topology' && !setting.isTyped && !hasOwnShape(setting.scenario)) return false;
  if (part === 'count' && after.scenario.counts && after.settings.counts !== before.settings.counts)
    return false;
  return isInForce(setting, part, before.scenario) && !isInForce(setting, part, after.scenario);
}

function lostAlgorithms({ scenario: before, addedByMap }: Form, { scenario: after }: Form): string[] {
  const isNewCall = before.collective !== after.collective;
  const tuning = (scenario: FullScenario, choice: Choice): string =>
    isNewCall ? JSON.stringify(ownParameters(scenario.collective, choice)) : '';
  // Write puts a program beside whichever algorithm was on screen.
  const isRace = before.algorithms.filter(({ id }) => id !== CUSTOM).length > 1;
  const left = [...after.algorithms];
  return before.algorithms.flatMap((choice) => {
    const { id, source } = choice;
    const place = left.findIndex(
      (other) =>
        other.id === id &&
        (id !== RULES || other.source === source) &&
        tuning(after, other) === tuning(before, choice),
    );
    if (place >= 0) left.splice(place, 1);
    if (place >= 0 || addedByMap?.includes(id)) return [];
    if (source !== undefined) return [id === CUSTOM ? 'your program' : 'the rules file'];
    const title = findOutline(before.collective, id)?.title;
    const isChosen = isRace || !title || tuning(before, choice) !== '{}';
    const isTold = isNewCall ? isChosen : after.algorithms.length < before.algorithms.length;
    return isTold ? [title ?? id] : [];
  });
}

/** What made a change: a field or a menu, a click on a chart, or something that gives a whole scenario. */
export type ChangeSource = 'field' | 'chart' | 'whole';

export function describeLosses(before: Form, after: Form, cause: ChangeSource): string | undefined {
  const aside: string[] = [];
  const gone: string[] = [];
  for (const part of PARTS) {
    const setting = before.settings[part];
    if (part === 'algorithms' || !setting || !isLost(setting, part, before, after)) continue;
    const quote = quotedField(LABELS[part], setting.text ?? partText(setting.scenario, part) ?? '');
    if (after.settings[part] === setting) aside.push(quote);
    else if (setting.isTyped && cause !== 'field') gone.push(quote);
  }
  const isKept = after.settings.algorithms === before.settings.algorithms;
  (isKept ? aside : gone).push(...lostAlgorithms(before, after));
  if (cause === 'field')
    gone.push(...lostParameters(before.scenario, after.scenario).map((lost) => quotedField(...lost)));
  if (cause === 'whole' && changedFrame(before.scenario, after.scenario))
    gone.push(...Object.values(before.refused).map(({ label, text }) => quotedField(label, text)));
  const sentences = [
    aside.length > 0 && `Set aside for now: ${aside.join(', ')}.`,
    gone.length > 0 && `Replaced or removed: ${gone.join(', ')}.`,
    describeNewLeaves(before.scenario, after.scenario),
  ].filter(Boolean);
  return sentences.length > 0 ? sentences.join(' ') : undefined;
}

function describeNewLeaves(
  { network: before }: FullScenario,
  { network: after }: FullScenario,
): string | false {
  const [was, is] = [before.topology, after.topology];
  if (was?.kind !== 'fat-tree' || is?.kind !== 'fat-tree') return false;
  return (
    was.nodesPerLeaf !== is.nodesPerLeaf &&
    was.leaves !== is.leaves &&
    `Leaves went from ${was.leaves} to ${is.leaves}, to hold the nodes.`
  );
}
