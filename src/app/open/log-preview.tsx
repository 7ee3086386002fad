import type { JSX, SubmitEvent } from 'react';
import { fitPingPong, type Fit } from '../../analysis/fitting/fit.ts';
import type { BenchmarkLog } from '../../formats/benchmarks/log.ts';
import {
  isPingPong,
  numberedRuns,
  pingPongFor,
  runName,
  type NumberedSeries,
} from '../../formats/benchmarks/runs.ts';
import { assumptions, measurementOf, REQUESTS, type Series } from '../../formats/benchmarks/series.ts';
import { SELECTORS } from '../../libraries/registry.ts';
import { checkMeasurements } from '../../scenario/links/measurement-fields.ts';
import { MOST_MEASUREMENTS, PING_PONG, type Measurement } from '../../scenario/measurement.ts';
import { FormatError, ScenarioError } from '../../text/errors.ts';
import { capitalized, counted, formatBytes, listed } from '../../text/phrases.ts';
import { Alert } from '../ui/alert.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { FitFigure } from '../measurements/fit-figure.tsx';
import { LineNotes } from './line-notes.tsx';
import { showMeasurements } from '../measurements/measuring.ts';
import { parseFacts, SeriesForm, type Texts } from './series-form.tsx';
import { useRefusal } from './use-refusal.ts';
import { keepUnopened, useUnopened } from './unopened.ts';

const FORMATS = {
  osu: 'OSU micro-benchmarks',
  imb: 'Intel MPI Benchmarks',
  'nccl-tests': 'nccl-tests',
  table: 'Table',
};
const MOST_ROWS = 64;
const MOST_RUNS = 200;

/** Nothing is assumed unseen: these stand in the fields, to be changed. */
function firstTexts(series: Series): Texts {
  const { format, collective } = series;
  // IMB plays ping-pong between the job's first two ranks, wherever they are.
  if (collective === PING_PONG) return format === 'imb' ? {} : { ranksPerNode: '1' };
  return collective ? { algorithm: assumptions(series).algorithm } : {};
}

/** Of more runs than a link holds, the ping-pongs and those with the most ranks are taken. */
function firstTicks(runs: NumberedSeries[]): boolean[] {
  const mostRanks = Math.max(...runs.map(({ ranks = 0 }) => ranks));
  const ticked = runs
    .filter((run) => !run.unusable || runs.length === 1)
    .filter((run) => runs.length <= MOST_MEASUREMENTS || isPingPong(run) || (run.ranks ?? 0) === mostRanks)
    .slice(0, MOST_MEASUREMENTS);
  return runs.map((run) => ticked.includes(run));
}

/** One IMB job has one placement and one library, so an answer also goes to the later runs that had the same. */
function withAnswers(runs: Series[], texts: Texts[], index: number, own: Texts): Texts[] {
  const isOfJob = (at: number): boolean => runs[at].format === 'imb' && !isPingPong(runs[at]);
  const shared = (['ranksPerNode', 'algorithm'] as const).filter(
    (name) => name !== 'algorithm' || SELECTORS.includes(own.algorithm ?? ''),
  );
  return texts.map((other, at) => {
    if (at === index) return own;
    const followed = shared.filter(
      (name) => at > index && isOfJob(at) && isOfJob(index) && other[name] === texts[index][name],
    );
    return { ...other, ...Object.fromEntries(followed.map((name) => [name, own[name]])) };
  });
}

function settle(series: Series, texts: Texts): { measurement?: Measurement; fit?: Fit; open?: string } {
  if (series.unusable)
    return { open: 'These times cannot be set against the model. The note above says why.' };
  try {
    const [measurement] = checkMeasurements([measurementOf(series, parseFacts(texts))]);
    if (measurement.collective === PING_PONG) return { measurement, fit: fitPingPong(measurement.points) };
    return measurement.algorithm
      ? { measurement }
      : { open: 'The file does not say which library or algorithm ran. Choose one above.' };
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    const request = Object.entries(REQUESTS).find(([name]) => name === error.field)?.[1];
    const isAsked = request !== undefined && error instanceof FormatError;
    return { open: isAsked ? `The file does not say ${request}. Fill that in above.` : error.message };
  }
}

/** The page has one network, so it takes one ping-pong between nodes and one inside a node. */
function rivalry(taken: { run: NumberedSeries; measurement?: Measurement }[]): string | undefined {
  for (const isInNode of [false, true]) {
    const rivals = taken.filter(
      ({ measurement }) => measurement?.collective === PING_PONG && measurement.ranksPerNode > 1 === isInNode,
    );
    if (rivals.length > 1)
      return `${capitalized(listed(rivals.map(({ run }) => runName(run))))} are each a ping-pong on ${isInNode ? 'one node' : 'two nodes'}, and the page has one network. Untick all but one, or say that one ran on ${isInNode ? 'two nodes' : 'one node'}.`;
  }
  return undefined;
}

/** Where a run stands in a log of several, and which of several ping-pongs goes with it. */
function Place({ run, runs }: { run: NumberedSeries; runs: NumberedSeries[] }): JSX.Element {
  const own = !isPingPong(run) && runs.filter(isPingPong).length > 1 ? pingPongFor(run, runs) : undefined;
  return (
    <p className="muted small">
      {capitalized(runName(run))}
      {own && `, measured with the ping-pong of ${runName(own)}`}
    </p>
  );
}

function Rows({
  series: { format, rows, collective, ranks, ranksPerNode, timeUnit },
}: {
  series: Series;
}): JSX.Element {
  const range = `${counted(rows.length, 'size')}, ${formatBytes(rows[0].bytes)} to ${formatBytes(rows[rows.length - 1].bytes)}`;
  return (
    <details>
      <summary>
        {[
          FORMATS[format],
          collective,
          ranks && counted(ranks, 'rank'),
          ranksPerNode && `${ranksPerNode} a node`,
          range,
        ]
          .filter(Boolean)
          .join(' · ')}
      </summary>
      <ul className="rows">
        {rows.slice(0, MOST_ROWS).map(({ line, bytes, time }) => (
          <li key={line}>
            {formatBytes(bytes)}: {time} {timeUnit}
          </li>
        ))}
        {rows.length > MOST_ROWS && <li>…</li>}
      </ul>
    </details>
  );
}

/** What was read from a benchmark's log, with a field for each thing that it lacks. */
export function LogPreview({
  log,
  text,
  close,
}: {
  log: BenchmarkLog;
  text: string;
  close: () => void;
}): JSX.Element {
  const runs = numberedRuns(log.series);
  const all = runs.slice(0, MOST_RUNS);
  const kept = useUnopened((state) => state.answers);
  const answers =
    kept?.text === text
      ? kept
      : {
          text,
          texts: all.map(firstTexts),
          wanted: firstTicks(all),
        };
  const { texts, wanted } = answers;
  const [problem, conclude] = useRefusal(close);
  const settled = all.map((run, index) => ({ run, ...settle(run, texts[index]) }));
  const taken = settled.filter((_, index) => wanted[index]);
  const choice = rivalry(taken);

  function show(event: SubmitEvent): void {
    event.preventDefault();
    conclude(
      showMeasurements(
        taken.flatMap(({ measurement }) => measurement ?? []),
        assumptions(taken[0].run).preset,
      ),
    );
  }

  return (
    <form className="series" onSubmit={show}>
      <LineNotes notes={log.notes} />
      {all.map((series, index) => {
        const { fit, open } = settled[index];
        return (
          <section key={index} className="series" aria-label={`Run ${index + 1}`}>
            <h3>
              {all.length > 1 ? (
                <Toggle
                  label={series.label}
                  on={wanted[index]}
                  onChange={(on) => keepUnopened({ answers: { ...answers, wanted: wanted.with(index, on) } })}
                />
              ) : (
                series.label
              )}
            </h3>
            {all.length > 1 && <Place run={series} runs={runs} />}
            <Rows series={series} />
            {wanted[index] && !series.unusable && (
              <SeriesForm
                series={series}
                texts={texts[index]}
                onChange={(own) =>
                  keepUnopened({ answers: { ...answers, texts: withAnswers(all, texts, index, own) } })
                }
              />
            )}
            {wanted[index] && open && <output className="muted">{open}</output>}
            {wanted[index] && fit && <FitFigure fit={fit} />}
          </section>
        );
      })}
      {log.series.length > all.length && (
        <p className="doubtful">
          The file has {counted(log.series.length, 'run')}, and this list holds {MOST_RUNS}. Split it to see
          the rest.
        </p>
      )}
      {choice && <output className="doubtful">{choice}</output>}
      <Alert text={problem} />
      <div className="buttons">
        <button
          type="submit"
          className="button primary"
          disabled={taken.length === 0 || choice !== undefined || taken.some(({ open }) => open)}
        >
          {taken.length > 0 && taken.every(({ fit }) => fit) ? 'Use this network' : 'Compare with the model'}
        </button>
      </div>
    </form>
  );
}
