import { memo, useEffect, useRef, useState, type JSX } from 'react';
import { findAlgorithm } from '../../algorithms/registry.ts';
import { OWN_SOURCE } from '../../engine/index.ts';
import { findTwin } from '../../programs/c/twins.ts';
import { ownParameters } from '../../scenario/edits.ts';
import { setMode } from '../controls/editing.ts';
import { fileText, siteFile } from '../../views/program/files.ts';
import { followedRank } from '../runs/runs.ts';
import { placeIn } from './source-place.ts';
import { useStore, type ShownRun } from '../shell/store.ts';
import { Tabs } from '../ui/tabs.tsx';
import './source-card.css';

/** The very files that run, each fetched when it is first shown. */
const SOURCES = import.meta.glob<string>(['../../algorithms/*/**/*.ts', '!**/index.ts'], {
  query: '?raw',
  import: 'default',
});
const TOKEN =
  /(\/\/.*$|'[^']*'|`[^`]*`|\b(?:const|let|int|void|char|for|of|if|else|while|return|function|yield|break|continue)\b)/;

/** A file's lines: undefined while it loads, and empty if it cannot be had. */
function useSource(path: string | undefined): string[] | undefined {
  const [files, setFiles] = useState<Record<string, string[]>>({});
  useEffect(() => {
    if (!path) return;
    const keep = (lines: string[]): void => setFiles((known) => ({ ...known, [path]: lines }));
    (SOURCES[`../../${path}`]?.() ?? Promise.reject()).then(
      (text) => keep(text.split('\n')),
      () => keep([]),
    );
  }, [path]);
  return path ? files[path] : undefined;
}

/** The same algorithm in C, if there is one for the run as it is set. Its text comes once it `isWanted`. */
function useTwin(
  { scenario, about }: ShownRun,
  isWanted: boolean,
): { hasTwin: boolean; twin: string | undefined } {
  const {
    collective,
    algorithms: [choice],
  } = scenario;
  const isPlain =
    about?.isTextbookProgram && !about.library && Object.keys(ownParameters(collective, choice)).length === 0;
  const load = isPlain && collective !== 'program' ? findTwin(collective, choice.id) : undefined;
  const [loaded, setLoaded] = useState<{ load: typeof load; text: string }>();
  useEffect(() => {
    if (isWanted)
      load?.().then(
        (text) => setLoaded({ load, text }),
        () => setLoaded({ load, text: '' }),
      );
  }, [load, isWanted]);
  return {
    hasTwin: load !== undefined,
    twin: isWanted && load && loaded?.load === load ? loaded.text : undefined,
  };
}

async function runTwin(source: string): Promise<void> {
  (await import('../write/programs.ts')).openProgram({ source, language: 'c' });
}

function tokenClass(token: string): string {
  if (token.startsWith('//')) return 'comment';
  return /^['`]/.test(token) ? 'string' : 'keyword';
}

const Line = memo(function Line({ text, lit }: { text: string; lit: boolean }): JSX.Element {
  const indent = text.length - text.trimStart().length;
  const Tag = lit ? 'mark' : 'span';
  return (
    <Tag className="line" style={{ paddingLeft: `calc(1rem + ${indent + 4}ch)` }}>
      {text
        .trimStart()
        .split(TOKEN)
        .map((token, index) =>
          index % 2 === 1 ? (
            <span key={index} className={tokenClass(token)}>
              {token}
            </span>
          ) : (
            token
          ),
        )}
      {'\n'}
    </Tag>
  );
});

function EditButton({ run: { scenario, about } }: { run: ShownRun }): JSX.Element | null {
  const isOwn = scenario.algorithms[0].id === OWN_SOURCE;
  const textbook =
    about?.isTextbookProgram && !about.library && findAlgorithm(scenario.collective, about.textbookId ?? '');
  const edit = async (): Promise<void> => {
    if (textbook) await (await import('../write/programs.ts')).editCopy(textbook, about.parameters);
    else setMode('write');
  };
  return isOwn || textbook ? (
    <button type="button" className="link" onClick={() => void edit()}>
      {isOwn ? 'Edit' : 'Edit a copy'}
    </button>
  ) : null;
}

/** Not scrollIntoView, which would move the whole page on a phone. */
function revealLitLine(pane: HTMLElement | null): void {
  const lit = pane?.querySelector('mark');
  if (!pane || !lit) return;
  const isSeen =
    lit.offsetTop >= pane.scrollTop &&
    lit.offsetTop + 2 * lit.offsetHeight <= pane.scrollTop + pane.clientHeight;
  if (!isSeen) pane.scrollTop = lit.offsetTop - pane.clientHeight / 2;
}

export function SourceCard({ run }: { run: ShownRun }): JSX.Element {
  const rank = useStore(followedRank);
  const place = useStore(placeIn);
  const ownFile = place && siteFile(place);
  const isOwn = ownFile !== undefined;
  const file = useSource(isOwn ? undefined : place?.path);
  const lines = isOwn ? fileText(run.scenario.algorithms[0], ownFile).split(/\r\n?|\n/) : file;
  const [language, setLanguage] = useState<'JavaScript' | 'C'>('JavaScript');
  const { hasTwin, twin } = useTwin(run, language === 'C');
  const code = useRef<HTMLPreElement>(null);

  // Measuring in mid-frame would force a layout, so it waits until the frame is over.
  useEffect(() => void setTimeout(() => revealLitLine(code.current)));

  return (
    <section className="card source-card" aria-label="Source">
      <header>
        <h2>What rank {rank} runs</h2>
        {hasTwin ? (
          <Tabs
            label="Language"
            names={['JavaScript', 'C']}
            current={language}
            title={(name) => (name === 'C' ? name : 'JS')}
            onPick={setLanguage}
          />
        ) : (
          <span className="muted" title={place && `src/${place.path}`}>
            {!isOwn && place?.path.split('/').slice(-2).join('/')}
          </span>
        )}
        {twin ? (
          <button type="button" className="link" onClick={() => void runTwin(twin)}>
            Run this C
          </button>
        ) : (
          <EditButton run={run} />
        )}
      </header>
      {!place && <p className="muted">It has nothing to do.</p>}
      {(lines?.length === 0 || twin === '') && (
        <p className="muted">The source could not be loaded. Check the connection and reload the page.</p>
      )}
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls, so the keyboard must reach it */}
      <pre ref={code} tabIndex={0}>
        {twin
          ?.trimEnd()
          .split('\n')
          .map((text, index) => (
            <Line key={index} text={text} lit={false} />
          ))}
        {place &&
          !twin &&
          lines
            ?.slice(place.top - 1, place.bottom)
            .map((text, index) => (
              <Line
                key={index}
                text={text.replace(/^export (default )?/, '')}
                lit={place.lit.includes(place.top + index)}
              />
            ))}
      </pre>
    </section>
  );
}
