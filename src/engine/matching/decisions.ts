import { Table } from '../data/table.ts';
import { describeEndpoint, describeEvent, type Endpoint, type Site } from '../diagnosis/diagnosis.ts';
import { EVENT, TAG, type Posting, type Postings } from '../scheduler/posting.ts';
import { EventKind, type Trace } from '../trace/trace.ts';
import { chooser, type Option } from './choice-keys.ts';

/** A choice as a run made it. */
export interface Decision {
  kind: 'receive' | 'waitAny';
  /** The rank and the line of the receive, the probe or the wait. */
  rank: number;
  site: Site | undefined;
  isProbe: boolean;
  /** The send that the receive took, or the request that the wait gave back. */
  taken: Endpoint;
}

/** The choices that a run has made, in their order, so each depends only on earlier ones. There may be millions. */
export class Decisions {
  private readonly table = new Table({
    key: Float64Array,
    value: Int32Array,
    /** Of the receive or the wait. A probe has no event, and gives the complement of its place in `probeSites`. */
    event: Int32Array,
    /** What it took, and what the trace does not say of that. */
    taken: Int32Array,
    tag: Int32Array,
  });
  /** Of the requests that waits gave back, by row: a receive may get less than the room that the trace has. */
  private readonly waitedBytes: number[] = [];
  private readonly probeSites: (Site | undefined)[] = [];

  get length(): number {
    return this.table.length;
  }

  *[Symbol.iterator](): Iterator<Option> {
    const { key, value } = this.table.columns;
    for (let row = 0; row < this.length; row++) yield { key: key[row], value: value[row] };
  }

  add(key: number, value: number, event: number, { cells }: Postings, taken: Posting): void {
    const row = this.table.add();
    const { columns } = this.table;
    columns.key[row] = key;
    columns.value[row] = value;
    columns.event[row] = event;
    columns.taken[row] = cells[taken + EVENT];
    columns.tag[row] = cells[taken + TAG];
  }

  addWait(key: number, value: number, event: number, postings: Postings, taken: Posting): void {
    this.waitedBytes[this.length] = postings.bytes(taken);
    this.add(key, value, event, postings, taken);
  }

  addProbe(key: number, value: number, site: Site | undefined, postings: Postings, found: Posting): void {
    const { probeSites } = this;
    if (probeSites.length === 0 || probeSites.at(-1) !== site) probeSites.push(site);
    this.add(key, value, ~(probeSites.length - 1), postings, found);
  }

  /** Undefined if the run, whose trace is given, never made that choice. */
  describe(key: number, trace: Trace): Decision | undefined {
    const { columns } = this.table;
    const row = columns.key.subarray(0, this.length).indexOf(key);
    if (row < 0) return undefined;
    const [event, taken, tag] = [columns.event[row], columns.taken[row], columns.tag[row]];
    const isProbe = event < 0;
    const isWait = !isProbe && trace.kind(event) === EventKind.wait;
    return {
      kind: isWait ? 'waitAny' : 'receive',
      rank: chooser(key),
      site: isProbe ? this.probeSites[~event] : describeEvent(trace, event).site,
      isProbe,
      taken: describeEndpoint(trace, taken, tag, isWait ? this.waitedBytes[row] : trace.bytes(taken)),
    };
  }
}
