import { Fragment, useState, type CSSProperties, type JSX } from 'react';
import {
  arraySuffix,
  glimpse,
  originColour,
  shortValue,
  splitStretches,
  stretchCaption,
  type ShownArray,
} from '../../views/program/arrays.ts';

export function rankStyle(rank: number, ranks: number): CSSProperties {
  const { fill, ink } = originColour(rank, ranks);
  return { background: fill, color: ink };
}

interface Props {
  array: ShownArray;
  rank: number;
  ranks: number;
  /** The rank is in the call that last used the array. */
  isInUse: boolean;
}

export function ArrayCells({ array, rank, ranks, isInUse }: Props): JSX.Element {
  const { name, type, length, cells } = array;
  const [isOpen, setOpen] = useState(false);
  const few = glimpse(cells);
  const shown = isOpen ? cells : few;
  const hasIndexes = length !== undefined && length > 1;
  return (
    <figure className="array" aria-label={name}>
      <figcaption>
        <span className="muted">{type}</span> {name}
        <span className="muted">{arraySuffix(array)}</span>
      </figcaption>
      <div className="stretches">
        {splitStretches(shown).map((stretch, place) => (
          <Fragment key={place}>
            {stretch.followsGap && <span className="gap">…</span>}
            <div className="stretch">
              <div className="values">
                {stretch.cells.map(({ index, value, origin, isTouched }, at) => (
                  <span
                    key={at}
                    className={isInUse && isTouched ? 'value in-use' : 'value'}
                    style={rankStyle(origin, ranks)}
                    title={`${hasIndexes ? `${name}[${index}]` : name} = ${value}`}
                  >
                    {shortValue(value)}
                  </span>
                ))}
              </div>
              <small>{stretchCaption(array, stretch, rank)}</small>
            </div>
          </Fragment>
        ))}
        {hasIndexes && (shown.at(-1)?.index ?? 0) < length - 1 && <span className="gap">…</span>}
        {few.length < cells.length && (
          <button type="button" className="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {isOpen ? 'fewer' : 'more'}
          </button>
        )}
      </div>
    </figure>
  );
}
