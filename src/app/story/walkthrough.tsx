import { max, timer } from 'd3';
import { Dices, RotateCcw, StepForward } from 'lucide-react';
import { useCallback, useEffect, useRef, useState, type JSX } from 'react';
import { withNumbers, withWay, type Chapter, type Way } from '../../lessons/story/chapters.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { counted } from '../../text/phrases.ts';
import { prefersStillness } from '../playback/playback.ts';
import { notePicture } from '../stage/first-picture.ts';
import { recordRun, useResolved } from './runs.ts';
import { Computers } from './computers.tsx';
import { describeDeliveries, readExchange, type Exchange } from './exchange.ts';
import { useSetting } from './settings.ts';
import { Slider } from './slider.tsx';

const STEP_MS = 1300;
const REWIND_MS = 450;

/** The numbers that the reader was dealt stay the same from chapter to chapter. */
function useExchange(scenario: Scenario, way: Way): Exchange | undefined {
  const [deal] = useSetting('deal');
  const exchange = useResolved(
    useCallback(
      () => recordRun(withNumbers(withWay(scenario, way), deal)).then(readExchange),
      [scenario, way, deal],
    ),
  );
  useEffect(() => exchange && notePicture(), [exchange]);
  return exchange;
}

/** Follows `target` smoothly. */
function useGlide(target: number): number {
  const [position, setPosition] = useState(target);
  const reached = useRef(target);
  useEffect(() => {
    const from = reached.current;
    const duration = target > from ? STEP_MS : REWIND_MS;
    const clock = timer((elapsed) => {
      const isOver = elapsed >= duration || from === target;
      reached.current = isOver ? target : from + ((target - from) * elapsed) / duration;
      setPosition(reached.current);
      if (isOver) clock.stop();
    });
    return () => clock.stop();
  }, [target]);
  return prefersStillness() ? target : position;
}

export function Goal({ scenario }: Chapter): JSX.Element | undefined {
  const [deal, setDeal] = useSetting('deal');
  const exchange = useExchange(scenario, 'ring');
  return (
    exchange && (
      <>
        <Computers exchange={exchange} />
        <output className="story-caption">
          The first numbers make {exchange.own.map(([first]) => first.text).join(' + ')} ={' '}
          {exchange.sums[exchange.steps.length][0][0]?.text}.
        </output>
        <div className="story-control">
          <button type="button" className="button" onClick={() => setDeal(deal + 1)}>
            <Dices /> Try other numbers
          </button>
        </div>
      </>
    )
  );
}

export function Walkthrough({ id, scenario, way }: Chapter & { way: Way }): JSX.Element | undefined {
  const exchange = useExchange(scenario, way);
  const [done, setDone] = useSetting(id);
  const position = useGlide(done);
  if (!exchange) return undefined;
  const last = exchange.steps.length;
  const longest = max(exchange.steps.flat(), ({ carried }) => carried.length) ?? 0;
  return (
    <>
      <Computers exchange={exchange} position={position} />
      <output className="story-caption">
        {done === 0 ? 'Nothing has been sent yet.' : describeDeliveries(exchange, done - 1)}
        {done === last && (
          <strong>
            {' '}
            All have the sum: {counted(last, 'step')}, with {counted(longest, 'number')} in each message.
          </strong>
        )}
      </output>
      <div className="story-control">
        <button type="button" className="button act" onClick={() => setDone(done === last ? 0 : done + 1)}>
          {done === last ? <RotateCcw /> : <StepForward />}
          {done === last ? 'Again' : 'Take a step'}
        </button>
        <Slider label="Steps taken" text={`${done} of ${last}`} index={done} last={last} onChange={setDone} />
      </div>
    </>
  );
}
