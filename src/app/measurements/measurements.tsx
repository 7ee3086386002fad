import { X } from 'lucide-react';
import { useEffect, useMemo, type JSX } from 'react';
import { describeAccuracy, fitPingPong } from '../../analysis/fitting/fit.ts';
import { summarizeJumps } from '../../analysis/fitting/jumps.ts';
import { measures, sizeNamer, type Explanation } from '../../analysis/fitting/prediction.ts';
import { withSize } from '../../analysis/sweep/axes.ts';
import { LONGEST_LABEL, PING_PONG, type Measurement } from '../../scenario/measurement.ts';
import { ScenarioError } from '../../text/errors.ts';
import { counted } from '../../text/phrases.ts';
import { measuredMark } from '../../views/charts/measured.ts';
import type { JobRequest } from '../../worker/protocol.ts';
import { setExplanations } from '../compare/survey.ts';
import { applyEdit, changeWithUndo } from '../controls/editing.ts';
import { inSameEntry } from '../shell/address.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import { FitFigure } from './fit-figure.tsx';
import { showMeasurements } from './measuring.ts';
import { RulesButton } from '../tuning/rules-button.tsx';
import { useJobAnswer } from '../runs/use-job-answer.ts';
import { TextInput } from '../ui/text-input.tsx';
import { CalibrateButton, FastestFlags } from './next-steps.tsx';
import './measurements.css';

function PingPong({ measurement }: { measurement: Measurement }): JSX.Element {
  let fit;
  try {
    fit = fitPingPong(measurement.points);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    return <p className="bad">{error.message}</p>;
  }
  return <FitFigure fit={fit} />;
}

function describeModel(
  { scenario, accuracy, points }: Explanation,
  measurement: Measurement,
): string | undefined {
  if (!accuracy) return points[0].reason;
  return `The model of ${scenario.algorithms[0].id}: ${describeAccuracy(accuracy, sizeNamer(measurement))}.`;
}

function Explained({
  explanation: { scenario, points, switches, jumps },
  measurement,
}: {
  explanation: Explanation;
  measurement: Measurement;
}): JSX.Element {
  const nameSize = sizeNamer(measurement);
  const [choice] = scenario.algorithms;
  const bands = [
    { bytes: points[0].bytes, title: switches.at(0)?.below.title ?? points[0].ran },
    ...switches.map(({ bytes, above }) => ({ bytes, title: above.title })),
  ];
  const explore = (bytes: number): void => {
    const { scenario: shown } = useStore.getState();
    const pane = shown.algorithms.findIndex(({ id }) => id === choice.id);
    applyEdit((given) => withSize(pane < 0 ? scenario : given, bytes), shown, {
      mode: 'explore',
      pane: Math.max(0, pane),
    });
  };
  return (
    <ul>
      {bands.map(({ bytes, title }) => (
        <li key={bytes}>
          {scenario.collective === 'barrier' ? 'It runs' : `From ${nameSize(bytes)}:`} {title}.{' '}
          <button
            type="button"
            className="link"
            aria-label={`Why ${title} runs from ${nameSize(bytes)}`}
            onClick={() => explore(bytes)}
          >
            Why?
          </button>
        </li>
      ))}
      {summarizeJumps(jumps, choice.id, nameSize).map(({ text, verdict }) => (
        <li key={text} className={verdict === 'explained' ? undefined : 'doubtful'}>
          {text}
        </li>
      ))}
    </ul>
  );
}

/** Each measurement beside the model. It also hands the explanations to the size chart. */
export default function Measurements({
  measured,
  hidden,
}: {
  measured: Measurement[];
  hidden: boolean;
}): JSX.Element {
  const scenario = useStore((state) => state.scenario);
  const shown = measured.filter((measurement) => measures(measurement, scenario));
  // The size on screen and the names play no part.
  const key = useStore((state) =>
    JSON.stringify({
      scenario: { ...state.scenario, count: 1 },
      measured: shown.map((one) => ({ ...one, label: '' })),
    }),
  );
  const question = useMemo(() => JSON.parse(key) as JobRequest<'explain'>, [key]);
  const { answer, error } = useJobAnswer('explain', shown.length > 0 ? question : undefined);
  const hasPingPong = measured.some(({ collective }) => collective === PING_PONG);
  const names = JSON.stringify(shown.map(({ label }) => label));
  useEffect(() => {
    const labels = JSON.parse(names) as string[];
    setExplanations(answer?.map((explanation, place) => ({ ...explanation, label: labels[place] })) ?? []);
    return () => setExplanations([]);
  }, [answer, names]);

  /** Back undoes a whole name, not each key. */
  function rename(measurement: Measurement, label: string, isFirst: boolean): void {
    const change = (): void =>
      setDisplay({ measured: measured.with(measured.indexOf(measurement), { ...measurement, label }) });
    if (isFirst) change();
    else inSameEntry(change);
  }

  return (
    <div className="measurements" hidden={hidden}>
      {measured.toReversed().map((measurement, index) => {
        const { label, collective, ranks, ranksPerNode, algorithm } = measurement;
        const place = shown.indexOf(measurement);
        const explanation = answer?.[place];
        return (
          <section key={measured.length - index} aria-label={label}>
            <header>
              {place >= 0 && <span aria-hidden="true">{measuredMark(place).sign}</span>}
              <TextInput
                aria-label="Name of this measurement"
                value={label}
                maxLength={LONGEST_LABEL}
                onType={(text, isFirst) => rename(measurement, text, isFirst)}
              />
              <span className="muted">
                {collective}, {counted(ranks, 'rank')}, {ranksPerNode} a node
              </span>
              <button
                type="button"
                className="quiet"
                aria-label={`Remove ${label}`}
                onClick={() =>
                  changeWithUndo(
                    { measured: measured.filter((other) => other !== measurement) },
                    `Removed: ${label}.`,
                  )
                }
              >
                <X />
              </button>
            </header>
            {collective === PING_PONG && <PingPong measurement={measurement} />}
            {explanation && <p>{describeModel(explanation, measurement)}</p>}
            {place >= 0 &&
              !explanation &&
              (error ? <p className="bad">{error.message}</p> : <progress aria-label="Explaining" />)}
            {place >= 0 ? (
              <>
                {!hasPingPong && !algorithm?.startsWith('nccl:') && (
                  <p className="muted">
                    To fit the network, open the output of osu_latency or of IMB’s PingPong too.
                  </p>
                )}
                <CalibrateButton measurement={measurement} />
                <FastestFlags measurement={measurement} />
                {!/^(nccl|mpich):/.test(algorithm ?? '') && <RulesButton />}
                {explanation && <Explained explanation={explanation} measurement={measurement} />}
              </>
            ) : (
              <button type="button" className="link" onClick={() => showMeasurements([measurement])}>
                {collective === PING_PONG ? 'Use these parameters' : 'Show it on the chart'}
              </button>
            )}
          </section>
        );
      })}
    </div>
  );
}
