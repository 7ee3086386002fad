import type { JSX } from 'react';
import { describeFit, type Fit } from '../../analysis/fitting/fit.ts';
import { capitalized } from '../../text/phrases.ts';
import { fitShapes } from '../../views/charts/measured.ts';
import { THEMES } from '../../views/paint/theme.ts';
import { SvgShapes } from '../ui/svg-shapes.tsx';
import { useTheme } from '../theme/theme.ts';
import './fit-figure.css';

const SIZE = { width: 480, height: 150 };

export function FitFigure({ fit }: { fit: Fit }): JSX.Element {
  const theme = THEMES[useTheme(({ name }) => name)];
  return (
    <figure className="fit">
      <svg viewBox={`0 0 ${SIZE.width} ${SIZE.height}`} aria-hidden="true">
        <SvgShapes shapes={fitShapes({ ...fit, ...fit.piecewise }, theme, SIZE)} />
      </svg>
      <figcaption>{capitalized(describeFit(fit, true))}.</figcaption>
    </figure>
  );
}
