import { readFileSync } from 'node:fs';
import { inProject, measureNode, measureRun, mediansOf } from './measure.mjs';
import { measureSmpi } from './simgrid.mjs';

const RING_RANKS = 512;
/** On each rank a copy, and then two exchanges and a reduction for each other rank. */
const RING_OPERATIONS = RING_RANKS * (1 + 3 * (RING_RANKS - 1));
const TOKEN = 'scripts/bench/token.c';
const LOOPS = 'scripts/bench/loops.c';
/** Each sends a million messages among 64 ranks: its file, and the file's argument. */
const MILLIONS = {
  'a million messages among 64 ranks, compiling included': [TOKEN],
  'the same with MPI_Isend, MPI_Irecv and MPI_Waitall': ['scripts/bench/token-nonblocking.c'],
  'the same with MPI_Wtime': [LOOPS, 'timed'],
  'the same with MPI_ANY_SOURCE': [LOOPS, 'any'],
  'the same in allreduces': [LOOPS, 'allreduce'],
  'the same in bcasts from each rank in turn': [LOOPS, 'bcast'],
};
const readProject = (path) => readFileSync(inProject(path), 'utf8');
const program = (source, ranks, args = []) => ({
  ranks,
  algorithms: [{ id: 'custom', language: 'c', source, arguments: args }],
});

/** Prints the CPU time of a second version of a program, once the first has loaded the toolchain. */
const EDIT = `import { readFileSync } from 'node:fs';
  const { simulate } = await import(process.argv[1]);
  const scenario = JSON.parse(readFileSync(0, 'utf8'));
  await simulate(scenario);
  scenario.algorithms[0].source += '\\nint edited;';
  const before = process.cpuUsage();
  const [{ verdict }] = (await simulate(scenario)).runs;
  const { user, system } = process.cpuUsage(before);
  console.log(verdict === 'correct' ? (user + system) / 1e6 : NaN);`;

function besideSmpirun(what, { seconds }, simGrid) {
  return {
    what,
    measured: `${seconds.toFixed(1)} s`,
    ...(simGrid && { target: `smpirun’s ${simGrid.seconds.toFixed(1)} s`, met: seconds <= simGrid.seconds }),
  };
}

export function* programRows({ repeats, withSimGrid }) {
  const ring = readProject('scripts/bench/ring.js');
  const edited = program(readProject('test/programs/c/recorded/messages.c'), 5);
  const millions = Object.entries(MILLIONS).flatMap(([what, [path, ...args]]) => [
    [what, () => measureRun(program(readProject(path), 64, args))],
    ...(withSimGrid ? [[`smpirun: ${what}`, () => measureSmpi(path, 64, ...args)]] : []),
  ]);
  const { wide, edit, javascript, ...times } = mediansOf(repeats, {
    javascript: () =>
      measureRun({
        collective: 'allreduce',
        ranks: RING_RANKS,
        count: 1500,
        algorithms: [{ id: 'custom', source: ring }],
      }),
    ...Object.fromEntries(millions),
    wide: () => measureRun(program(readProject(TOKEN).replace('1000000', '10000'), 256)),
    edit: () => {
      const args = ['--input-type=module', '-e', EDIT, inProject('lib/index.js')];
      return { seconds: Number(measureNode(args, JSON.stringify(edited)).stdout) };
    },
  });
  const rate = RING_OPERATIONS / javascript.seconds;
  yield {
    what: `JavaScript: a ring allreduce on ${RING_RANKS} ranks`,
    measured: `${Math.round(rate / 1000)},000 operations a second`,
    target: '100,000',
    met: rate >= 100_000,
  };
  for (const what of Object.keys(MILLIONS))
    yield besideSmpirun(`C: ${what}`, times[what], times[`smpirun: ${what}`]);
  yield {
    what: 'C: compiling and running an edit of 100 lines',
    measured: `${edit.seconds.toFixed(1)} s`,
    target: '3 s',
    met: edit.seconds <= 3,
  };
  yield {
    what: 'C: 256 ranks',
    measured: `${Math.round(wide.megabytes)} MB`,
    target: '1,000 MB',
    met: wide.megabytes <= 1000,
  };
}
