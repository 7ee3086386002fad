import { X } from 'lucide-react';
import { useEffect, type JSX } from 'react';
import { summarizeCheck } from '../../analysis/check-summary.ts';
import { counted } from '../../text/phrases.ts';
import { currentRun } from '../runs/runs.ts';
import { useStore, type State } from '../shell/store.ts';
import { checkKey, closeCheck, isOnCase, leaveCase, openCell, useCheck } from './checking.ts';

const MARKS = { pass: '✓', fail: '✕', skip: '–' };
const WORDS = { pass: 'passes', fail: 'fails', skip: 'was not run' };

/** A check tries sizes of its own, so it may miss a fault that the run on screen has. */
function hasFault(state: State): boolean {
  const result = currentRun(state, state.display.pane)?.result;
  return result !== undefined && result.problems.length + result.warnings.length > 0;
}

function CheckGrid(): JSX.Element {
  const { report, error } = useCheck();
  const isMissed = useStore(hasFault) && report?.isPassed;
  const failure = report?.isDone && report.smallestFailure;
  const [headline, ...notes] = report?.isDone ? summarizeCheck(report) : ['Checking…'];
  const passClass = report?.checksResult ? 'good' : undefined;
  return (
    <section className="check" aria-label="Check">
      <header>
        <output>
          {error ??
            (isMissed
              ? 'The run on screen does not pass. Its sizes are not among the cases below.'
              : headline)}
        </output>
        <button type="button" className="quiet" aria-label="Close the check" onClick={closeCheck}>
          <X />
        </button>
      </header>
      {notes.length > 0 && <p>{notes.join(' ')}</p>}
      {failure && (
        <button type="button" className="link" onClick={() => openCell(failure)}>
          Show the smallest failure
        </button>
      )}
      {report && (
        <table>
          <thead>
            <tr>
              <th scope="col">ranks</th>
              {report.ranks.map((ranks) => (
                <th key={ranks} scope="col">
                  {ranks}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {report.cases.map((name, row) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {report.cells[row].map((cell, column) => (
                  <td key={column}>
                    {cell && (
                      <button
                        type="button"
                        className={{ pass: passClass, fail: 'bad', skip: 'muted' }[cell.status]}
                        aria-label={`${counted(report.ranks[column], 'rank')}, ${name}: ${cell.status === 'pass' && !report.checksResult ? 'ends' : WORDS[cell.status]}`}
                        title={cell.problem?.message}
                        onClick={() => openCell(cell)}
                      >
                        {MARKS[cell.status]}
                      </button>
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

/** The check of the program and the settings on screen, if there is one, and the way back from one of its cases. */
export function CheckPanel(): JSX.Element {
  const key = useStore(checkKey);
  const isChecked = useCheck((check) => check.key === key);
  const isAway = useStore(isOnCase);
  useEffect(() => {
    if (!isChecked) closeCheck();
  }, [isChecked]);
  return (
    <>
      {isAway && (
        <p className="doubtful">
          The settings are those of a case of the check.{' '}
          <button type="button" className="link" onClick={leaveCase}>
            Back to your settings
          </button>
        </p>
      )}
      {isChecked && <CheckGrid />}
    </>
  );
}
