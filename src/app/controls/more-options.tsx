import type { JSX } from 'react';
import { COLLECTIVES } from '../../collectives/index.ts';
import { DEFAULT_SELECTORS, SELECTOR_TITLES } from '../../libraries/registry.ts';
import { CUSTOM, hasOwnArrays } from '../../scenario/choice.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { formatInputs } from '../../scenario/links/program-fields.ts';
import { DATATYPES, type FullScenario } from '../../scenario/scenario.ts';
import { DisagreementField } from './disagreement.tsx';
import { SelectField, TextField } from './fields.tsx';
import { sets } from './form/form.ts';
import { partText } from './form/settings.ts';

export default function MoreOptions({ scenario }: { scenario: FullScenario }): JSX.Element {
  const { sized, displaced, allowsInPlace } = COLLECTIVES[scenario.collective];
  const hasElements = sized !== 'none' && !hasOwnArrays(scenario);
  const own = scenario.algorithms.find(({ id }) => id === CUSTOM);
  const library = own && (own.library ?? 'openmpi');
  return (
    <div className="controls-row">
      {hasElements && (
        <SelectField label="Element" value={scenario.datatype} options={DATATYPES} edit={sets('datatype')} />
      )}
      {allowsInPlace && (
        <SelectField
          label="In place"
          value={scenario.inPlace ? '1' : '0'}
          options={['0', '1']}
          title={(value) => (value === '1' ? 'yes' : 'no')}
          edit={sets('inPlace')}
        />
      )}
      {displaced && (
        <TextField
          label="Displacements"
          hint="elements"
          placeholder="packed"
          width={18}
          value={partText(scenario, 'displacements') ?? ''}
          edit={sets('displacements')}
        />
      )}
      {sized === 'matrix' && (
        <TextField
          label="Receive displacements"
          placeholder="packed"
          width={18}
          value={partText(scenario, 'receiveDisplacements') ?? ''}
          edit={sets('receiveDisplacements')}
        />
      )}
      <TextField
        label="Eager limit"
        hint="bytes"
        width={9}
        value={`${scenario.eagerBytes}`}
        edit={sets('eagerBytes')}
      />
      {hasElements && (
        <TextField
          label="Inputs"
          hint="a number a rank"
          placeholder="1e8, 1, -1e8, 1"
          width={15}
          value={scenario.inputs ? formatInputs(scenario.inputs) : ''}
          edit={sets('inputs')}
        />
      )}
      {library && (
        <SelectField
          label="Collectives as in"
          value={library}
          options={DEFAULT_SELECTORS.map((id) => id.split(':')[0])}
          title={(prefix) => SELECTOR_TITLES[`${prefix}:auto`]}
          edit={(given, picked) =>
            parseScenario({
              ...given,
              algorithms: given.algorithms.map((choice) =>
                choice.id === CUSTOM ? { ...choice, library: picked } : choice,
              ),
            })
          }
        />
      )}
      <DisagreementField scenario={scenario} />
    </div>
  );
}
