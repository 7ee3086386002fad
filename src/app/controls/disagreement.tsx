import { ChevronDown } from 'lucide-react';
import type { JSX } from 'react';
import { COLLECTIVES } from '../../collectives/index.ts';
import { formatOverrides } from '../../scenario/links/program-fields.ts';
import { parseScenario } from '../../scenario/parse.ts';
import type { FullScenario, Override } from '../../scenario/scenario.ts';
import { useStore } from '../shell/store.ts';
import { TextField } from './fields.tsx';
import { sets } from './form/form.ts';
import { Option } from '../ui/option.tsx';
import { Popover } from '../ui/popover.tsx';

const USUAL_RANK = 2;

function waysToDiffer({
  collective,
  count,
  root,
  op,
  datatype,
  ranks,
}: FullScenario): [string, Omit<Override, 'rank'>][] {
  const { rooted, reduces, sized } = COLLECTIVES[collective];
  const ways: ([string, Omit<Override, 'rank'>] | false)[] = [
    count !== undefined && ['passes a larger count', { count: 2 * count || 1 }],
    count !== undefined && count > 0 && ['passes a smaller count', { count: Math.floor(count / 2) }],
    rooted && ['names another root', { root: (root + 1) % ranks }],
    reduces && ['uses another operation', { op: op === 'sum' ? 'max' : 'sum' }],
    sized !== 'none' && ['passes another datatype', { datatype: datatype === 'int32' ? 'int64' : 'int32' }],
    ['calls another collective', { collective: collective === 'barrier' ? 'bcast' : 'barrier' }],
    ['never calls', { absent: true }],
  ];
  return ways.filter((way) => way !== false);
}

/** Ranks that call differently, typed or picked. */
export function DisagreementField({ scenario }: { scenario: FullScenario }): JSX.Element {
  const rank = useStore((state) => state.display.rank) ?? Math.min(USUAL_RANK, scenario.ranks - 1);
  const others = (scenario.overrides ?? []).filter((override) => override.rank !== rank);
  const trigger = (
    <button type="button" aria-label={`Make rank ${rank} disagree`}>
      <ChevronDown />
    </button>
  );
  return (
    <TextField
      label="Make a rank disagree"
      placeholder={`${rank}:count=6`}
      width={14}
      value={formatOverrides(scenario.overrides ?? [])}
      edit={sets('overrides')}
      after={(attempt) => (
        <Popover label="Ways to disagree" align="end" trigger={trigger}>
          {(close) => (
            <>
              {waysToDiffer(scenario).map(([way, change]) => (
                <Option
                  key={way}
                  title={`Rank ${rank} ${way}`}
                  close={close}
                  onPick={() =>
                    attempt((given) =>
                      parseScenario({ ...given, overrides: [...others, { rank, ...change }] }),
                    )
                  }
                />
              ))}
              {scenario.overrides && (
                <Option
                  title="All ranks agree"
                  close={close}
                  onPick={() => attempt((given) => ({ ...given, overrides: undefined }))}
                />
              )}
            </>
          )}
        </Popover>
      )}
    />
  );
}
