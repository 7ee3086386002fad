import type { JSX } from 'react';
import { SEGMENT_KINDS, type PathSummary } from '../../network/critical-path.ts';
import { formatSeconds } from '../../text/units.ts';
import { THEMES } from '../../views/paint/theme.ts';
import { useTheme } from '../theme/theme.ts';
import './path-bar.css';

/** A critical path's parts end to end. The full width is `span` seconds. */
export function PathBar({ path: { split }, span }: { path: PathSummary; span: number }): JSX.Element {
  const colours = THEMES[useTheme(({ name }) => name)].path;
  const kinds = SEGMENT_KINDS.filter((kind) => split[kind] > 0);
  const text = kinds.map((kind) => `${kind} ${formatSeconds(split[kind], 3)}`).join(', ') || 'no time';
  return (
    <span className="path-bar" title={text}>
      <span className="unseen">{text}</span>
      {kinds.map((kind) => (
        <i key={kind} style={{ width: `${(100 * split[kind]) / span}%`, background: colours[kind] }} />
      ))}
    </span>
  );
}

/** Names the colours. Of a single path it also gives the times. */
export function PathKey({ paths }: { paths: PathSummary[] }): JSX.Element {
  const colours = THEMES[useTheme(({ name }) => name)].path;
  return (
    <p className="path-key muted small" aria-hidden="true">
      {SEGMENT_KINDS.filter((kind) => paths.some(({ split }) => split[kind] > 0)).map((kind) => (
        <span key={kind}>
          <i style={{ background: colours[kind] }} />
          {kind} {paths.length === 1 && formatSeconds(paths[0].split[kind], 3)}
        </span>
      ))}
    </p>
  );
}
