import type { JSX, ReactNode } from 'react';
import { withAnswer } from '../../assignments/answer.ts';
import type { Assignment } from '../../assignments/assignment.ts';
import { findOutputFault } from '../../assignments/output.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { withRanks } from '../../scenario/edits.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { POINT_TO_POINT } from '../../simulation/allowed-calls.ts';
import { Expected } from '../assignments/expected-output.tsx';
import { applyEdit } from '../controls/editing.ts';
import { LiveScene } from '../learn/scene.tsx';
import { Transport } from '../playback/transport.tsx';
import { StartStill } from '../predict/still.tsx';
import { currentRun } from '../runs/runs.ts';
import { inSameEntry } from '../shell/address.ts';
import { useStore, type State } from '../shell/store.ts';
import { Caveat } from '../stage/verdict.tsx';
import type { Task } from './task.ts';
import type { Answer } from './use-answer.ts';

/** Under other values of these, a program can be correct and still miss the exercise. */
const DEMANDS = ['collective', 'op', 'inPlace', 'eagerBytes', 'standalone', 'overrides'] as const;
const OTHER_SETTINGS = 'Ends, but not with the exercise’s settings';
const INVITATION = 'Your program runs here once you change it, or press Check.';

/** Why a correct run in the picture says nothing for the answer, if it does not. */
function caveatFor(
  state: State,
  { scenario: own, calls, output }: Assignment,
  source: string,
): string | undefined {
  const { scenario } = state;
  const run = currentRun(state, 0);
  const differs = (name: keyof FullScenario): boolean =>
    JSON.stringify(scenario[name]) !== JSON.stringify(own[name]);
  if (scenario.algorithms[0].source !== source) return 'This run is not of your program';
  const isPointToPoint = calls.every((name) => POINT_TO_POINT.some((known) => known === name));
  if (isPointToPoint && run?.about?.reasons.some(({ kind }) => kind === 'inner-call'))
    return 'Calls a built-in collective';
  if (DEMANDS.some(differs)) return OTHER_SETTINGS;
  if (!output || !run?.result) return undefined;
  const expected = output.runs.find(({ ranks }) => ranks === scenario.ranks);
  if (!expected || differs('count')) return OTHER_SETTINGS;
  return findOutputFault(output, expected, run.result)
    ? 'Ends, but not as expected'
    : 'Ends with the expected output';
}

/** The task as a picture, while there is no answer to run. */
function StartScene({ scenario }: { scenario: FullScenario }): JSX.Element {
  return (
    <section className="card stage" aria-label="Picture">
      <p className="stage-note">
        <strong>{COLLECTIVES[scenario.collective].summary}</strong> {INVITATION}
      </p>
      <StartStill scenario={scenario} />
    </section>
  );
}

interface Props {
  task: Task;
  answer: Answer;
  isUnstarted: boolean;
  children: ReactNode;
}

/** The column of text, and beside it the run of the program in its editor. */
export function TaskLayout({ task: { assignment }, answer, isUnstarted, children }: Props): JSX.Element {
  const { scenario, output } = assignment;
  const caveat = useStore((state) => caveatFor(state, assignment, answer.source));
  const ranks = useStore((state) => state.scenario.ranks);
  const showOn = (count: number): void =>
    inSameEntry(() =>
      applyEdit(() => withAnswer(assignment, { source: answer.source }, withRanks(scenario, count))),
    );
  return (
    <>
      <main className="workspace learn exercise">
        {children}
        <div className="scene">
          {output && <Expected output={output} ranks={ranks} onPick={showOn} />}
          {!isUnstarted ? (
            <Caveat value={caveat}>
              <LiveScene onReset={answer.resetPicture} />
            </Caveat>
          ) : output ? (
            <p className="card unstarted muted">{INVITATION}</p>
          ) : (
            <StartScene scenario={scenario} />
          )}
        </div>
      </main>
      {!isUnstarted && <Transport />}
    </>
  );
}
