import { hasOwnArrays } from '../../scenario/choice.ts';
import { stack, type Figure } from './figure.ts';
import { programFigure } from './program.ts';
import { figureSize, momentFigure, storyboardFigure, type FigureSource } from './runs.ts';

/** The chosen view. As in the page, a program's own arrays stand in for its buffers. */
export function viewFigure(subject: FigureSource, position: number): Figure {
  const { scenario, runs, display } = subject;
  const programs =
    display.view === 'buffers' || display.view === 'storyboard'
      ? runs.filter(({ choice }) => hasOwnArrays({ ...scenario, algorithms: [choice] }))
      : [];
  const figures = programs.map((run) => programFigure(subject, run, position));
  const others = {
    ...subject,
    runs: runs.filter((run) => !programs.includes(run)),
    size: figureSize(subject),
  };
  if (others.runs.length > 0)
    figures.push(display.view === 'storyboard' ? storyboardFigure(others) : momentFigure(others, position));
  return figures.reduce(stack);
}
