import { useMemo, useState, type JSX, type KeyboardEvent } from 'react';
import type { SweepPlan } from '../../analysis/sweep/plan.ts';
import { buildChart } from '../../views/charts/charts.ts';
import { clamp } from '../../views/model/clamp.ts';
import { THEMES } from '../../views/paint/theme.ts';
import { SvgShapes } from '../ui/svg-shapes.tsx';
import { inSameEntry } from '../shell/address.ts';
import { visitPoint } from '../controls/editing.ts';
import { useStore } from '../shell/store.ts';
import { useTheme } from '../theme/theme.ts';
import { useSurvey } from './survey.ts';
import { useSize } from '../ui/use-size.ts';

/** The page's smallest type size, at which a chart is drawn one to one. */
const BASE_FONT_PX = 14;

/** A sweep's chart. Each point is a button that opens its run. */
export function ChartPicture({ plan }: { plan: SweepPlan }): JSX.Element {
  const points = useSurvey((survey) => survey.points);
  const explanations = useSurvey((survey) => survey.explanations);
  const current = useStore((state) => state.scenario);
  const theme = THEMES[useTheme(({ name }) => name)];
  const [ref, size] = useSize();
  const [pointed, setPointed] = useState<number>();
  const zoom = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / BASE_FONT_PX;
  const [width, height] = [(size?.width ?? 0) / zoom, (size?.height ?? 0) / zoom];
  const { shapes, spots } = useMemo(
    () =>
      width > 0
        ? buildChart({ plan, points, explanations, current, theme, width, height })
        : { shapes: [], spots: [] },
    [plan, points, explanations, current, theme, width, height],
  );
  const tip = pointed === undefined ? undefined : spots.at(pointed);

  function move(event: KeyboardEvent<HTMLElement>, from: number): void {
    const row = plan.ranks.length > 1 ? plan.sizes.length : 1;
    const by = { ArrowLeft: -1, ArrowRight: 1, ArrowDown: -row, ArrowUp: row }[event.key];
    if (by === undefined) return;
    event.preventDefault();
    event.currentTarget.parentElement
      ?.querySelectorAll('button')
      [clamp(from + by, 0, spots.length - 1)].focus();
  }

  return (
    <div className="chart" ref={ref} onPointerLeave={() => setPointed(undefined)}>
      <svg viewBox={`0 0 ${width} ${height}`} strokeLinejoin="round">
        <SvgShapes shapes={shapes} />
      </svg>
      {spots.map((spot, index) => (
        <button
          key={spot.title}
          type="button"
          aria-label={`Watch ${spot.title}. ${spot.lines.join('. ')}`}
          tabIndex={index === (pointed ?? 0) ? 0 : -1}
          style={{
            left: spot.x * zoom,
            top: spot.y * zoom,
            width: spot.width * zoom,
            height: spot.height * zoom,
          }}
          onClick={() => visitPoint(spot.scenario)}
          onFocus={() => setPointed(index)}
          onBlur={() => setPointed(undefined)}
          onKeyDown={(event) => move(event, index)}
          onPointerEnter={({ buttons, pointerType }) => {
            setPointed(index);
            if (buttons === 1 && pointerType === 'mouse') inSameEntry(() => visitPoint(spot.scenario));
          }}
        />
      ))}
      {tip && (
        <div
          className="chart-tip"
          aria-hidden="true"
          style={
            tip.x > width / 2
              ? { right: (width - tip.x + 6) * zoom }
              : { left: (tip.x + tip.width + 6) * zoom }
          }
        >
          <strong>{tip.title}</strong>
          {tip.lines.map((line, index) => (
            <span key={index}>{line}</span>
          ))}
        </div>
      )}
    </div>
  );
}
