import { ChevronDown, ChevronUp } from 'lucide-react';
import { lazy, startTransition, Suspense, useState, type JSX } from 'react';
import { COLLECTIVE_NAMES, PROGRAM } from '../../collectives/collective.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { withCollective } from '../../scenario/edits.ts';
import { DEFAULT_EAGER_BYTES, OPERATIONS, type FullScenario } from '../../scenario/scenario.ts';
import { hasOwnArrays } from '../../scenario/choice.ts';
import { useStore } from '../shell/store.ts';
import { AlgorithmPicker } from './algorithm-picker.tsx';
import { EditNotices } from './edit-notices.tsx';
import { SelectField, TextField } from './fields.tsx';
import { sets } from './form/form.ts';
import { NetworkField } from './network.tsx';
import { ParameterFields } from './parameters.tsx';
import { CountField, RanksField } from './sizes.tsx';
import './controls.css';

const MoreOptions = lazy(() => import('./more-options.tsx'));

/** The folded options that are not at their defaults, so that none of them acts unseen. */
function unusual(scenario: FullScenario): string[] {
  const {
    datatype,
    inPlace,
    displacements,
    receiveDisplacements,
    eagerBytes,
    inputs,
    overrides,
    algorithms,
  } = scenario;
  return [
    datatype !== 'int64' && !hasOwnArrays(scenario) && datatype,
    inPlace && 'in place',
    (displacements ?? receiveDisplacements) && 'displaced',
    eagerBytes !== DEFAULT_EAGER_BYTES && 'eager limit',
    inputs && 'inputs',
    algorithms.find(({ library }) => library)?.library,
    overrides && 'ranks disagree',
  ].filter((text) => typeof text === 'string');
}

export function Controls(): JSX.Element {
  const scenario = useStore((state) => state.scenario);
  const mode = useStore((state) => state.display.mode);
  const pane = useStore((state) => state.display.pane);
  const [expanded, setExpanded] = useState(false);
  const { rooted, reduces } = COLLECTIVES[scenario.collective];
  const hasBuffers = !hasOwnArrays(scenario, pane);
  const changed = expanded ? [] : unusual(scenario);
  return (
    <>
      <section className="controls" aria-label="Scenario">
        <div className="controls-row">
          <SelectField
            label="Collective"
            value={scenario.collective}
            options={scenario.collective === PROGRAM ? [PROGRAM, ...COLLECTIVE_NAMES] : COLLECTIVE_NAMES}
            title={(name) => COLLECTIVES[name].title}
            edit={withCollective}
          />
          {mode === 'explore' && hasBuffers && <AlgorithmPicker scenario={scenario} pane={pane} />}
          {(mode === 'explore' || mode === 'write') && <ParameterFields scenario={scenario} pane={pane} />}
          <RanksField scenario={scenario} />
          {hasBuffers && <CountField scenario={scenario} />}
          {rooted && <TextField label="Root" width={3} value={`${scenario.root}`} edit={sets('root')} />}
          {reduces && hasBuffers && (
            <SelectField label="Operation" value={scenario.op} options={OPERATIONS} edit={sets('op')} />
          )}
          <NetworkField scenario={scenario} />
          <button
            type="button"
            className="quiet more"
            aria-expanded={expanded}
            onClick={() => startTransition(() => setExpanded((was) => !was))}
          >
            More options{changed.length > 0 && ` (${changed.join(', ')})`}
            {expanded ? <ChevronUp /> : <ChevronDown />}
          </button>
        </div>
        <Suspense>{expanded && <MoreOptions scenario={scenario} />}</Suspense>
      </section>
      <EditNotices />
    </>
  );
}
