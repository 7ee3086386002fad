import { group } from 'd3-array';
import { lineNote, parseSite, type Mismatch, type Problem } from '../engine/index.ts';
import { counted, listed, numbered } from '../text/phrases.ts';
import { COLLECTIVES } from './index.ts';
import {
  areAlike,
  callName,
  countsWholeInput,
  totalCount,
  type CallSignature,
  type Signature,
} from './signature.ts';

const MOST_SIDES_NAMED = 4;
const MOST_COUNTS_NAMED = 20;
/** MPI wants these in place on all ranks or on none. */
const IN_PLACE_TOGETHER = new Set([
  'allgather',
  'allgatherv',
  'alltoall',
  'alltoallv',
  'allreduce',
  'reduce_scatter_block',
]);

/** What one member of a group has called. One that has not ended may still call more. */
export interface CallLog {
  /** In the world. */
  rank: number;
  calls: Signature[];
  hasEnded: boolean;
}

type Side = Mismatch['sides'][number];
type ComparedFields = Record<string, string | undefined>;

const countTexts = new WeakMap<readonly number[], string>();

function countsText(counts: readonly number[]): string {
  const text = countTexts.get(counts) ?? (counts.join(' ') || 'none');
  countTexts.set(counts, text);
  return text;
}

/** A buffer that does not divide into elements or blocks has a count with a fraction. */
function countText(count: number): string {
  return Number.isInteger(count) ? `${count}` : `${Number(count.toFixed(6))}`;
}

function collectiveCall(signature: Signature | undefined): CallSignature | undefined {
  return signature?.collective === 'split' ? undefined : signature;
}

/** What every rank must give alike. The sizes of gatherv, scatterv and alltoallv agree in pairs instead. */
function comparedFields(signature: Signature | undefined): ComparedFields {
  const call = collectiveCall(signature);
  if (!call) return {};
  const { collective, root, op, datatype, algorithm, count, counts, receiveCounts, inPlace } = call;
  const { rooted, reduces, sized } = COLLECTIVES[collective];
  const isEmpty =
    count + (counts ? totalCount(counts) : 0) + (receiveCounts ? totalCount(receiveCounts) : 0) === 0;
  const showsPlace = inPlace !== undefined && IN_PLACE_TOGETHER.has(collective);
  return {
    root: rooted ? `${root}` : undefined,
    op: reduces ? op : undefined,
    count: sized === 'vector' || sized === 'block' ? countText(count) : undefined,
    counts: sized === 'counts' && !rooted ? countsText(counts ?? []) : undefined,
    // No elements of one type are the same as none of another.
    datatype: isEmpty ? undefined : datatype,
    algorithm,
    buffers: showsPlace ? (inPlace ? 'in place' : 'apart') : undefined,
  };
}

/** A long list of counts is shown from where it first differs from another. */
function shortened(value = '', other = ''): string {
  const [own, theirs] = [value.split(' '), other.split(' ')];
  if (own.length <= MOST_COUNTS_NAMED) return value;
  const differing = own.findIndex((count, index) => count !== theirs[index]);
  const first = differing < 0 ? own.length - 1 : differing;
  const shown = own.slice(first, first + MOST_COUNTS_NAMED / 4);
  return `${shown.join(' ')}${first + shown.length < own.length ? ' …' : ''} from rank ${first} on`;
}

interface Caller {
  rank: number;
  /** Left out for a rank that ends without calling. */
  signature: Signature | undefined;
}

interface Disagreement {
  fields: string[];
  sides: Side[];
}

function toSide({ rank, signature }: Caller, text: string): Side {
  return { ranks: [rank], collective: signature?.collective, text, site: parseSite(signature?.site ?? '') };
}

/**
 * Groups the callers by the fields in which any two differ. If groups are equally large, the one with the lowest rank
 * counts as the majority.
 */
function compareFields(callers: Caller[]): Disagreement | undefined {
  const differs = (values: (string | undefined)[]): boolean => new Set(values.filter(Boolean)).size > 1;
  const all = callers.map(({ signature }) => comparedFields(signature));
  const called = callers.map(({ signature }) => signature && callName(signature));
  const names = differs(called)
    ? ['collective']
    : Object.keys(all.find((own) => Object.keys(own).length > 0) ?? {}).filter((name) =>
        differs(all.map((own) => own[name])),
      );
  const fields = callers.every(({ signature }) => signature) ? names : [...names, 'absent'];
  if (fields.length === 0) return undefined;

  const alike = group(called.keys(), (index) =>
    [called[index], ...names.map((name) => all[index][name])].join(),
  );
  const sorted = [...alike.values()].toSorted((a, b) => b.length - a.length);
  const sides = sorted.map((indices, place) => {
    const caller = callers[indices[0]];
    const [own, other] = [all[indices[0]], all[sorted.at(place === 0 ? 1 : 0)?.[0] ?? 0]];
    const shown = names.filter((name) => own[name] !== undefined);
    const values = listed(shown.map((name) => `${name} ${shortened(own[name], other[name])}`));
    const text = caller.signature ? `${callName(caller.signature)}${values && ` with ${values}`}` : 'nothing';
    return { ...toSide(caller, text), ranks: indices.map((index) => callers[index].rank) };
  });
  return { fields, sides };
}

/** Finds a buffer that is longer or shorter than the counts of its own call say. */
function compareLengths(members: (Caller | undefined)[]): Disagreement | undefined {
  for (const [index, member] of members.entries()) {
    const call = collectiveCall(member?.signature);
    if (!member || call?.counts?.length !== members.length) continue;
    const { collective, count, counts } = call;
    if (COLLECTIVES[collective].rooted) return undefined;
    const isWhole = countsWholeInput(collective);
    const expected = isWhole ? totalCount(counts) : counts[index];
    if (count === expected) continue;
    const says = isWhole ? `counts that add up to ${expected}` : `count ${expected} for rank ${member.rank}`;
    const others = members.filter((other) => other !== undefined).filter((other) => other !== member);
    // Each rank of an alltoallv has counts of its own.
    const witnesses = collective === 'alltoallv' || others.length === 0 ? [member] : others;
    return {
      fields: ['counts'],
      sides: [
        { ...toSide(witnesses[0], `${collective} with ${says}`), ranks: witnesses.map(({ rank }) => rank) },
        toSide(member, `${collective} with an input of ${counted(count, 'element')}`),
      ],
    };
  }
  return undefined;
}

/** Blames the end of a message that disagrees with more of its partners, or else the one that is not the root. */
function comparePairs(members: (Caller | undefined)[]): Disagreement | undefined {
  const calls = members.map((member) => collectiveCall(member?.signature));
  const known = calls.find(Boolean);
  if (!known || !['gatherv', 'scatterv', 'alltoallv'].includes(known.collective)) return undefined;
  const { collective, root } = known;
  const everyone = [...members.keys()];
  // A list of another length is an error of its own, and says nothing of any one rank.
  const entry = (counts: readonly number[] | undefined, index: number): number | undefined =>
    counts?.length === members.length ? counts[index] : undefined;
  const faults = new Int32Array(members.length);
  let first: { from: number; to: number; sent: number; expected: number } | undefined;
  for (const from of collective === 'scatterv' ? [root] : everyone)
    for (const to of collective === 'gatherv' ? [root] : everyone) {
      const sent = collective === 'gatherv' ? calls[from]?.count : entry(calls[from]?.counts, to);
      const expected =
        collective === 'scatterv'
          ? calls[to]?.count
          : entry(calls[to]?.[collective === 'gatherv' ? 'counts' : 'receiveCounts'], from);
      if (sent === undefined || expected === undefined || sent === expected) continue;
      faults[from]++;
      faults[to]++;
      first ??= { from, to, sent, expected };
    }
  const [sender, receiver] = first ? [members[first.from], members[first.to]] : [];
  if (!first || !sender || !receiver) return undefined;
  const sides = [
    toSide(receiver, `${collective} with count ${first.expected} from rank ${sender.rank}`),
    toSide(sender, `${collective} with count ${first.sent} for rank ${receiver.rank}`),
  ];
  const lead = faults[first.to] - faults[first.from];
  return {
    fields: ['counts'],
    sides: lead > 0 || (lead === 0 && collective === 'scatterv') ? sides.toReversed() : sides,
  };
}

function describeSide({ ranks, collective, text, site }: Side): string {
  const s = ranks.length === 1 ? 's' : '';
  return `${numbered('rank', ranks)} ${collective ? `call${s} ${text}${lineNote(site)}` : `end${s} without calling it`}`;
}

function describeDisagreement([majority, ...others]: Side[], place: string): string {
  const [{ ranks, text, site }] = others;
  if (ranks[0] === majority.ranks[0])
    return `Rank ${ranks[0]}’s arguments disagree in ${place}${lineNote(site)}: it calls ${text}, but with ${majority.text.replace(`${majority.collective} with `, '')}.`;
  return `The ranks disagree on ${place}: ${listed(others.map(describeSide), MOST_SIDES_NAMED)}, but ${describeSide(majority)}.`;
}

/** A quick test, which most calls of a right program pass. */
function arePlainlyAlike(logs: readonly CallLog[], index: number): boolean {
  const first = collectiveCall(logs[0].calls[index]);
  if (!first || first.counts || first.receiveCounts) return false;
  const comparesPlace = IN_PLACE_TOGETHER.has(first.collective);
  return logs.every(({ calls }) => {
    const call = collectiveCall(calls[index]);
    return call && areAlike(call, first) && (call.inPlace === first.inPlace || !comparesPlace);
  });
}

/** Compares every member's n-th call, for each n, and describes the first that differs. Members come in the group's order. */
export function findMismatch(logs: readonly CallLog[], groupName: string): Problem | undefined {
  const most = logs.reduce((longest, { calls }) => Math.max(longest, calls.length), 0);
  for (let index = 0; index < most; index++) {
    if (arePlainlyAlike(logs, index)) continue;
    const members = logs.map(({ rank, calls, hasEnded }) =>
      index < calls.length || hasEnded ? { rank, signature: calls.at(index) } : undefined,
    );
    const found =
      compareFields(members.filter((member) => member !== undefined)) ??
      comparePairs(members) ??
      compareLengths(members);
    if (!found) continue;
    const [majority, ...others] = found.sides;
    return {
      kind: 'mismatch',
      message: describeDisagreement(found.sides, `collective call ${index + 1} in ${groupName}`),
      ranks: others.flatMap(({ ranks }) => ranks).toSorted((a, b) => a - b),
      site: others[0].site ?? majority.site,
      mismatch: { group: logs.map(({ rank }) => rank), call: index + 1, ...found },
    };
  }
  return undefined;
}
