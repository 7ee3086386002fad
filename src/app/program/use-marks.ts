import { useMemo } from 'react';
import type { Problem } from '../../engine/index.ts';
import type { ProgramSource } from '../../programs/custom-program.ts';
import { isCompiled } from '../../scenario/choice.ts';
import type { RunResult } from '../../simulation/simulate.ts';
import { sourceKey, useCompiling } from '../runs/compiling.ts';
import { currentRun, followedRank } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import type { Marks, Remark } from '../write/editor.tsx';
import { MAIN_FILE, siteFile } from '../../views/program/files.ts';
import { useActivities } from './use-activities.ts';

export type FileRemark = Remark & { file: string };

export function runRemarks(result: RunResult | undefined): FileRemark[] {
  const on = (problems: Problem[] | undefined, severity: Remark['severity']): FileRemark[] =>
    (problems ?? []).flatMap(({ message, site, data, waits = [], endpoints = [], mismatch }) => {
      const parts = [{ site }, data?.cause, ...waits, ...endpoints, ...(mismatch?.sides ?? [])];
      const sites = new Map(parts.map((part) => [JSON.stringify(part?.site), part?.site]));
      return [...sites.values()].flatMap((some) => {
        const file = some && siteFile(some);
        return some && file !== undefined ? [{ file, line: some.line, message, severity }] : [];
      });
    });
  return [...on(result?.problems, 'error'), ...on(result?.warnings, 'warning')];
}

/** What the compiler has said of a program, once it has. */
export function useDiagnostics(program: ProgramSource): FileRemark[] {
  const key = sourceKey(program);
  const diagnostics = useCompiling((compiling) => compiling.diagnostics.get(key));
  const { files } = program;
  return useMemo(
    () =>
      (diagnostics ?? []).map(({ file, line, column, message, severity }) => ({
        file: files && Object.hasOwn(files, file) ? file : MAIN_FILE,
        line,
        column,
        message,
        severity,
      })),
    [diagnostics, files],
  );
}

/** For one file of a C program: the ranks at each line, and the lines at fault. */
export function useProgramMarks(pane: number, file: string): Marks {
  const program = useStore((state) => state.scenario.algorithms[pane]);
  const run = useStore((state) => currentRun(state, pane));
  const followed = useStore(followedRank);
  const diagnostics = useDiagnostics(program);
  const activities = useActivities(isCompiled(program) ? run : undefined, pane);
  const [result, ranks = 1] = [run?.result, run?.scenario.ranks];
  const remarks = useMemo(() => {
    const compiles = diagnostics.every(({ severity }) => severity !== 'error');
    return [...diagnostics, ...(compiles ? runRemarks(result) : [])].filter((some) => some.file === file);
  }, [diagnostics, result, file]);
  const places = useMemo(() => {
    const all = activities.flatMap(([rank, { kind, sites }]) =>
      sites.filter((site) => siteFile(site) === file).map(({ line }) => ({ rank, ranks, line, kind })),
    );
    const busy = all.filter(({ kind }) => kind === 'busy');
    const telling = [all.filter(({ kind }) => kind === 'stopped'), busy, all].find(
      ({ length }) => length > 0,
    );
    return {
      ranksAt: all,
      lit: [...new Set(busy.map(({ line }) => line))],
      revealed: (telling?.find(({ rank }) => rank === followed) ?? telling?.[0])?.line,
    };
  }, [activities, file, ranks, followed]);
  return { ...places, remarks };
}
