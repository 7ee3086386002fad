import { Judge, requiredContents } from '../../collectives/verify.ts';
import type { Recording } from '../model/recording.ts';
import { columnIndex, inWindow, type RankWindow } from '../model/window.ts';

export interface WrongRange {
  rank: number;
  buffer: number;
  start: number;
  end: number;
}

function wrongRanges(recording: Recording, rank: number): WrongRange[] {
  const { call } = recording.facts;
  if (!call) return [];
  const judge = recording.memo('judge', () => new Judge(call, recording.trace.expressions));
  const found: WrongRange[] = [];
  requiredContents(call.rank(rank)).forEach((required, buffer) => {
    const contents = recording.contents(rank, buffer, Infinity);
    required.compare(contents, (start, end, wanted, wantedShift, node, shift) => {
      if (!judge.accepts(wanted, start + wantedShift, node, start + shift))
        found.push({ rank, buffer, start, end });
    });
  });
  return found;
}

/**
 * The bytes that are wrong at the end, whether or not a picture samples them. Where a column stands for several ranks,
 * they are those of its first wrong rank and of any that a finding names.
 */
export function findWrong(recording: Recording, window: RankWindow): WrongRange[] {
  return recording.memo(`wrong ${window.key}`, () => {
    const findings = recording.problems.filter(({ data }) => data);
    const wrong = findings.flatMap(({ ranks }) => ranks).filter((rank) => inWindow(window, rank));
    const byColumn = new Map(
      wrong.toSorted((a, b) => b - a).map((rank) => [columnIndex(window, rank), rank]),
    );
    const named = findings.map(({ ranks }) => ranks[0]).filter((rank) => inWindow(window, rank));
    return [...new Set([...byColumn.values(), ...named])].flatMap((rank) => wrongRanges(recording, rank));
  });
}
