import { useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import { OWN_SOURCE } from '../../engine/index.ts';
import { runRemarks } from './use-marks.ts';
import { currentRun } from '../runs/runs.ts';
import { placeIn } from '../sidebar/source-place.ts';
import { useStore } from '../shell/store.ts';
import type { Remark } from '../write/editor.tsx';

/** What a pane's run says of its program's lines: those that run now, and those at fault. */
export function useRunMarks(pane: number): { lit: number[]; remarks: Remark[] } {
  const result = useStore((state) => currentRun(state, pane)?.result);
  const lit = useStore(
    useShallow((state) => {
      const place = currentRun(state, pane) && placeIn(state);
      return place?.path === OWN_SOURCE ? place.lit : [];
    }),
  );
  const remarks = useMemo(() => runRemarks(result), [result]);
  return { lit, remarks };
}
