import { useEffect, useEffectEvent, useState } from 'react';
import { withAnswer } from '../../assignments/answer.ts';
import type { Marking, MarkingProgress } from '../../assignments/marking.ts';
import { PROGRAM } from '../../collectives/collective.ts';
import { emptyAlgorithm } from '../../programs/c/starters.ts';
import { inSameEntry } from '../shell/address.ts';
import { applyEdit } from '../controls/editing.ts';
import { seek } from '../playback/playback.ts';
import { JobRunner } from '../runs/workers.ts';
import { changeProgress, progress } from '../learn/use-progress.ts';
import type { Task } from './task.ts';
import type { Answer } from './use-answer.ts';

interface MarkingState {
  running?: MarkingProgress | undefined;
  /** If the program meets the goals. */
  passed?: Marking | undefined;
  fault?: string | undefined;
  /** The student pressed Check. */
  isAsked: boolean;
}

export type ShownMarking = MarkingState & {
  /** There is nothing of the student's to find fault with yet. */
  isUnstarted: boolean;
  check: () => void;
};

const checker = new JobRunner();

/** What a check says of the program on screen, and of no other. It runs on the assignment's own scenario. */
export function useMarking(
  { assignment, bookmark, key: saved }: Task,
  { source, starter, isOwn }: Answer,
): ShownMarking {
  const key = JSON.stringify([isOwn, source]);
  const [marking, setMarking] = useState<MarkingState & { key: string }>();

  function check(isAsked: boolean): void {
    const scenario = withAnswer(assignment, { source });
    function conclude(shortfall: Marking['shortfall'], passed?: Marking): void {
      setMarking({ key, isAsked, ...(shortfall ? isAsked && { fault: shortfall.message } : { passed }) });
      if (!isAsked) return;
      inSameEntry(() => applyEdit(() => shortfall?.scenario ?? scenario));
      seek(Infinity);
      if (!shortfall && isOwn) changeProgress((kept) => kept.setMark(...saved, 'right'));
    }
    checker.start(
      'mark',
      { assignment, source },
      {
        onProgress: (running) => setMarking({ key, isAsked, running }),
        onDone: (result) => conclude(result.shortfall, result),
        onError: ({ message }) => conclude({ message, scenario }),
      },
    );
  }

  // The saved answer may have been edited since it earned its mark, so the mark is shown only if it passes again.
  const confirmMark = useEffectEvent(() => {
    if (progress.savedMark(...saved) === 'right') check(false);
  });
  useEffect(() => {
    if (isOwn) confirmMark();
  }, [isOwn]);
  useEffect(
    () => () => {
      checker.cancel();
      setMarking(undefined);
    },
    [key],
  );

  const shown = marking?.key === key ? marking : { isAsked: false };
  const { collective } = assignment.scenario;
  // The course's starters are there to be watched, faults and all.
  const isBlank =
    (bookmark.assignment !== undefined && source === starter) ||
    (collective !== PROGRAM && source === emptyAlgorithm(collective));
  return {
    ...shown,
    isUnstarted: isOwn && isBlank && !shown.isAsked,
    check: () => {
      setMarking({ key, isAsked: true, running: { done: 0, cases: 1 } });
      check(true);
    },
  };
}
