import { Scan, ZoomIn, ZoomOut } from 'lucide-react';
import { useEffect, useRef, useState, type JSX } from 'react';
import { grouped } from '../../text/phrases.ts';
import { isMagnifying, mostScale, rankWindow } from '../../views/model/window.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { setDisplay, useStore, type State } from '../shell/store.ts';
import { findRank, zoomBy } from './zooming.ts';
import './zoom-bar.css';

/** With no more ranks than this, any one is found at a glance. */
const FEW_RANKS = 16;

function rankIn(text: string, ranks: number): number | undefined {
  const digits = text.replaceAll(/[\s,]/g, '');
  return /^\d+$/.test(digits) && Number(digits) < ranks ? Number(digits) : undefined;
}

function RankFinder({ ranks }: { ranks: number }): JSX.Element {
  const [text, setText] = useState('');
  /** The view when typing began. Each key starts from it, so "20" on the way to "200" leaves no trace. */
  const base = useRef<Partial<State['display']>>({});
  const problem =
    text.trim() !== '' && rankIn(text, ranks) === undefined
      ? `Give a rank from 0 to ${grouped(ranks - 1)}.`
      : undefined;

  // A rank that was past the last one is found once there are enough.
  const refused = useRef<string>(undefined);
  useEffect(() => {
    const rank = rankIn(refused.current ?? '', ranks);
    if (rank === undefined) return;
    refused.current = undefined;
    findRank(rank);
  }, [ranks]);

  function type(typed: string, isFirst: boolean): void {
    const { rank, cell, zoom } = useStore.getState().display;
    if (isFirst) base.current = { rank, cell, zoom };
    setText(typed);
    setDisplay(base.current);
    const found = rankIn(typed, ranks);
    refused.current = found === undefined ? typed : undefined;
    if (found !== undefined) findRank(found);
  }

  return (
    <>
      {problem && <span role="alert">{problem}</span>}
      <TextInput
        inputMode="numeric"
        aria-label="Find a rank"
        placeholder="Find a rank"
        value={text}
        problem={problem}
        onType={type}
        onDiscard={() => type('', true)}
      />
    </>
  );
}

export function ZoomBar(): JSX.Element {
  const ranks = useStore((state) => state.scenario.ranks);
  const zoom = useStore((state) => state.display.zoom);
  const isMagnified = useStore(({ display }) => isMagnifying(display.view, ranks));
  const { first, count } = rankWindow(ranks, zoom);
  return (
    <span className="zoom-bar">
      {zoom &&
        (isMagnified
          ? 'Drag to pan.'
          : `Ranks ${grouped(first)}–${grouped(first + count - 1)}. Drag to pan.`)}
      {ranks > FEW_RANKS && <RankFinder ranks={ranks} />}
      <IconButton
        icon={ZoomOut}
        label="Zoom out"
        shortcut="O"
        disabled={!zoom}
        onClick={() => zoomBy(1 / 2)}
      />
      <IconButton
        icon={ZoomIn}
        label="Zoom in"
        shortcut="I"
        disabled={(zoom?.scale ?? 1) >= mostScale(ranks)}
        onClick={() => zoomBy(2)}
      />
      <IconButton
        icon={Scan}
        label="Show all"
        shortcut="0"
        disabled={!zoom}
        onClick={() => setDisplay({ zoom: undefined })}
      />
    </span>
  );
}
