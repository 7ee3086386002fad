import { range } from 'd3';
import { holdsData, INPUT, OUTPUT, rowsOfStep } from '../../engine/index.ts';
import { counted } from '../../text/phrases.ts';
import type { Recording } from '../../views/model/recording.ts';

/** One element of a vector, and the ranks whose numbers are summed in it. */
export interface Entry {
  text: string;
  ranks: number[];
}

export interface Delivery {
  from: number;
  to: number;
  /** It is read from the sender's own numbers, not from its sum so far. */
  isOwn: boolean;
  carried: (Entry & { place: number })[];
}

/** A small allreduce, number by number. */
export interface Exchange {
  /** By rank and place. */
  own: Entry[][];
  /** By the steps that are done, rank and place. */
  sums: (Entry | undefined)[][][];
  steps: Delivery[][];
}

export function readExchange(recording: Recording): Exchange {
  const { facts, trace, contributions } = recording;
  const { ranks, elementBytes } = facts;
  const count = facts.call?.args.count ?? 0;
  const entry = (node: number, offset: number): Entry => ({
    text: facts.numberTexts(trace.expressions, node, offset).value,
    ranks: contributions.tally(node).ranks,
  });
  const vectors = (buffer: number, step: number): (Entry | undefined)[][] =>
    range(ranks).map((rank) =>
      range(count).map((place) => {
        let found: Entry | undefined;
        const at = place * elementBytes;
        recording.contents(rank, buffer, step).each(at, at + 1, (_start, _end, node, shift) => {
          if (holdsData(node)) found = entry(node, at + shift);
        });
        return found;
      }),
    );
  const { bytes, node, offset, fromBuffer, fromStart } = trace.writes.columns;
  const delivery = (message: number): Delivery => {
    const rows = recording.deliveryWrites(message);
    return {
      from: trace.sender(message),
      to: trace.receiver(message),
      isOwn: fromBuffer[rows[0]] === INPUT,
      carried: rows.flatMap((row) =>
        range(0, bytes[row], elementBytes).map((at) => ({
          ...entry(node[row], offset[row] + at),
          place: (fromStart[row] + at) / elementBytes,
        })),
      ),
    };
  };
  return {
    own: vectors(INPUT, -1).map((vector) => vector.flatMap((some) => some ?? [])),
    sums: range(-1, trace.steps).map((step) => vectors(OUTPUT, step)),
    steps: range(trace.steps).map((step) => range(...rowsOfStep(trace.messages, step)).map(delivery)),
  };
}

/** What was sent in a step, and what became of the first number of its first message. */
export function describeDeliveries({ own, sums, steps }: Exchange, step: number): string {
  const { from, to, carried } = steps[step].toSorted((a, b) => a.from - b.from)[0];
  const size = counted(carried.length, 'number');
  const sent = `${steps[step].length === 1 ? `Computer\u00A0${from}` : 'Everyone'} sends ${size}. Computer\u00A0${to}`;
  const [first] = carried;
  const [before, after] = [step, step + 1].map((done) => sums[done][to][first.place]);
  if (after?.ranks.length === first.ranks.length) {
    const later = after.ranks.includes(to) ? '' : ' Its own are added later.';
    return `${sent} gets ${carried.map(({ text }) => text).join(', ')} and keeps ${carried.length === 1 ? 'it' : 'them'}.${later}`;
  }
  const terms = before ? [before, first] : [first];
  const addsOwn = after?.ranks.includes(to) && !terms.some(({ ranks }) => ranks.includes(to));
  const texts = [...terms, ...(addsOwn ? [own[to][first.place]] : [])].map(({ text }) => text);
  const sum = `${texts.join(' + ')} = ${after?.text}`.replaceAll(' ', '\u00A0');
  return `${sent} adds ${addsOwn ? 'them and its own' : 'what it gets'}: ${sum}${carried.length > 1 ? ', …' : '.'}`;
}
