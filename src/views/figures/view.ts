import { hasOwnArrays } from '../../scenario/choice.ts';
import type { Figure } from './figure.ts';
import { programFigure } from './program.ts';
import { momentFigure, storyboardFigure, type FigureSource } from './runs.ts';

/** The chosen view. As in the page, a program's own arrays stand in for its buffers. */
export function viewFigure(subject: FigureSource, position: number): Figure {
  const { view } = subject.display;
  if (hasOwnArrays(subject.scenario) && (view === 'buffers' || view === 'storyboard'))
    return programFigure(subject, position);
  return view === 'storyboard' ? storyboardFigure(subject) : momentFigure(subject, position);
}
