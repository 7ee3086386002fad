import { useEffect, useState, type JSX } from 'react';
import { findAlgorithm } from '../../algorithms/registry.ts';
import { mod } from '../../algorithms/shared/arithmetic.ts';
import type { Mark } from '../../lessons/progress.ts';
import { START } from '../../scenario/display.ts';
import type { Recording } from '../../views/model/recording.ts';
import { settledStep } from '../../views/paint/focus.ts';
import { reasonOf, someSender } from '../../views/words/prediction.ts';
import { SourceCard } from '../panels/source-card.tsx';
import { Stage } from '../stage/stage.tsx';
import { seek, setClock, stepBy } from '../state/playback.ts';
import { currentRun, playheadOf } from '../state/runs.ts';
import { setDisplay, useStore, type ShownRun, type State } from '../state/store.ts';
import { Transport } from '../transport/transport.tsx';
import { Fault, Outcome } from './answers.tsx';
import { GuessForm, GuessPicture, guessPrompt, useGuess } from './guess.tsx';
import { Prose } from './prose.tsx';
import '../styles/question.css';

interface Answered {
  rank: number;
  step: number;
  mark: Mark;
  /** The rank that the user had selected, to go on with. */
  selected: number | undefined;
}

function nextStep(state: State): number {
  return Math.max(
    0,
    settledStep(playheadOf({ ...state, position: state.destination ?? state.position })) + 1,
  );
}

function StopButton(): JSX.Element {
  return (
    <button type="button" className="link" onClick={() => setDisplay({ predict: undefined })}>
      Stop predicting
    </button>
  );
}

function Quiz({ run, recording }: { run: ShownRun; recording: Recording }): JSX.Element {
  const { scenario, about } = run;
  const last = recording.trace.steps - 1;
  const coming = useStore((state) => (nextStep(state) > last ? 0 : nextStep(state)));
  const selected = useStore((state) => state.display.rank);
  const [answered, setAnswered] = useState<Answered>();
  const [miss, setMiss] = useState<{ question: string; fault: string }>();
  const [score, setScore] = useState({ right: 0, asked: 0 });
  const asked = answered ?? { rank: selected ?? someSender(recording, coming), step: coming };
  const { rank, step } = asked;
  const guessing = useGuess(run, asked);
  const question = guessPrompt(asked, scenario);
  const fault = miss?.question === question ? miss.fault : undefined;
  const idea = about?.isTextbookProgram
    ? findAlgorithm(scenario.collective, about.textbookId ?? '')?.idea
    : about?.library?.summary;

  useEffect(() => {
    setClock('steps');
    useStore.setState({ playing: false, hover: undefined });
  }, []);

  function reveal(mark: Mark): void {
    setAnswered({ rank, step, mark, selected });
    setScore({ right: score.right + Number(!fault), asked: score.asked + 1 });
    setMiss(undefined);
    setDisplay({ rank, cell: undefined });
    seek(step - 1);
    stepBy(1);
  }
  function goOn(): void {
    setDisplay({ rank: answered?.selected, cell: undefined });
    setClock('steps');
    seek(step < last ? step : START);
    setAnswered(undefined);
  }

  return (
    <>
      <main className="workspace predicting">
        {answered || !guessing ? <Stage /> : <GuessPicture guessing={guessing} />}
        <aside className="sidebar">
          <section className="card question" aria-label="Predict">
            <header>
              <h2>Predict the next step</h2>
              <StopButton />
            </header>
            <h3>{question}</h3>
            {answered ? (
              <>
                <Outcome mark={answered.mark} isNew>
                  {reasonOf(recording, asked)[0]}
                </Outcome>
                <Prose paragraphs={reasonOf(recording, asked, about?.phases).slice(1)} />
                <div className="buttons">
                  <button type="button" className="button primary" onClick={goOn}>
                    {step < last ? 'Next step' : 'That was the last: start again'}
                  </button>
                </div>
              </>
            ) : (
              guessing && (
                <>
                  <GuessForm
                    guessing={guessing}
                    takesFocus={score.asked > 0}
                    onRight={() => reveal('right')}
                    onWrong={(text) => setMiss({ question, fault: text })}
                  />
                  <Fault fault={fault} hint={idea} onShow={() => reveal('shown')} />
                  <div className="buttons small">
                    <button
                      type="button"
                      className="link"
                      onClick={() => setDisplay({ rank: mod(rank + 1, scenario.ranks) })}
                    >
                      Ask about the next rank
                    </button>
                  </div>
                </>
              )
            )}
            {score.asked > 0 && (
              <p className="muted small">
                {score.right} of {score.asked} right at the first try.
              </p>
            )}
          </section>
          {answered && <SourceCard run={run} />}
        </aside>
      </main>
      {answered && <Transport />}
    </>
  );
}

/** Explore, asking for each step before it shows it. All that names a coming message stays away until then. */
export default function Predict(): JSX.Element {
  const run = useStore((state) => currentRun(state, state.display.pane));
  const isOver = run?.result !== undefined || run?.error !== undefined;
  if (isOver && run.recording?.trace.steps) return <Quiz key={run.key} run={run} recording={run.recording} />;
  return (
    <main className="workspace">
      {isOver ? <Stage /> : <div className="card stage" />}
      <aside className="sidebar">
        <section className="card question" aria-label="Predict">
          <p>{isOver ? 'This run sends no message, so there is nothing to predict.' : 'Running…'}</p>
          <StopButton />
        </section>
      </aside>
    </main>
  );
}
