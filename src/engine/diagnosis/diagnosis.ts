import { EventKind, isSend, NONE, type Trace } from '../trace/trace.ts';

/** The `path` of a site in a user's own program. In its other files it is `custom/NAME`. */
export const OWN_SOURCE = 'custom';

/** A line in a file under src/, or in the user's own program. */
export interface Site {
  path: string;
  line: number;
}

/** One end of a message. */
export interface Endpoint {
  rank: number;
  sending: boolean;
  /** Left out where a receive takes any. */
  peer?: number | undefined;
  tag?: number | undefined;
  bytes: number;
  site?: Site | undefined;
  /** It is not a message, but the request of a nonblocking collective. */
  isCollective?: true;
  /** It looks for a message of any size. */
  isProbe?: true;
}

/** What a rank did, and the last step that was over by then: -1 before the first. */
export interface Act {
  rank: number;
  step: number;
  site?: Site | undefined;
}

/** The first wrong bytes of a kind. Buffer 0 is the input and 1 the output. */
export interface WrongData {
  cell: { rank: number; buffer: number; offset: number; bytes: number };
  expected: string;
  found: string;
  /** Of a reduction: the ranks that it lacks, counts twice and should not include, and its first operands from left to right. */
  missing?: number[];
  doubled?: number[];
  extra?: number[];
  order?: number[];
  /** Left out if nothing ever wrote the cell, or the run is too long to follow. */
  cause?: Act | undefined;
}

/** The first call on which the ranks of a group disagree. */
export interface Mismatch {
  /** The group's members, as ranks of the world. */
  group: number[];
  /** Counted from 1. */
  call: number;
  fields: string[];
  /** The ranks that call alike, the majority first. `collective` is left out for those that end without calling. */
  sides: { ranks: number[]; collective?: string | undefined; text: string; site?: Site | undefined }[];
}

/** A problem's facts as data. Each kind of problem has those that apply to it. */
export interface Diagnosis {
  /** Where and when the first rank concerned met the problem. */
  site?: Site | undefined;
  step?: number | undefined;
  data?: WrongData;
  /** What each stuck rank waits for, the ranks of the cycle first and in its order. */
  waits?: Endpoint[];
  cycle?: number[];
  /** The eager limit under which the run hangs. */
  eagerBytes?: number;
  /** The sends and receives at fault: both ends of a truncation, messages never received, requests never waited for. */
  endpoints?: Endpoint[];
  /** A number out of bounds. `most` is below `least` where no value would do. */
  bounds?: { what: string; value: string; least: number; most: number };
  mismatch?: Mismatch;
  /** The wildcard receive or waitAny that leads to the problem: the send or request it took, and one that does better. */
  choice?: {
    kind: 'receive' | 'waitAny';
    rank: number;
    site: Site | undefined;
    taken: Endpoint;
    other: Endpoint;
  };
}

/** Lists in a diagnosis stop at this length. */
export const MOST_LISTED = 256;

let latest: { text: string; site: Site | undefined } = { text: '', site: undefined };

/** Reads "path:first:last:top:bottom". A loop asks for the same one again and again. */
export function parseSite(text: string): Site | undefined {
  if (text === latest.text) return latest.site;
  const [path, line] = text.split(':');
  latest = { text, site: path ? { path, line: Number(line) } : undefined };
  return latest.site;
}

export function describeEvent(trace: Trace, event: number): Act {
  const site = parseSite(trace.names[trace.site(event)] ?? '');
  return { rank: trace.rank(event), step: trace.step(event), site };
}

/** Of a send, a receive or a start. The trace has no tags, and of a receive only the room. */
export function describeEndpoint(trace: Trace, event: number, tag: number, bytes: number): Endpoint {
  const { rank, site } = describeEvent(trace, event);
  const isCollective = trace.kind(event) === EventKind.start;
  const peer = isCollective ? NONE : trace.events.columns.target[event];
  return {
    rank,
    sending: isSend(trace.kind(event)),
    peer: peer === NONE ? undefined : peer,
    tag: tag === NONE ? undefined : tag,
    bytes,
    site,
    ...(isCollective && { isCollective }),
  };
}

/** " (line 12)" in the user's own program. A built-in's lines would mean nothing without their file. */
export function lineNote(site: Site | undefined): string {
  const [source, ...file] = site?.path.split('/') ?? [];
  return source === OWN_SOURCE
    ? ` (line ${site?.line}${file.length > 0 ? ` of ${file.join('/')}` : ''})`
    : '';
}
