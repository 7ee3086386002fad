import { findOutline } from '../algorithms/outlines.ts';
import { followsSize } from '../algorithms/parameters.ts';
import { CUSTOM } from './choice.ts';
import { programName } from './declarations.ts';
import { formatChoice } from './links/fields.ts';
import type { Choice, FullScenario } from './scenario.ts';

/** Programs of one name are numbered. */
function programTitle(choice: Choice, others: readonly Choice[] = []): string {
  const name = programName(choice);
  const sources = others
    .filter((other) => other.id === CUSTOM && programName(other) === name)
    .map(({ source }) => source);
  const place = [...new Set(sources)].indexOf(choice.source);
  return `${name ?? 'Your program'}${place > 0 ? ` ${place + 1}` : ''}`;
}

/** A choice as the command line writes it, but with a program's name in place of `custom`. */
export function choiceLabel(choice: Choice): string {
  const own = Object.entries(choice.parameters ?? {}).map(([name, value]) => `;${name}=${value}`);
  return formatChoice({ ...choice, id: programName(choice) ?? choice.id }) + own.join('');
}

/** A choice's name for people. Parameters show where they are not the defaults. */
export function choiceTitle(
  { collective, algorithms }: Pick<FullScenario, 'collective'> & Partial<FullScenario>,
  choice: Choice,
): string {
  const algorithm = findOutline(collective, choice.id);
  const open = followsSize(choice.id) && { segmentBytes: undefined };
  const defaults = formatChoice({ id: choice.id, ...algorithm?.parameters, ...open }).split(';');
  const own = formatChoice(choice)
    .split(';')
    .filter((setting) => !defaults.includes(setting));
  own.push(...Object.entries(choice.parameters ?? {}).map((setting) => setting.join('=')));
  const title = choice.id === CUSTOM ? programTitle(choice, algorithms) : (algorithm?.title ?? choice.id);
  return `${title}${own.length > 0 ? ` (${own.join(', ')})` : ''}`;
}
