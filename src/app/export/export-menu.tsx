import type { JSX } from 'react';
import { TeachingForm } from '../assignments/teaching-form.tsx';
import { useSurvey } from '../compare/survey.ts';
import { questionIn } from '../predict/question.ts';
import { hasOwnArrays } from '../../scenario/choice.ts';
import { areRunsOver, isAsking, isPredicting, shownRuns, showsArrays, visiblePanes } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { EmbedForm } from '../embed/embed-form.tsx';
import { OFFERS, QUIZ_OFFERS, type ExportRow } from './exports.ts';
import { useJob } from './job-state.ts';
import { runJob } from './job.ts';
import './export-menu.css';

const RUNNING = 'Still running…';

/** Why an offer cannot be taken yet. */
function useObstacle({ needs }: ExportRow): string | undefined {
  const isOver = useStore(areRunsOver);
  const hasPicture = useStore((state) => shownRuns(state).some((run) => run?.recording));
  const hasQuestion = useStore((state) => questionIn(state) !== undefined);
  const asks = useStore(isAsking);
  const lacksFilm = useStore(
    (state) => needs === 'film' && visiblePanes(state).some((pane) => showsArrays(state, pane)),
  );
  const isCutShort = useStore((state) => shownRuns(state).some((run) => run?.recording && run.error));
  const { status, error } = useSurvey();
  if (!needs) return undefined;
  if (lacksFilm) return 'Choose a view other than Buffers';
  if (needs === 'chart') {
    if (status === 'running') return RUNNING;
    return error ? 'There is no chart' : status === 'cancelled' ? 'The chart was stopped' : undefined;
  }
  if (!isOver) return RUNNING;
  if (needs === 'question') return hasQuestion ? undefined : 'There is nothing to predict';
  if (needs === 'answer') return asks ? 'Answer the question first' : undefined;
  if (needs === 'messages' && isCutShort) return 'The run did not finish';
  return needs === 'results' || hasPicture ? undefined : 'Nothing ran';
}

function Row({ offer }: { offer: ExportRow }): JSX.Element {
  const obstacle = useObstacle(offer);
  const isBusy = useJob(({ running }) => running !== undefined);
  return (
    <li>
      <span>
        {offer.label}
        <span className="muted small">{obstacle ?? offer.hint}</span>
      </span>
      {Object.entries(offer.formats).map(([format, make]) => (
        <button
          key={format}
          type="button"
          className="button"
          aria-label={`${offer.label}: ${format}`}
          disabled={obstacle !== undefined}
          // A button that is disabled outright loses the focus.
          aria-disabled={isBusy}
          onClick={() => {
            const state = useStore.getState();
            void runJob(`${offer.label}: ${format}`, (report) => make(state, report));
          }}
        >
          {format}
        </button>
      ))}
    </li>
  );
}

export default function ExportMenu({ close }: { close: () => void }): JSX.Element {
  const hasChart = useStore(({ display }) => display.mode === 'compare' && display.chart !== 'none');
  const predicts = useStore(isPredicting);
  const hasBuffers = useStore(
    (state) => !visiblePanes(state).some((pane) => hasOwnArrays(state.scenario, pane)),
  );
  const offers = predicts
    ? QUIZ_OFFERS
    : OFFERS.filter(({ needs }) => (hasChart || needs !== 'chart') && (hasBuffers || needs !== 'buffers'));
  return (
    <div className="export-menu">
      <ul>
        {offers.map((offer) => (
          <Row key={offer.label} offer={offer} />
        ))}
      </ul>
      <EmbedForm />
      <TeachingForm close={close} />
      {predicts && <p className="muted small">To export the whole run, stop predicting.</p>}
    </div>
  );
}
