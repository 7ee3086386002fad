import { useState, type JSX } from 'react';
import { useShallow } from 'zustand/shallow';
import { mod } from '../../algorithms/shared/arithmetic.ts';
import type { Asked } from '../../scenario/links/display.ts';
import type { Recording } from '../../views/model/recording.ts';
import { guessPrompt, explainAnswer } from '../../views/words/prediction.ts';
import { isPresenting, activeLayout } from '../shell/layout.ts';
import { SourceCard } from '../sidebar/source-card.tsx';
import BufferTables from '../stage/buffer-tables.tsx';
import { Caption } from '../stage/caption.tsx';
import { Picture } from '../stage/picture.tsx';
import { RunProgress } from '../stage/run-progress.tsx';
import { RunPicture } from '../stage/stage.tsx';
import { askNext } from '../playback/playback.ts';
import { questionIn } from './question.ts';
import { currentRun } from '../runs/runs.ts';
import { setDisplay, useStore, type ShownRun } from '../shell/store.ts';
import { Transport } from '../playback/transport.tsx';
import { Fault, Outcome } from './answers.tsx';
import { clearGuess, GuessForm, GuessPicture, useGuess, type Guessing } from './guess.tsx';
import { Prose } from '../learn/prose.tsx';
import { noteMiss, reveal, useQuiz } from './quiz.ts';
import './question.css';

interface Props {
  run: ShownRun;
  recording: Recording;
  asked: Asked;
}

/** An embed has no other way back to its question, so it cannot be stopped. */
function StopButton(): JSX.Element | null {
  if (useStore(activeLayout) === 'embed') return null;
  return (
    <button type="button" className="link" onClick={() => setDisplay({ predict: undefined })}>
      Stop predicting
    </button>
  );
}

function Asking(props: Props & { guessing: Guessing; takesFocus: boolean }): JSX.Element {
  const { run, asked, guessing, takesFocus } = props;
  const { scenario, about } = run;
  const presents = useStore(isPresenting);
  const fault = useQuiz(({ miss }) =>
    miss?.rank === asked.rank && miss.step === asked.step ? miss.fault : undefined,
  );
  const idea = about?.idea;
  const finish = (mark: 'right' | 'shown') => (): void => {
    clearGuess();
    reveal(asked, mark, !fault);
  };
  return (
    <>
      <GuessForm
        guessing={guessing}
        // A field with the focus would take a clicker's keys.
        takesFocus={takesFocus && !presents}
        onRight={finish('right')}
        onWrong={(text) => noteMiss(asked, text)}
      />
      <Fault fault={fault} hint={idea} onShow={finish('shown')} />
      <div className="buttons small">
        <button
          type="button"
          className="link"
          onClick={() => setDisplay({ rank: mod(asked.rank + 1, scenario.ranks) })}
        >
          Ask about the next rank
        </button>
        {presents && !fault && (
          <button type="button" className="link" onClick={finish('shown')}>
            Show the answer
          </button>
        )}
      </div>
    </>
  );
}

function Telling({ run, recording, asked }: Props): JSX.Element {
  const mark = useQuiz((quiz) => quiz.mark);
  const [answer, ...rule] = explainAnswer(recording, asked, run.about?.phases);
  return (
    <>
      <Outcome mark={mark} isNew>
        {answer}
      </Outcome>
      <Prose paragraphs={rule} />
      <div className="buttons">
        <button type="button" className="button primary" onClick={askNext}>
          {asked.step < recording.trace.steps - 1 ? 'Next step' : 'That was the last: start again'}
        </button>
      </div>
    </>
  );
}

function Quiz(props: Props): JSX.Element {
  const { run, asked } = props;
  const pane = useStore(({ display }) => display.pane);
  const isAnswered = useStore(({ display }) => display.answered !== undefined);
  const isBare = useStore(activeLayout) !== undefined;
  const score = useQuiz();
  const [askedBefore] = useState(score.asked - Number(isAnswered));
  const guessing = useGuess(run, asked);
  const open = isAnswered ? undefined : guessing;
  return (
    <>
      <main className="workspace predicting">
        {open ? (
          <GuessPicture guessing={open} />
        ) : (
          <section className="card stage" aria-label="Picture">
            <p className="stage-note">
              <strong>Up to step {asked.step}.</strong> Later steps stay hidden until you have predicted them.
            </p>
            <Picture pane={pane} />
            <BufferTables pane={pane} />
            <Caption />
          </section>
        )}
        <aside className="sidebar">
          <section className="card question" aria-label="Predict">
            <header>
              <h2>Predict the next step</h2>
              <StopButton />
            </header>
            <h3 aria-live="polite">{guessPrompt(asked, run.scenario)}</h3>
            {open ? (
              <Asking {...props} guessing={open} takesFocus={score.asked > askedBefore} />
            ) : (
              <Telling {...props} />
            )}
            {score.asked > 0 && (
              <p className="muted small">
                {score.right} of {score.asked} right at the first try.
              </p>
            )}
          </section>
          {isAnswered && !isBare && <SourceCard run={run} />}
        </aside>
      </main>
      {isAnswered && <Transport />}
    </>
  );
}

/** Explore, asking for each step before it shows it. All that names a coming message stays away until then. */
export default function Predict(): JSX.Element {
  const pane = useStore(({ display }) => display.pane);
  const run = useStore((state) => currentRun(state, pane));
  const asked = useStore(useShallow(questionIn));
  if (asked && run?.recording)
    return <Quiz key={run.key} run={run} recording={run.recording} asked={asked} />;
  const isOver = run?.result !== undefined || run?.error !== undefined;
  return (
    <main className="workspace predicting">
      <section className="card stage" aria-label="Picture">
        {isOver ? <RunPicture pane={pane} /> : <RunProgress pane={pane} />}
      </section>
      <aside className="sidebar">
        <section className="card question" aria-label="Predict">
          <p>{isOver ? 'This run sends no message, so there is nothing to predict.' : 'Running…'}</p>
          <StopButton />
        </section>
      </aside>
    </main>
  );
}
