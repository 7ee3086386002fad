import type { JSX } from 'react';
import {
  followsSize,
  NUMBER_NAMES,
  PARAMETERS,
  PROTOCOL_CHOICES,
  PROTOCOL_TITLES,
  type ParameterName,
  type Parameters,
} from '../../algorithms/parameters.ts';
import { findOutline } from '../../algorithms/outlines.ts';
import { CUSTOM } from '../../scenario/choice.ts';
import { declaredParameters } from '../../scenario/declarations.ts';
import { parseScenario } from '../../scenario/parse.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { withSegment } from '../../scenario/segments.ts';
import { parseAmount } from '../../text/units.ts';
import { SelectField, TextField } from './fields.tsx';
import { useCatalogue } from './use-catalogue.ts';

/** No text, or "auto", gives a parameter its default again. */
function withParameter(
  scenario: FullScenario,
  pane: number,
  name: ParameterName,
  text: string,
): FullScenario {
  const { algorithms } = scenario;
  const value = /^\s*(auto)?\s*$/i.test(text)
    ? undefined
    : name === 'protocol'
      ? text
      : parseAmount(text, name);
  return parseScenario({
    ...scenario,
    algorithms: algorithms.with(pane, { ...algorithms[pane], [name]: value }),
  });
}

/** The same for one that a program has named itself. Values that it no longer declares are dropped. */
function withOwnParameter(scenario: FullScenario, pane: number, name: string, text: string): FullScenario {
  const choice = scenario.algorithms[pane];
  const declared = declaredParameters(choice);
  const values = Object.entries(choice.parameters ?? {}).filter(
    ([other]) => other !== name && declared.has(other),
  );
  if (text.trim()) values.push([name, parseAmount(text, name)]);
  const parameters = values.length > 0 ? Object.fromEntries(values) : undefined;
  return parseScenario({
    ...scenario,
    algorithms: scenario.algorithms.with(pane, { ...choice, parameters }),
  });
}

/** The parameters that a pane's algorithm declares, with their defaults. */
export function useParameters(scenario: FullScenario, pane: number): Partial<Parameters> {
  const choice = scenario.algorithms[pane];
  const textbook = findOutline(scenario.collective, choice.id);
  const catalogue = useCatalogue(!textbook && choice.id !== CUSTOM);
  if (choice.id === CUSTOM) return Object.fromEntries(declaredParameters(choice));
  const entry =
    typeof catalogue === 'object'
      ? catalogue.find(({ collective, id }) => collective === scenario.collective && id === choice.id)
      : undefined;
  return (textbook ?? entry)?.parameters ?? {};
}

export function ParameterFields({ scenario, pane }: { scenario: FullScenario; pane: number }): JSX.Element {
  const choice = scenario.algorithms[pane];
  const declared = useParameters(scenario, pane);
  const inForce = withSegment(scenario, choice);
  const unit = inForce === choice ? 'bytes' : 'bytes, auto';
  const own = [...declaredParameters(choice)].filter(
    ([name]) => !Object.hasOwn(PARAMETERS, name) && name !== 'protocol',
  );
  const values = new Map(Object.entries(choice.parameters ?? {}));
  return (
    <>
      {own.map(([name, usual]) => (
        <TextField
          key={name}
          name={`own ${name} ${pane}`}
          pane={pane}
          label={name}
          value={`${values.get(name) ?? usual}`}
          placeholder={`${usual}`}
          width={5}
          edit={(given, text) => withOwnParameter(given, pane, name, text)}
        />
      ))}
      {NUMBER_NAMES.filter((name) => name in declared).map((name) => {
        const value = inForce[name] ?? declared[name];
        const isAuto = name === 'channels' || (name === 'segmentBytes' && followsSize(choice.id));
        const hint = name === 'segmentBytes' ? (value === 0 ? 'off' : unit) : undefined;
        return (
          <TextField
            key={name}
            name={`${name} ${pane}`}
            pane={pane}
            label={PARAMETERS[name].label}
            hint={hint}
            value={name === 'channels' && value === 0 ? 'auto' : `${value}`}
            placeholder={isAuto ? 'auto' : `${declared[name]}`}
            width={name === 'segmentBytes' ? 7 : 4}
            edit={(given, text) => withParameter(given, pane, name, text)}
          />
        );
      })}
      {typeof declared.protocol === 'string' && (
        <SelectField
          label="Protocol"
          value={choice.protocol ?? declared.protocol}
          options={PROTOCOL_CHOICES}
          title={(protocol) => PROTOCOL_TITLES[protocol]}
          edit={(given, protocol) => withParameter(given, pane, 'protocol', protocol)}
        />
      )}
    </>
  );
}
