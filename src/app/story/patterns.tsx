import { pointRadial, range } from 'd3';
import type { CSSProperties, JSX } from 'react';
import { rowsOfStep, type Trace } from '../../engine/index.ts';
import { rankColour } from '../../views/paint/theme.ts';

/* Who sends to whom in a run, as small pictures without words. */

const MOST_STEPS = 12;
const LADDER = { width: 280, height: 104 };

/** Each sender and receiver once. */
function pairs(trace: Trace, messages: number[]): number[][] {
  const all = messages.map((message) => [trace.sender(message), trace.receiver(message)]);
  return [...new Map(all.map((pair) => [`${pair}`, pair])).values()];
}

/** The ranks in a circle. */
export function Chords({ trace }: { trace: Trace }): JSX.Element {
  const { ranks } = trace;
  const points = range(ranks).map((rank) => pointRadial((2 * Math.PI * rank) / ranks - Math.PI / 4, 44));
  const lines = pairs(trace, range(trace.messages.length)).map(
    ([from, to]) => `M${points[from]}L${points[to]}`,
  );
  return (
    <svg className="lane-picture" viewBox="-52 -52 104 104" aria-hidden="true">
      <path d={lines.join('')} stroke="var(--muted)" strokeWidth={6 / Math.sqrt(lines.length + ranks)} />
      {points.map(([x, y], rank) => (
        <circle key={rank} cx={x} cy={y} r={15 / Math.sqrt(ranks)} fill={rankColour(rank, ranks).fill} />
      ))}
    </svg>
  );
}

/** A row for each rank, with the first steps from left to right. */
export function Ladder({ trace }: { trace: Trace }): JSX.Element {
  const { ranks } = trace;
  const steps = Math.min(trace.steps, MOST_STEPS);
  const x = (step: number): number => (step * LADDER.width) / steps;
  const y = (rank: number): number => (rank * LADDER.height) / (ranks - 1);
  return (
    <svg viewBox={`-6 -6 ${LADDER.width + 12} ${LADDER.height + 12}`} aria-hidden="true" fill="none">
      <path
        d={range(ranks)
          .map((rank) => `M0 ${y(rank)}H${LADDER.width}`)
          .join('')}
        stroke="var(--border)"
        strokeWidth={0.7}
      />
      {range(steps).map((step) => (
        <g key={step} className="rung" style={{ '--step': step, '--steps': steps } as CSSProperties}>
          {pairs(trace, range(...rowsOfStep(trace.messages, step))).map(([from, to]) => (
            <path
              key={`${from} ${to}`}
              d={`M${x(step)} ${y(from)}C${x(step + 0.5)} ${y(from)} ${x(step + 0.5)} ${y(to)} ${x(step + 1)} ${y(to)}`}
              pathLength={1}
              stroke={rankColour(from, ranks).fill}
              strokeWidth={Math.min(1.8, 14 / steps)}
            />
          ))}
        </g>
      ))}
      {range(ranks).map((rank) => (
        <circle key={rank} cy={y(rank)} r={ranks > 8 ? 2.6 : 3.6} fill={rankColour(rank, ranks).fill} />
      ))}
    </svg>
  );
}
