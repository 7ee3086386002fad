import { hcl, rgb } from 'd3';
import type { SegmentKind } from '../../network/critical-path.ts';

export interface Theme {
  name: 'light' | 'dark';
  surface: string;
  text: string;
  muted: string;
  line: string;
  faint: string;
  empty: string;
  finished: string;
  onFinished: string;
  danger: string;
  accent: string;
  /** One for each algorithm in a comparison. */
  series: string[];
  /** The parts of a critical path. */
  path: Record<SegmentKind, string>;
}

export const THEMES: Record<Theme['name'], Theme> = {
  light: {
    name: 'light',
    surface: '#ffffff',
    text: '#1b2230',
    muted: '#5b667c',
    line: '#aeb7c8',
    faint: '#e3e7ee',
    empty: '#f0f2f7',
    finished: '#46516b',
    onFinished: '#ffffff',
    danger: '#c62f3e',
    accent: '#2f62c9',
    series: ['#123f8f', '#a34a00', '#0c8268', '#805cdd'],
    path: {
      latency: '#e2b12e',
      bandwidth: '#46516b',
      reduction: '#56b4e9',
      waiting: '#c62f3e',
      computing: '#278a6e',
    },
  },
  dark: {
    name: 'dark',
    surface: '#171c27',
    text: '#e9edf5',
    muted: '#9ba6bb',
    line: '#5d6a83',
    faint: '#2d3647',
    empty: '#222938',
    finished: '#56648a',
    onFinished: '#ffffff',
    danger: '#ff7b86',
    accent: '#86aefc',
    series: ['#7c95ee', '#d9953f', '#63d8aa', '#e2d0ff'],
    path: {
      latency: '#f0c955',
      bandwidth: '#737d99',
      reduction: '#56b4e9',
      waiting: '#ff7b86',
      computing: '#b8fbc5',
    },
  },
};

/** These and the series differ in lightness as well as hue, so that colour-blind readers can tell them apart. */
const DISTINCT = ['#1559c7', '#f7ad58', '#2ea07f', '#cf433f', '#8580f0', '#988a1d', '#78cffc', '#8e3d61'];
const DARK_INK = '#141922';
const LIGHT_ENOUGH_FOR_DARK_INK = 52;

export interface RankColour {
  fill: string;
  /** For text on the fill. */
  ink: string;
}

const palettes = new Map<number, RankColour[]>();
const MOST_COLOURS = 256;

/** A few ranks get distinct colours. More get a sweep of hues, with neighbours apart in lightness while that can be seen. */
function palette(size: number): RankColour[] {
  return Array.from({ length: size }, (_, rank) => {
    const lightness = size > 32 ? 57 : rank % 2 === 0 ? 46 : 68;
    const fill =
      size <= DISTINCT.length ? DISTINCT[rank] : hcl(275 + (rank * 335) / size, 52, lightness).formatHex();
    return { fill, ink: hcl(fill).l > LIGHT_ENOUGH_FOR_DARK_INK ? DARK_INK : '#ffffff' };
  });
}

/** A rank's one colour, in every view and theme. */
export function rankColour(rank: number, size: number): RankColour {
  const length = Math.min(size, MOST_COLOURS);
  let colours = palettes.get(length);
  if (!colours) palettes.set(length, (colours = palette(length)));
  return colours[Math.floor((rank * length) / size)];
}

export function seriesColour({ series }: Theme, index: number): string {
  return series[index % series.length];
}

/** An opaque colour `share` of the way between two. d3's interpolators would add 2.6 kB to the first load. */
export function mixColours(from: string, to: string, share: number): string {
  const [start, end] = [rgb(from), rgb(to)];
  const mix = (part: 'r' | 'g' | 'b'): number => start[part] + share * (end[part] - start[part]);
  return rgb(mix('r'), mix('g'), mix('b')).formatRgb();
}
