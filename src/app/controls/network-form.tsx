import type { JSX } from 'react';
import type { Quantity } from '../../network/field.ts';
import { timeModel, type Network } from '../../network/network.ts';
import { PRESETS } from '../../network/presets.ts';
import { nodeCount } from '../../network/timing.ts';
import { topologyKind } from '../../network/topologies/registry.ts';
import { withRanks } from '../../scenario/edits.ts';
import type { FieldName } from '../../scenario/links/fields.ts';
import { findPreset, formatParameter, ownFields } from '../../scenario/links/network-fields.ts';
import {
  NETWORK_KINDS,
  classifyNetwork,
  matchingPreset,
  withNetworkKind,
  withPreset,
} from '../../scenario/network-edits.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { ScenarioError } from '../../text/errors.ts';
import { counted } from '../../text/phrases.ts';
import { formatRate, formatSeconds, parseAmount } from '../../text/units.ts';
import { SelectField, TextField } from './fields.tsx';
import { sets } from './form/form.ts';

const DIGITS_EDITED = 10;
const KINDS = Object.keys(NETWORK_KINDS);

type ParameterField = [
  name: FieldName,
  label: string,
  text: string,
  hint?: string | undefined,
  blank?: string | undefined,
];

const time = (seconds: number): string => formatSeconds(seconds, DIGITS_EDITED);
const perByte = (seconds: number): string => (seconds === 0 ? 'free' : formatRate(seconds, DIGITS_EDITED));
const TIME = { show: time, unit: 'seconds' };
const RATE = { show: (bytes: number) => perByte(1 / bytes), unit: 'bytes/s' };
/** How a number is shown, and what a bare one counts. */
const FORMS: Partial<Record<Quantity, typeof TIME>> = {
  time: TIME,
  latency: TIME,
  timePerByte: { ...RATE, show: perByte },
  rate: RATE,
  rateOrFree: RATE,
};

function listParameterFields(network: Network): ParameterField[] {
  const values: Record<string, unknown> = { ...network, ...network.topology };
  const labels = network.topology && topologyKind(network.topology).labels;
  const { gamma, ...others } = ownFields(network);
  return Object.entries({ ...others, gamma })
    .filter(([name, { blank, quantity }]) => name in values || (blank && quantity !== 'pieces'))
    .map(([name, { quantity, label, symbol, blank }]) => {
      const [value, form] = [values[name], FORMS[quantity]];
      const text = form && typeof value === 'number' ? form.show(value) : formatParameter(value);
      return [
        name as FieldName,
        labels?.[name] ?? label,
        text,
        form && (symbol ? `${symbol}, ${form.unit}` : form.unit),
        blank,
      ];
    });
}

function withNodes(scenario: FullScenario, text: string): FullScenario {
  const nodes = parseAmount(text, 'Nodes');
  if (!Number.isInteger(nodes) || nodes < 1)
    throw new ScenarioError('Nodes must be a whole number from 1 up.');
  return withRanks(scenario, nodes * scenario.ranksPerNode);
}

export default function NetworkForm({ scenario }: { scenario: FullScenario }): JSX.Element {
  const { network, ranksPerNode, arrivals = [] } = scenario;
  const preset = matchingPreset(network);
  const field = ([name, label, text, hint, placeholder = '']: ParameterField): JSX.Element => (
    <TextField
      key={name}
      label={label}
      hint={hint}
      value={text}
      placeholder={placeholder}
      width={8}
      edit={sets(name)}
    />
  );
  return (
    <div className="form">
      <SelectField
        label="Machine preset"
        value={preset?.id ?? ''}
        options={[...(preset ? [] : ['']), ...PRESETS.map(({ id }) => id)]}
        title={(id) => (id ? findPreset(id).title : 'Own parameters')}
        edit={withPreset}
      />
      <SelectField
        label="Model"
        value={classifyNetwork(network)}
        options={KINDS}
        title={(kind) => NETWORK_KINDS[kind]}
        edit={withNetworkKind}
      />
      <p className="muted small">{timeModel(network).rule}</p>
      {network.topology?.kind === 'rails' && (
        <TextField
          label="Nodes"
          hint={counted(scenario.ranks, 'GPU')}
          value={`${nodeCount(scenario)}`}
          width={8}
          edit={withNodes}
        />
      )}
      {field(['ranksPerNode', 'Ranks a node', `${ranksPerNode}`, counted(nodeCount(scenario), 'node')])}
      {listParameterFields(network).map(field)}
      {field([
        'arrivals',
        'Late ranks',
        arrivals.map(({ rank, seconds }) => `${rank}: ${time(seconds)}`).join(', '),
        'rank: delay',
        '3: 10 µs',
      ])}
      {ranksPerNode === 1 && preset && (
        <p className="small">
          Each rank has a node to itself. Raise “Ranks a node” to use the links inside one.
        </p>
      )}
      {preset && (
        <details className="muted small">
          <summary>Where these numbers come from</summary>
          <p>
            {preset.sources.map(({ gives, title, url }) => (
              <span key={url}>
                {gives}:{' '}
                <a href={url} target="_blank" rel="noreferrer">
                  {title}
                </a>
                .{' '}
              </span>
            ))}
            {preset.estimates}
          </p>
        </details>
      )}
    </div>
  );
}
