import { INPUT, NONE, OUTPUT, totalBytes, type Layout } from '../../engine/index.ts';
import type { Recording } from '../model/recording.ts';
import { MOST_ROWS, layOutRows, type Row } from './rows.ts';
import type { RankWindow } from '../model/window.ts';

/** On a rank with no output, the scratch buffer of this name is drawn in the output's place. */
const STAND_IN = 'partial';
const MOST_SCRATCH_BANDS = 4;
/** A long run repeats itself, so the start of it shows all the cuts that can be drawn. */
const WRITES_SEARCHED = 1024;

/** One rank's buffer in a band. */
export interface Strip {
  rank: number;
  buffer: number;
  bytes: number;
  rows: Row[];
}

/** The same buffer on every rank that has it. */
export interface Band {
  kind: 'input' | 'scratch' | 'output';
  title: string;
  strips: Map<number, Strip>;
  /** Set if every strip has these rows. */
  rows: Row[] | undefined;
  /** Messages leave from it. */
  isSource: boolean;
}

export interface BandChoice {
  input?: boolean | undefined;
  scratch?: boolean | undefined;
}

interface Member {
  rank: number;
  buffer: number;
  bytes: number;
  layout: Layout | undefined;
}

/** By rank and buffer: where writes to it and reads from it begin and end. */
type Cuts = Map<number, (Set<number> | undefined)[]>;

function findCuts(recording: Recording, { ranks }: RankWindow): Cuts {
  const { trace } = recording;
  const { message, buffer, start, bytes, fromBuffer, fromStart } = trace.writes.columns;
  const cuts: Cuts = new Map(ranks.map((rank) => [rank, []]));
  const add = (rank: number, id: number, from: number, length: number): void => {
    const buffers = cuts.get(rank);
    const own = buffers && (buffers[id] ??= new Set());
    if (own && own.size <= MOST_ROWS + 1) own.add(from).add(from + length);
  };
  for (const rank of ranks)
    for (const row of recording.rankRows('writes', rank).slice(0, WRITES_SEARCHED)) {
      add(rank, buffer[row], start[row], bytes[row]);
      add(
        message[row] === NONE ? rank : trace.sender(message[row]),
        fromBuffer[row],
        fromStart[row],
        bytes[row],
      );
    }
  return cuts;
}

/** Sorts every rank's buffers into the input, the output and a list for each scratch name. */
function groupBuffers(
  recording: Recording,
  { ranks }: RankWindow,
): { input: Member[]; output: Member[]; scratch: Map<string, Member[]> } {
  const { buffers, call } = recording.facts;
  const hasBlocks = (layout: Layout | undefined): layout is Layout =>
    call !== undefined && call.collective.sized !== 'vector' && layout?.length === call.args.ranks;
  const members = { input: [] as Member[], output: [] as Member[], scratch: new Map<string, Member[]>() };
  const rootLayouts = call?.rank(call.args.root).layouts ?? [];
  for (const rank of ranks) {
    const { layouts, bufferBytes } = buffers(rank);
    for (const [buffer, list] of [
      [INPUT, members.input],
      [OUTPUT, members.output],
    ] as const) {
      const layout = layouts[buffer];
      if (layout)
        list.push({
          rank,
          buffer,
          bytes: bufferBytes[buffer],
          layout: hasBlocks(layout) ? layout : undefined,
        });
    }
    const uses = new Map<string, number>();
    for (const { buffer, name, bytes } of recording.scratchBuffers(rank).filter((made) => made.bytes > 0)) {
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      const like = [...layouts, ...rootLayouts]
        .filter(hasBlocks)
        .find((layout) => totalBytes(layout) === bytes);
      const member = { rank, buffer, bytes, layout: like && { length: like.length, before: like.before } };
      const title = use > 1 ? `${name} ${use}` : name;
      if (title === STAND_IN && !layouts[OUTPUT]) members.output.push(member);
      else members.scratch.set(title, [...(members.scratch.get(title) ?? []), member]);
    }
  }
  return members;
}

function buildBands(recording: Recording, window: RankWindow): Band[] {
  const { elementBytes, call } = recording.facts;
  const cuts = window.isOverview ? undefined : findCuts(recording, window);
  const { input, output, scratch } = groupBuffers(recording, window);
  const exchanges = call?.name.startsWith('alltoall');

  const band = (kind: Band['kind'], title: string, members: Member[]): Band => {
    const blockNoun = exchanges
      ? { input: 'for rank', scratch: 'slot', output: call?.args.inPlace ? 'block' : 'from rank' }[kind]
      : 'block';
    const cutsIn = (some: Member[]): Set<number> =>
      new Set(some.flatMap(({ rank, buffer }) => [...(cuts?.get(rank)?.[buffer] ?? [])]));
    const rowsFor = ({ bytes, layout }: Member, some: Member[]): Row[] =>
      layOutRows({
        bytes,
        layout,
        blockNoun,
        elementBytes,
        cuts: cutsIn(some),
        window,
      });
    const alike =
      !(exchanges && (call?.args.counts ?? call?.args.displacements ?? call?.args.receiveDisplacements)) &&
      members.every(({ bytes }) => bytes === members[0].bytes);
    const rows = alike && members.length > 0 ? rowsFor(members[0], members) : undefined;
    return {
      kind,
      title,
      rows,
      strips: new Map(
        members.map((member) => [member.rank, { ...member, rows: rows ?? rowsFor(member, [member]) }]),
      ),
      isSource: members.some(({ rank, buffer }) => recording.sendsFrom(rank, buffer)),
    };
  };

  const outputTitle = output.some(({ buffer }) => buffer !== OUTPUT)
    ? `output, or ${STAND_IN} where a rank has none`
    : call?.name === 'bcast'
      ? 'buffer'
      : 'output';
  return [
    band('input', 'input', input),
    ...[...scratch]
      .slice(0, 2 * MOST_SCRATCH_BANDS)
      .map(([title, members]) => band('scratch', `scratch: ${title}`, members)),
    band('output', outputTitle, output),
  ].filter(({ strips }) => strips.size > 0);
}

export function allBands(recording: Recording, window: RankWindow): Band[] {
  return recording.memo(`bands ${window.isOverview} ${window.key}`, () => buildBands(recording, window));
}

/** The bands to draw, top to bottom. Unless chosen, input and scratch appear if messages leave from them or a set-up rearranges the input. */
export function chooseBands(recording: Recording, window: RankWindow, choice: BandChoice = {}): Band[] {
  const bands = allBands(recording, window);
  const shown = bands.filter(
    ({ kind, isSource }) =>
      kind === 'output' || (choice[kind] ?? (isSource || (kind === 'input' && recording.hasSetUp))),
  );
  const tooMany = shown.filter(({ kind }) => kind === 'scratch').slice(MOST_SCRATCH_BANDS);
  return shown.length > 0 ? shown.filter((band) => !tooMany.includes(band)) : bands;
}

/** The bytes of the longest buffer in some bands. */
export function longestBufferBytes(bands: readonly Band[]): number {
  return Math.max(0, ...bands.flatMap(({ strips }) => [...strips.values()].map(({ bytes }) => bytes)));
}
