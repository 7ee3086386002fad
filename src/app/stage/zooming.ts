import type { Zoom } from '../../scenario/links/display.ts';
import { isMagnifying, panned, WHOLE, zoomed, zoomOn } from '../../views/model/window.ts';
import { setDisplay, useStore } from '../shell/store.ts';

/** Shares of the picture's width and height. */
interface Shares {
  x: number;
  y: number;
}

/** Ranks run across the picture, except in the timeline, where they run down. */
export function onAxes({ x, y }: Shares): { across: number; along: number } {
  return useStore.getState().display.view === 'timeline' ? { across: y, along: x } : { across: x, along: y };
}

/** Rounded as its link will be, so that the link gives the same frame. */
export function setZoom(zoom: Zoom | undefined): void {
  const short = (value: number): number => Number(value.toFixed(6));
  setDisplay({
    zoom: zoom && { scale: short(zoom.scale), across: short(zoom.across), along: short(zoom.along) },
  });
}

export function zoomBy(factor: number): void {
  const { display, scenario } = useStore.getState();
  setZoom(zoomed(display.zoom ?? WHOLE, factor, scenario.ranks));
}

export function panBy(by: Shares): void {
  const { zoom } = useStore.getState().display;
  if (zoom) setZoom(panned(zoom, onAxes(by)));
}

/** Selects a rank, and brings it into view: in detail, or in the whole of a drawing that places the ranks freely. */
export function findRank(rank: number): void {
  const { display, scenario } = useStore.getState();
  setDisplay({ rank, cell: undefined });
  setZoom(
    isMagnifying(display.view, scenario.ranks) ? undefined : zoomOn(rank, scenario.ranks, display.zoom),
  );
}
