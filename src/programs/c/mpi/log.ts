import type { Site } from '../../../engine/index.ts';
import type { ArrayView, Moment, ProgramLog } from '../../program-log.ts';
import type { Memory } from '../process/index.ts';
import type { Basic } from './data/basic-types.ts';
import { basicDatatype } from './data/datatype.ts';
import { arrayName, Region, toView } from './data/region.ts';

/** What is kept for the picture: values of one array at one time, values in all, and lines. */
const MOST = { shown: 256, values: 400_000, lines: 10_000 };

/** The rank that a message came from, or that each of its bytes did. */
export type Origins = number | ((at: number) => number);

function formatValue(basic: Basic, data: Uint8Array): string {
  const read = (at: number): string => {
    const value = basic.read(toView(data), at);
    return typeof value === 'number' && !Number.isInteger(value)
      ? `${Number(value.toPrecision(7))}`
      : `${value}`;
  };
  if (basic.name === 'MPI_CHAR' && data[0] >= 32 && data[0] < 127) return `'${String.fromCharCode(data[0])}'`;
  return basic.kind === 'complex' ? `${read(0)}+${read(data.length / 2)}i`.replace('+-', '-') : read(0);
}

interface Known {
  index: number;
  end: number;
  /** By address: the value last seen, and whose it was. */
  seen: Map<number, [value: string, origin: number]>;
}

/** Fills a `ProgramLog` as a run goes. */
export class Logger {
  readonly log: ProgramLog = { lines: [], arrays: [], views: [], isCut: false };
  private readonly known = new Map<string, Known>();
  private values = 0;
  private readonly trace: { steps: number; events: { length: number } };

  constructor(trace: Logger['trace']) {
    this.trace = trace;
  }

  line(rank: number, site: Site | undefined, text: string, isError: boolean): void {
    if (this.log.lines.length < MOST.lines)
      this.log.lines.push({ ...this.moment(rank, site), text, isError });
    else this.log.isCut = true;
  }

  /** Notes what an array holds. The regions are the parts of it that a call sends, or with `origins` has received. */
  touch(
    rank: number,
    site: Site | undefined,
    memory: Memory,
    all: readonly Region[],
    origins?: Origins,
    bytes = Infinity,
  ): void {
    const regions = all.filter(({ sentBytes }) => sentBytes > 0);
    if (regions.length === 0 || bytes === 0 || (this.log.isCut ||= this.values > MOST.values)) return;
    const touched = new Map<number, [basic: Basic, origin?: number | undefined]>();
    const findOrigin = typeof origins === 'function' ? origins : () => origins;
    let before = 0;
    for (const region of regions) {
      const fitting = Math.min(region.sentBytes, bytes - before);
      region.each((address, basic, count, at) => {
        for (let item = 0; item < count && touched.size < MOST.shown; item++)
          touched.set(address + item * basic.bytes, [
            basic,
            findOrigin(before + at + item * basic.sentBytes),
          ]);
      }, fitting);
      before += region.sentBytes;
    }

    const { index, end, seen } = this.findArray(rank, memory, regions);
    const { start, elementBytes } = this.log.arrays[index];
    const { basic, isScattered } = regions[0].type;
    const cells = new Map(touched);
    if (basic && !isScattered && end - start <= MOST.shown * elementBytes)
      for (let address = start; address + basic.bytes <= end; address += basic.bytes)
        if (!cells.has(address)) cells.set(address, [basic]);
    const view: ArrayView = {
      ...this.moment(rank, site),
      array: index,
      isReceived: origins !== undefined,
      cells: [],
    };
    const regionAt = regionMaker();
    for (const [address, [type, sender]] of [...cells].toSorted(([a], [b]) => a - b)) {
      const value = formatValue(type, regionAt(address, type).pack(memory));
      const [last, lastOrigin = rank] = seen.get(address) ?? [];
      const origin = sender ?? (last === value ? lastOrigin : rank);
      seen.set(address, [value, origin]);
      view.cells.push({ address, value, origin, isTouched: touched.has(address) });
    }
    this.values += cells.size;
    this.log.views.push(view);
  }

  private findArray(rank: number, memory: Memory, regions: readonly Region[]): Known {
    const [{ text, address, arrayEnd, type }] = regions;
    const name = arrayName(regions[0]) ?? 'buffer';
    const key = `${rank} ${name} ${arrayEnd ?? address} ${type.basic?.name}`;
    const block = memory.findBlock(address);
    if (!this.known.has(key)) {
      this.known.set(key, { index: this.log.arrays.length, end: arrayEnd ?? 0, seen: new Map() });
      const { cType = 'struct', bytes = Math.abs(type.extent) } = type.basic ?? {};
      const start = block?.start ?? address;
      this.log.arrays.push({
        rank,
        name,
        type: cType,
        elementBytes: bytes,
        start,
        end: 0,
        isStartKnown: Boolean(block),
      });
    }
    const known = this.known.get(key) as Known;
    const array = this.log.arrays[known.index];
    for (const region of regions) {
      array.start = Math.min(array.start, region.address);
      array.end = known.end = Math.max(known.end, region.end);
    }
    array.isStartKnown ||= /^&?\w+(\[0\])*$/.test(text ?? '');
    const index = /^&\w+\[(\d+)\]$/.exec(text ?? '')?.[1];
    if (index && type.basic && arrayEnd !== undefined && !array.isStartKnown) {
      array.start = Math.min(array.start, address - Number(index) * array.elementBytes);
      array.isStartKnown = true;
    }
    return known;
  }

  private moment(rank: number, site: Site | undefined): Moment {
    return { rank, site, event: this.trace.events.length, step: this.trace.steps - 1 };
  }
}

/** Makes regions of one value. Neighbours mostly have one type, which is made once. */
function regionMaker(): (address: number, basic: Basic) => Region {
  let type: Region['type'] | undefined;
  return (address, basic) =>
    new Region(address, 1, (type = type?.basic === basic ? type : basicDatatype(basic)));
}
