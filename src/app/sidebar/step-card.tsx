import type { JSX } from 'react';
import { firstPosition } from '../../views/model/playhead.ts';
import type { Recording } from '../../views/model/recording.ts';
import {
  describeMessage,
  describeRank,
  describeStep,
  phaseNote,
  stepPhase,
  stepTitle,
} from '../../views/words/narration.ts';
import { startPredicting } from '../playback/playback.ts';
import { followedRank, panePlayhead } from '../runs/runs.ts';
import { useStore, type ShownRun } from '../shell/store.ts';
import { defineCollective, keyIn } from '../stage/caption.tsx';
import './step-card.css';

function Introduction({ run: { scenario, about } }: { run: ShownRun }): JSX.Element {
  // The caption stays while the run plays, so where it has the definition this card leaves it out.
  const isDefined = useStore((state) => keyIn(state) !== undefined);
  if (isDefined) return <p className="lead">{about?.idea}</p>;
  return (
    <>
      <p className="lead">{defineCollective(scenario)}</p>
      <p>{about?.idea}</p>
    </>
  );
}

export function StepCard({ run, recording }: { run: ShownRun; recording: Recording }): JSX.Element {
  const step = useStore((state) => panePlayhead(state).step);
  const rank = useStore(followedRank);
  const message = useStore((state) => state.hover?.message);
  const channel = useStore((state) => state.display.channel);
  const playing = useStore((state) => state.playing);
  const canPredict = useStore((state) => state.display.mode === 'explore');
  const note = phaseNote(stepPhase(recording, step), run.about?.phases ?? {});
  const sentence = describeStep(recording, step, channel);
  const detail =
    message === undefined ? describeRank(recording, rank, step) : describeMessage(recording, message);
  return (
    <section className="card step-card" aria-label="This step" aria-live={playing ? 'off' : 'polite'}>
      <h2>{stepTitle(recording, step)}</h2>
      {step === firstPosition(recording) ? (
        <Introduction run={run} />
      ) : (
        <>
          <p className="lead">{step < 0 ? (note ?? sentence) : sentence}</p>
          {step >= 0 && note && <p>{note}</p>}
        </>
      )}
      {detail !== sentence && <p className="muted">{detail}</p>}
      {canPredict && recording.trace.steps > 0 && (
        <button type="button" className="link predict-start" onClick={startPredicting}>
          Predict the next step
        </button>
      )}
    </section>
  );
}
