import { useCallback, type CSSProperties, type JSX } from 'react';
import { withWay, type Chapter, type Figure } from '../../lessons/story/chapters.ts';
import { grouped } from '../../text/phrases.ts';
import { measure, useResolved } from './runs.ts';
import { formatRatio, useDial } from './race.tsx';
import './winner-map.css';

/** A lead of this many times gets the full colour. */
const CLEAR_LEAD = 4;

export function WinnerMap(props: Chapter & Extract<Figure, { kind: 'map' }>): JSX.Element {
  const { id, scenario, ways, ranks, counts, dial } = props;
  const [alpha, slider] = useDial(id, dial, (seconds) => `${Number((seconds * 1e6).toPrecision(3))} µs`);
  const map = useResolved(
    useCallback(
      async (signal: AbortSignal) => {
        const race = async (size: {
          ranks: number;
          count: number;
        }): Promise<{ winner: number; lead: number }> => {
          const runs = ways.map((way) => measure({ ...withWay(scenario, way), ...size, network: { alpha } }));
          const [a, b] = (await Promise.all(runs)).map(({ seconds }) => seconds);
          return { winner: a <= b ? 0 : 1, lead: Math.max(a / b, b / a) };
        };
        const rows = [];
        for (const count of counts) {
          // A dragged slider passes values whose maps nobody will see.
          signal.throwIfAborted();
          rows.push(await Promise.all(ranks.map((some) => race({ ranks: some, count }))));
        }
        return { alpha, rows };
      },
      [scenario, ways, ranks, counts, alpha],
    ),
  );
  const tiles = map?.rows.flat() ?? [];
  return (
    <>
      <table className="winner-map" aria-busy={map?.alpha !== alpha}>
        <thead>
          <tr>
            <th scope="col" rowSpan={2}>
              Numbers in each vector
            </th>
            <th colSpan={ranks.length}>Computers</th>
          </tr>
          <tr>
            {ranks.map((some) => (
              <th key={some} scope="col">
                {some}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {counts.map((count, row) => (
            <tr key={count}>
              <th scope="row">{grouped(count)}</th>
              {ranks.map((some, column) => {
                const tile = map?.rows[row][column];
                if (!tile) return <td key={some}>…</td>;
                const strength = Math.min(1, Math.log(tile.lead) / Math.log(CLEAR_LEAD));
                return (
                  <td
                    key={some}
                    className={ways[tile.winner]}
                    style={{ '--lead': strength } as CSSProperties}
                  >
                    <strong>{ways[tile.winner]}</strong> {formatRatio(tile.lead)}×
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
      <output className="story-caption">
        A tile names the winner, and how many times as fast it is.{' '}
        {map && (
          <strong>
            Races won by {ways[0]}: {tiles.filter(({ winner }) => winner === 0).length} of {tiles.length}.
          </strong>
        )}
      </output>
      {slider}
    </>
  );
}
