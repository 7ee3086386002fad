import { ChevronDown } from 'lucide-react';
import { lazy, useId, type JSX } from 'react';
import { findOutline } from '../../algorithms/outlines.ts';
import { CUSTOM } from '../../scenario/choice.ts';
import { programName } from '../../scenario/declarations.ts';
import { withAlgorithm } from '../../scenario/edits.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { FieldFrame, useProblem } from './fields.tsx';
import { Popover } from '../ui/popover.tsx';

const Choices = lazy(() => import('./choices.tsx'));

export function AlgorithmPicker({ scenario, pane }: { scenario: FullScenario; pane: number }): JSX.Element {
  const id = useId();
  const [problem, attempt] = useProblem();
  const chosen = scenario.algorithms[pane].id;
  const own = chosen === CUSTOM ? (programName(scenario.algorithms[pane]) ?? 'Your program') : chosen;
  const trigger = (
    <button id={id} type="button" className="control">
      <span>{findOutline(scenario.collective, chosen)?.title ?? own}</span>
      <ChevronDown />
    </button>
  );
  return (
    <FieldFrame id={id} label="Algorithm" problem={problem}>
      <Popover label="Algorithms" trigger={trigger}>
        {(close) => (
          <Choices
            scenario={scenario}
            chosen={chosen}
            onPick={(picked) => {
              attempt((given) => withAlgorithm(given, picked, pane));
              close();
            }}
          />
        )}
      </Popover>
    </FieldFrame>
  );
}
