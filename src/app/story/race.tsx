import { max } from 'd3';
import { useCallback, type CSSProperties, type JSX, type ReactNode } from 'react';
import { WAYS, withWay, type Chapter, type Dial, type Figure } from '../../lessons/story/chapters.ts';
import type { Metrics } from '../../simulation/metrics.ts';
import { counted, grouped } from '../../text/phrases.ts';
import { formatSeconds } from '../../text/units.ts';
import { measure, recordRun, useResolved } from './runs.ts';
import { Chords } from './patterns.tsx';
import { useSetting } from './settings.ts';
import { Slider } from './slider.tsx';
import './race.css';

interface Lane {
  title: string;
  picture?: ReactNode;
  facts: string;
  metrics: Metrics;
}

export function formatRatio(amount: number): string {
  return `${Number(amount.toPrecision(amount < 1.1 ? 3 : 2))}`;
}

/** A chapter's slider, and the value that it is on. */
export function useDial(id: string, { label, values, start }: Dial, format = grouped): [number, JSX.Element] {
  const [index, setIndex] = useSetting(id, start);
  const slider = (
    <div className="story-control">
      <Slider
        label={label}
        text={format(values[index])}
        index={index}
        last={values.length - 1}
        onChange={setIndex}
      />
    </div>
  );
  return [values[index], slider];
}

/** A bar of time for each lane, on one scale: a notch of latency for each step, and then the bytes. */
function Lanes({ lanes, winner }: { lanes: Lane[]; winner?: Lane }): JSX.Element {
  const longest = max(lanes, ({ metrics }) => metrics.seconds) ?? 1;
  const width = (seconds: number): string => `${(100 * seconds) / longest}%`;
  return (
    <div className="lanes">
      <ul>
        {lanes.map((lane, index) => {
          const { steps, seconds, criticalPath } = lane.metrics;
          const { latency, bandwidth } = criticalPath.split;
          return (
            <li key={index}>
              {lane.picture}
              <div>
                <p className="lane-head">
                  <strong>{lane.title}</strong>
                  {lane === winner && <span className="badge good">Fastest</span>}
                  <span className="lane-time">{formatSeconds(seconds, 3)}</span>
                </p>
                <div className="lane-bar">
                  <span
                    className="latency"
                    style={{ width: width(latency), '--steps': steps } as CSSProperties}
                  />
                  <span className="bytes" style={{ width: width(bandwidth) }} />
                  <span className="unseen">
                    {formatSeconds(latency, 3)} of latency and {formatSeconds(bandwidth, 3)} for bytes
                  </span>
                </div>
                <p className="muted">{lane.facts}</p>
              </div>
            </li>
          );
        })}
      </ul>
      <p className="story-key" aria-hidden="true">
        <span>
          <i className="latency" /> Latency, once a step
        </span>
        <span>
          <i className="bytes" /> Time for the bytes
        </span>
      </p>
    </div>
  );
}

export function MessagePrice({ id, scenario, dial }: Chapter & { dial: Dial }): JSX.Element | undefined {
  const [chosen, slider] = useDial(id, dial);
  const lanes = useResolved(
    useCallback(() => {
      const lane = async (count: number): Promise<Lane> => {
        const metrics = await measure({ ...scenario, count });
        return {
          title: counted(count, 'number'),
          facts: counted(metrics.sentBytes, 'byte'),
          metrics,
        };
      };
      return Promise.all([1, chosen].map(lane));
    }, [scenario, chosen]),
  );
  if (!lanes) return undefined;
  const [short, long] = lanes.map(({ metrics }) => metrics);
  const { latency, bandwidth } = long.criticalPath.split;
  return (
    <>
      <Lanes lanes={lanes} />
      <output className="story-caption">
        The longer message takes {Number((long.seconds / short.seconds).toPrecision(3))} times as long.{' '}
        <strong>{latency > bandwidth ? 'Most of it is latency.' : 'Now the bytes cost more.'}</strong>
      </output>
      {slider}
    </>
  );
}

export function Race(props: Chapter & Extract<Figure, { kind: 'race' }>): JSX.Element | undefined {
  const { id, scenario, ways, varies, dial, found } = props;
  const [chosen, slider] = useDial(id, dial);
  const lanes = useResolved(
    useCallback(
      () =>
        Promise.all(
          ways.map(async (way): Promise<Lane> => {
            const own = { ...withWay(scenario, way), [varies]: chosen };
            const [metrics, { trace, facts: run }] = await Promise.all([measure(own), recordRun(own)]);
            const size = counted(trace.messageBytes(0) / run.elementBytes, 'number');
            const facts = `${counted(metrics.steps, 'step')}, ${size} at a time`;
            return { title: WAYS[way].title, picture: <Chords trace={trace} />, facts, metrics };
          }),
        ),
      [scenario, ways, varies, chosen],
    ),
  );
  if (!lanes) return undefined;
  const [winner, second] = lanes.toSorted((a, b) => a.metrics.seconds - b.metrics.seconds);
  return (
    <>
      <Lanes lanes={lanes} winner={winner} />
      <output className="story-caption">
        {winner.title}, the sum is done {formatRatio(second.metrics.seconds / winner.metrics.seconds)} times
        as fast as {second.title.toLowerCase()}. <strong>{winner === lanes.at(-1) && found}</strong>
      </output>
      {slider}
    </>
  );
}
