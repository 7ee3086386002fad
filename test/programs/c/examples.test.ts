import { describe, expect, test } from 'vitest';
import { C_GALLERY } from '../../../src/lessons/c-bugs.ts';
import { C_PROGRAMS, CPP_PROGRAM } from '../../../src/lessons/c-programs.ts';
import { compileSource } from '../../../src/programs/c/load.ts';
import { decodeLink, encodeLink } from '../../../src/scenario/links/link.ts';
import { parseScenario } from '../../../src/scenario/parse.ts';
import { gatherFacts } from '../../../src/views/model/facts.ts';
import { Recording } from '../../../src/views/model/recording.ts';
import { foldViews, glimpse, shortValue } from '../../../src/views/program/arrays.ts';
import { rankActivity, rankHistory } from '../../../src/views/program/rank-state.ts';
import { stream } from '../../../src/worker/stream.ts';
import { runFirst } from '../../support/scenarios.ts';

const program = ({ source, language }, ranks) => ({
  collective: 'program',
  algorithms: [{ id: 'custom', source, language }],
  ranks,
});
const starter = (title) => C_PROGRAMS.find((some) => some.title === title);

test.each([...C_PROGRAMS, CPP_PROGRAM])(
  'the starter $title is sound on any number of ranks',
  async (code) => {
    expect((await compileSource(code)).diagnostics).toEqual([]);
    for (const ranks of [1, 2, 7])
      expect((await runFirst(program(code, ranks))).result).toMatchObject({
        verdict: 'correct',
        warnings: [],
      });
  },
);

test.each(C_GALLERY)(
  '$id shows its bug, and its fix is clean',
  async ({ scenario, fixed, verdict, kind }) => {
    const { result } = await runFirst(decodeLink(encodeLink(scenario)).scenario);
    expect([result.verdict, [...result.problems, ...result.warnings][0].kind]).toEqual([verdict, kind]);
    for (const eagerBytes of [0, 2 ** 20])
      expect((await runFirst({ ...fixed, eagerBytes })).result).toMatchObject({
        verdict: 'correct',
        warnings: [],
      });
  },
);

/** Gives a function that tells what the picture says of a rank once a step is done. */
async function watch(written) {
  const scenario = parseScenario(written);
  const recording = new Recording(gatherFacts(scenario));
  const { last, result, timing, log } = await stream({ scenario, panes: 1 }, ({ batch }) =>
    recording.append(batch),
  );
  recording.append(last.batch);
  recording.finish(result, timing);
  const code = scenario.algorithms[0].source.split('\n');
  return (rank, step = recording.trace.steps - 1) => {
    const { text, sites } = rankActivity(recording, result.problems, rank, { step, progress: 1 });
    const { lines, views } = rankHistory(recording, log, rank, step);
    const arrays = foldViews(log.arrays, views).map(({ name, cells }) => [
      name,
      cells.map(({ value, origin }) => `${value}@${origin}`).join(' '),
    ]);
    const calls = sites.map(({ line }) => /MPI_\w+/.exec(code[line - 1])[0]);
    return { text, calls, printed: lines.map((line) => line.text), arrays: Object.fromEntries(arrays) };
  };
}

describe('the picture of a program', () => {
  test('keeps lines, values and output in step', async () => {
    const at = await watch(program(starter('Pass it on'), 4));
    expect(at(1, -1)).toEqual({ text: 'has come this far', calls: ['MPI_Recv'], printed: [], arrays: {} });
    expect(at(1, 0)).toEqual({
      text: 'receives from rank 0',
      calls: ['MPI_Recv'],
      printed: ['I got 1'],
      arrays: { number: '1@0' },
    });
    expect(at(1, 1)).toMatchObject({
      text: 'sends to rank 2',
      calls: ['MPI_Send'],
      arrays: { number: '2@1' },
    });
    expect(at(3, 1)).toMatchObject({ text: 'waits', calls: ['MPI_Recv'], printed: [] });
    expect(at(1)).toMatchObject({ text: 'has ended', calls: [] });
  });

  test('holds a rank at a small send, which has returned before its message travels', async () => {
    const at = await watch(program(starter('Share out a sum'), 2));
    expect(at(0, -1)).toMatchObject({ calls: ['MPI_Scatter'], printed: [] });
    expect(at(1).arrays).toEqual({ mine: '3@0 4@0', part: '7@1' });
    expect(at(0)).toMatchObject({ printed: ['1 + 2 = 3', 'The total is 10'], arrays: { total: '10@-1' } });
  });

  test('shows where each rank of a deadlock stands', async () => {
    const at = await watch(C_GALLERY.find(({ id }) => id === 'c-receive-first').scenario);
    expect(at(0)).toMatchObject({ text: 'is stuck on rank 3', calls: ['MPI_Recv'] });
  });

  test('shortens fractions, but never to a whole number', () => {
    const values = ['0.02002305', '123456.7', '0.9999999', '123456789', "'.'", '1.234567e-12'];
    expect(values.map(shortValue)).toEqual([
      '0.02002',
      '123456.7',
      '0.9999999',
      '123456789',
      "'.'",
      '1.235e-12',
    ]);
  });

  test('shows of a long array its ends, and where its origin changes', () => {
    const cells = Array.from({ length: 100 }, (_, index) => ({ index, origin: Math.floor(index / 50) }));
    expect(glimpse(cells).map(({ index }) => index)).toEqual([0, 1, 2, 3, 50, 51, 99]);
  });
});
