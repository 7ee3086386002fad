import { ChevronDown, Minus, Plus } from 'lucide-react';
import type { JSX } from 'react';
import { COLLECTIVES } from '../../collectives/index.ts';
import { LIMITS } from '../../engine/index.ts';
import {
  COUNT_PATTERNS,
  readField,
  withCountPattern,
  withRanks,
  type CountPattern,
} from '../../scenario/edits.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { ELEMENT_BYTES, type FullScenario } from '../../scenario/scenario.ts';
import { capitalized, counted, formatBytes } from '../../text/phrases.ts';
import { clamp } from '../../views/model/clamp.ts';
import { TextField } from './fields.tsx';
import { sets, type Edit } from './form/form.ts';
import { partText } from './form/settings.ts';
import { Option } from '../ui/option.tsx';
import { Popover } from '../ui/popover.tsx';

export function RanksField({ scenario: { ranks } }: { scenario: FullScenario }): JSX.Element {
  return (
    <TextField
      label="Ranks"
      value={`${ranks}`}
      width={Math.max(1.4, `${ranks}`.length)}
      edit={sets('ranks')}
      before={(attempt) => (
        <button
          type="button"
          aria-label="One rank fewer"
          disabled={ranks <= 1}
          onClick={() => attempt((given) => withRanks(given, ranks - 1))}
        >
          <Minus />
        </button>
      )}
      after={(attempt) => (
        <button
          type="button"
          aria-label="One rank more"
          disabled={ranks >= LIMITS.ranks}
          onClick={() => attempt((given) => withRanks(given, ranks + 1))}
        >
          <Plus />
        </button>
      )}
    />
  );
}

/** Counts for another number of ranks may well be meant. */
function adoptLength(scenario: FullScenario, text: string): { label: string; edit: Edit } | undefined {
  try {
    const { counts } = readField(scenario, 'counts', text);
    const other = parseScenario({
      collective: scenario.collective,
      algorithms: scenario.algorithms,
      counts,
    });
    if (other.ranks === scenario.ranks) return undefined;
    return {
      label: `Use ${counted(other.ranks, 'rank')}`,
      edit: (given) => withRanks(given, other.ranks),
    };
  } catch {
    return undefined;
  }
}

function PatternMenu({ attempt }: { attempt: (edit: Edit) => void }): JSX.Element {
  return (
    <Popover
      label="Patterns of counts"
      align="end"
      trigger={
        <button type="button" aria-label="Pick counts">
          <ChevronDown />
        </button>
      }
    >
      {(close) =>
        (Object.keys(COUNT_PATTERNS) as CountPattern[]).map((pattern) => (
          <Option
            key={pattern}
            title={capitalized(pattern)}
            close={close}
            onPick={() => attempt((given) => withCountPattern(given, pattern))}
          />
        ))
      }
    </Popover>
  );
}

export function CountField({ scenario }: { scenario: FullScenario }): JSX.Element | null {
  const { collective, count, datatype } = scenario;
  const { sized } = COLLECTIVES[collective];
  if (sized === 'none') return null;
  const hint =
    count === undefined
      ? undefined
      : formatBytes(count * ELEMENT_BYTES[datatype]) + (sized === 'vector' ? '' : ' each');
  if (sized === 'vector' || sized === 'block')
    return (
      <TextField
        key="count"
        label="Count"
        hint={hint}
        placeholder="8, or 25 MB"
        value={`${count}`}
        width={10}
        edit={sets('count')}
      />
    );
  const value = partText(scenario, 'counts') ?? `${count}`;
  return (
    <TextField
      label="Counts"
      hint={hint ?? (sized === 'matrix' ? 'a row a sender' : undefined)}
      value={value}
      width={clamp(value.length * 0.8, 11, 22)}
      edit={sets('counts')}
      remedy={(text) => adoptLength(scenario, text)}
      after={(attempt) => <PatternMenu attempt={attempt} />}
    />
  );
}
