import type { JSX } from 'react';
import { ranked } from '../../analysis/ranking.ts';
import { choiceTitle } from '../../scenario/titles.ts';
import { MOST_PANES } from '../../scenario/links/display.ts';
import { counted } from '../../text/phrases.ts';
import { formatSeconds } from '../../text/units.ts';
import { PathBar } from '../sidebar/path-bar.tsx';
import { applyEdit } from '../controls/editing.ts';
import { useStore } from '../shell/store.ts';
import { useSurvey } from './survey.ts';

/** Every algorithm that applies, from the fastest on. */
export function Ranking(): JSX.Element {
  const entrants = ranked(useSurvey((survey) => survey.entrants));
  const scenario = useStore((state) => state.scenario);
  const shown = scenario.algorithms.map((choice) => choiceTitle(scenario, choice));
  const slowest = Math.max(
    ...entrants.map(({ result }) => (result.verdict === 'correct' ? result.seconds : 0)),
  );
  const isFull = shown.length >= MOST_PANES;
  return (
    <>
      {isFull && (
        <p className="muted small">
          The race has its {MOST_PANES} algorithms. Remove one above to add another.
        </p>
      )}
      <ol className="ranking" aria-label="Ranking">
        {entrants.map(({ choice, title, result: { verdict, seconds, steps, metrics, problems } }, index) => (
          <li key={index}>
            <button
              type="button"
              title={problems[0]?.message ?? 'Watch it'}
              aria-disabled={isFull}
              onClick={() => {
                if (!isFull && !shown.includes(title))
                  applyEdit((given) => ({
                    ...given,
                    algorithms: [...given.algorithms, choice],
                  }));
              }}
            >
              <i className={`swatch series-${shown.indexOf(title)}`} />
              <span>{title}</span>
              {verdict === 'correct' && metrics ? (
                <>
                  <PathBar path={metrics.criticalPath} span={slowest} />
                  <span className="muted">{counted(steps, 'step')}</span>
                  <span>{formatSeconds(seconds)}</span>
                </>
              ) : (
                <span className="muted">{verdict}</span>
              )}
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
