import { clamp } from './model/clamp.ts';
import { arrow, bowed } from './paint/curves.ts';
import { boxAround, type Point, type Shape } from './paint/scene.ts';
import { rankColour, type Theme } from './paint/theme.ts';

/** Ranks on a circle within a square of `side`, each with an arrow to the one that it waits for. */
export function waitCycleShapes(
  cycle: readonly number[],
  ranks: number,
  theme: Theme,
  side: number,
): Shape[] {
  const radius = clamp((side * 0.7) / cycle.length, 1.5, side / 10);
  const reach = side / 2 - radius - 4;
  const at = (place: number): Point => {
    const angle = (2 * Math.PI * place) / cycle.length;
    return { x: side / 2 + reach * Math.sin(angle), y: side / 2 - reach * Math.cos(angle) };
  };
  const bow = Math.tan(Math.PI / (2 * Math.max(3, cycle.length))) * 0.66;
  return cycle.flatMap((rank, place): Shape[] => {
    const { fill, ink } = rankColour(rank, ranks);
    // A rank that waits for itself has a loop.
    const curve =
      cycle.length > 1
        ? bowed(at(place), at(place + 1), bow, radius + 2)
        : bowed({ ...at(0), x: side / 2 - radius }, { ...at(0), x: side / 2 + radius }, -2, radius / 2);
    const name: Shape = {
      kind: 'text',
      ...at(place),
      text: `${rank}`,
      size: radius,
      weight: 600,
      anchor: 'middle',
      fill: ink,
    };
    return [
      ...arrow(curve, { stroke: theme.danger, strokeWidth: 1.8 }, Math.min(7, radius)),
      { kind: 'rect', ...boxAround(at(place), 2 * radius), radius, fill },
      ...(radius >= 7 ? [name] : []),
    ];
  });
}
