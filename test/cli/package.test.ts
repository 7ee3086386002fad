import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'acorn';
import { csvParse } from 'd3-dsv';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import manifest from '../../package.json';
import { meteredQuickJs } from '../../scripts/metered-quickjs.ts';
import { catalogue, decodeLink, parseScenario } from '../../src/index.ts';
import { ncclLog, osuLog, POINTS } from '../support/logs.ts';

/** The package as it is installed: built, and with only its runtime dependencies beside it. */
const root = mkdtempSync(join(tmpdir(), 'collex-'));
const bin = join(root, manifest.bin.collex);

beforeAll(async () => {
  await build({ logLevel: 'error', build: { ssr: true, outDir: join(root, 'lib') } });
  // Of the site, the command needs QuickJS.
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [meteredQuickJs()],
    build: { outDir: join(root, 'dist'), rolldownOptions: { input: 'virtual:metered-quickjs' } },
  });
  cpSync('package.json', join(root, 'package.json'));
  for (const name of Object.keys(manifest.dependencies)) {
    mkdirSync(dirname(join(root, 'node_modules', name)), { recursive: true });
    symlinkSync(resolve('node_modules', name), join(root, 'node_modules', name), 'junction');
  }
});
afterAll(() => rmSync(root, { recursive: true }));

const node = (args, input = '') =>
  spawnSync(process.execPath, args, { cwd: root, input, encoding: 'utf8', timeout: 60_000 });
const collex = (line, input) => node([bin, ...line.split(' ').filter(Boolean)], input);
const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const batch = (...scenarios) => scenarios.map((scenario) => JSON.stringify(scenario)).join('\n');

const BCAST = { collective: 'bcast', algorithms: ['linear'], ranks: 3, count: 125 };
const BRUCK = '#v=1&collective=allgatherv&algorithms=bruck&ranks=7';

test('its users install only what it imports', () => {
  const imported = readdirSync(join(root, 'lib'), { recursive: true })
    .filter((name) => name.endsWith('.js'))
    .flatMap((name) => {
      const text = readFileSync(join(root, 'lib', name), 'utf8');
      return parse(text, { ecmaVersion: 'latest', sourceType: 'module' }).body;
    })
    .flatMap(({ source }) => source?.value.match(/^(@[^/]+\/)?[^/]+/)[0] ?? []);
  expect(imported).toEqual(expect.arrayContaining(Object.keys(manifest.dependencies)));
});

test('it builds in prepare, since npm runs no prepack when it installs from git', () => {
  expect(manifest.scripts.prepare).toBe('npm run build');
});

describe('run', () => {
  test('--json --sends prints the fixed fields, and exits with 0', () => {
    writeFileSync(join(root, 'one.json'), JSON.stringify(BCAST, null, 2));
    const { status, stdout, stderr } = collex('run one.json --json --sends');
    expect([status, stderr]).toEqual([0, '']);
    expect(jsonLines(stdout)).toMatchObject([
      {
        runs: [
          {
            algorithm: 'linear',
            ran: 'linear',
            why: [],
            verdict: 'correct',
            problems: [],
            warnings: [],
            steps: 2,
            seconds: expect.closeTo(6e-6, 12),
            messages: 2,
            bytes: 2000,
            sends: [
              [
                [1, 1000],
                [2, 1000],
              ],
              [],
              [],
            ],
          },
        ],
      },
    ]);
  });

  test('flags alone give a table with a row an algorithm, and the reasons', () => {
    const { status, stdout } = collex(
      'run --collective bcast --algorithm linear --algorithm mpich:auto --ranks 4 --count 1000B --alpha 1us --beta 1GB/s',
    );
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^bcast on 4 ranks, 1000 B of int64\nalgorithm +verdict +steps +messages +bytes +time\nlinear +correct +3 +3 +2.93 KiB +6 µs\nmpich:auto -> mpich:binomial +correct +2 +3 +2.93 KiB +4 µs\n/,
    );
    expect(stdout).toContain('mpich:auto runs mpich:binomial');
  });

  test('exits with 1 for a wrong or a refused run', () => {
    const wrong = collex('run --collective allreduce --algorithm ring --ranks 4 --op noncommutative --json');
    const [run] = JSON.parse(wrong.stdout).runs;
    expect([wrong.status, run.verdict, run.sends]).toEqual([1, 'wrong', undefined]);
    expect(run.problems).toMatchObject([
      { kind: 'operand-order', message: expect.any(String), ranks: [0, 1, 2, 3] },
    ]);
    const refused = collex('run -', batch({ ...BCAST, ranks: 70_000 }));
    expect([refused.status, refused.stdout]).toEqual([
      1,
      expect.stringMatching(/refused[^]*limit of 65,536/),
    ]);
  });

  test('a batch goes on past an error, a line a scenario, and exits with 2', () => {
    const input = batch(
      { ...BCAST, algorithms: ['nope'] },
      { ...BCAST, root: 3 },
      { ...BCAST, algorithms: ['linear', 'simgrid:nope'] },
      { collective: 'alltoall', algorithms: ['pairwise-xor', 'pairwise'], ranks: 3 },
    );
    const { status, stdout } = collex('run - --json', `${input}\n{"collective":\n${batch(BCAST)}`);
    expect(status).toBe(2);
    expect(jsonLines(stdout).map(({ error, runs }) => error ?? runs.map(({ verdict }) => verdict))).toEqual([
      expect.stringMatching(/^Line 1: bcast has no algorithm "nope"/),
      expect.stringMatching(/^Line 2: root is 3/),
      expect.stringMatching(/^Line 3: SimGrid 3.32 has no bcast named "nope"/),
      ['refused', 'correct'],
      expect.stringMatching(/^Line 5: This is not valid JSON/),
      ['correct'],
    ]);
  });

  test.each([`https://example.org/app/${BRUCK}`, 'ranks=7&algorithms=bruck&collective=allgatherv'])(
    'takes the link %s, and flags replace its fields',
    (link) => {
      const { status, stdout } = collex(`run ${link} --ranks 9 --json`);
      expect([status, JSON.parse(stdout).runs[0].steps]).toEqual([0, 4]);
    },
  );

  test('a user’s control characters do not reach the terminal', () => {
    const { stderr } = collex('run \u001b[2J.json');
    expect(stderr).toContain('\\u001b[2J.json');
    expect(stderr).not.toContain('\u001b');
  });

  test('reads a file of 20 MiB, and no larger one', () => {
    const statusAt = (bytes) => {
      writeFileSync(join(root, 'large.json'), batch(BCAST).padEnd(bytes));
      const { status, stderr } = collex('run large.json');
      return [status, stderr];
    };
    expect(statusAt(20 * 2 ** 20)).toEqual([0, '']);
    expect(statusAt(20 * 2 ** 20 + 1)).toEqual([2, expect.stringContaining('limit of 20 MiB')]);
  });
});

test.each([
  ['', /Usage: collex/],
  ['run', /There is no scenario/],
  ['run missing.json', /Cannot read missing.json/],
  ['run --rnaks 4', /unknown option '--rnaks'/],
  ['link #v=3', /version 3/],
  [`export ${BRUCK} --format gif`, /choices are ascii/],
  [`export ${BRUCK} --format ascii --ranks 257`, /up to 256 ranks/],
  [`export --collective allreduce --algorithm ring --ranks 1000 --format svg`, /has at least 1,998\./],
  [`export --collective allreduce --algorithm ring --ranks 1000 --format goal`, /has at least 1,998,000/],
  [`export ${BRUCK} --format goal --algorithm ring,bruck`, /holds one algorithm/],
  [`export ${BRUCK} --format svg --step last`, /step must be a step’s number/],
  [`export ${BRUCK} --format svg --width 10`, /from 320 to 8192/],
  ['serve --port 65536', /from 0 to 65535/],
])('"collex %s" exits with 2 and says why', (line, message) => {
  expect(collex(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('--version and --help exit with 0', () => {
  expect(collex('--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
  expect(collex('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/run[^]*list[^]*link[^]*export[^]*serve/),
  });
});

test('list prints the whole catalogue, as a table or as JSON', () => {
  expect(JSON.parse(collex('list --json').stdout)).toEqual(catalogue);
  const { status, stdout } = collex('list');
  const rows = stdout.trim().split('\n').slice(1);
  expect([status, rows.map((row) => row.split(/ +/, 2))]).toEqual([
    0,
    catalogue.map(({ collective, id }) => [collective, id]),
  ]);
});

test('link puts the scenario behind --base, and keeps a link’s position', () => {
  const { status, stdout } = collex('link - --base https://example.org/app/#old', batch(BCAST));
  expect([status, stdout.split('&')[0], decodeLink(stdout).scenario]).toEqual([
    0,
    'https://example.org/app/#v=2',
    parseScenario(BCAST),
  ]);
  expect(decodeLink(collex(`link ${BRUCK}&step=1&rank=6 --ranks 3`).stdout)).toMatchObject({
    scenario: { ranks: 3 },
    display: { step: 1 },
  });
});

test('export --format ascii prints the start and each step, and exits with the verdict', () => {
  const { status, stdout } = collex(`export ${BRUCK} --format ascii`);
  expect([status, stdout.match(/^\w.*/gm)]).toEqual([0, ['start', 'step 0', 'step 1', 'step 2']]);
  expect(
    collex('export --collective alltoall --algorithm pairwise-xor --ranks 3 --format ascii'),
  ).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('power of two') });
});

test('export writes an SVG of what a link or the flags show, a trace and a schedule', () => {
  const titles = (line) => collex(`export ${line} --format svg`).stdout.match(/(?<=>)Step \d/g);
  expect(titles('--collective allgather --algorithm bruck --ranks 7')).toEqual([
    'Step 0',
    'Step 1',
    'Step 2',
  ]);
  expect(titles(`${BRUCK} --view pattern --step 2`)).toContain('Step 2');
  expect(titles('#collective=allgather&algorithms=ring,bruck&ranks=7&step=1')).toEqual(['Step 1']);
  // Flags take away the link's second algorithm and its selected rank.
  writeFileSync(join(root, 'none.txt'), '0');
  const linked = '#collective=allgather&algorithms=ring,bruck&ranks=7&step=0&pane=1&cell=6:1:0';
  expect(titles(`${linked} --rules none.txt --ranks 4`)).toEqual(['Step 0']);
  const { messages } = JSON.parse(collex(`run ${BRUCK} --json`).stdout).runs[0];
  const { traceEvents } = JSON.parse(collex(`export ${BRUCK} --format trace`).stdout);
  expect(traceEvents.filter(({ ph }) => ph === 's')).toHaveLength(messages);
  expect(collex(`export ${BRUCK} --format goal`).stdout.match(/: send /g)).toHaveLength(messages);
});

test('import --json prints a log’s series, with its bytes as given and its times in seconds', () => {
  const log =
    '# OSU MPI Allreduce Latency Test v7.0\n# Size       Avg Latency(us)\n4     2.00\n1024     500.00\n';
  const { status, stdout } = collex('import - --json', log);
  const points = [
    { bytes: 4, seconds: expect.closeTo(2e-6, 12) },
    { bytes: 1024, seconds: expect.closeTo(5e-4, 12) },
  ];
  expect([status, JSON.parse(stdout)]).toMatchObject([
    0,
    { format: expect.any(String), series: [{ collective: 'allreduce', points }] },
  ]);
});

test('rank and sweep run from the built command', () => {
  const rank = collex('rank --collective barrier --ranks 8');
  expect([rank.status, rank.stdout]).toEqual([0, expect.stringMatching(/dissemination[^]*linear/)]);
  const sweep = collex('sweep - --sizes 8,1k', batch(BCAST));
  expect([sweep.status, sweep.stdout]).toEqual([0, expect.stringContaining('linear')]);
});

test('serve needs the built app, and serves it and nothing else, on loopback', async () => {
  expect(collex('serve --port 0')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('npm run build'),
  });
  writeFileSync(join(root, 'dist/index.html'), 'the app');
  const server = spawn(process.execPath, [bin, 'serve', '--port', '0']);
  onTestFinished(() => void server.kill());

  // It prints the address that its socket is bound to.
  const address = new URL(/http:\S+/.exec(await once(server.stdout, 'data'))[0]);
  expect(address.hostname).toBe('127.0.0.1');
  expect(await (await fetch(address)).text()).toBe('the app');
  expect((await fetch(`${address}..%2fpackage.json`)).status).toBe(404);
  expect(collex(`serve --port ${address.port}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Choose another with --port'),
  });
});

test('the package exports simulate, the catalogue, the link codec and the rank programs’ API', () => {
  expect([manifest.name, readFileSync(bin, 'utf8').split('\n')[0]]).toEqual([
    'collective-explorer',
    '#!/usr/bin/env node',
  ]);
  writeFileSync(
    join(root, 'use.js'),
    `import { catalogue, decodeLink, encodeLink, LIMITS, parseScenario, recv, ScenarioError, send, simulate } from 'collective-explorer';
     const algorithms = ['simgrid:mpich', { id: 'custom', source: 'mine' }];
     const { scenario } = decodeLink(encodeLink(parseScenario({ collective: 'bcast', algorithms, ranks: 2 })));
     const loadCustom = async () => function* ({ rank, output }) { yield rank === 0 ? send(1, output) : recv(0, output); };
     const { runs } = await simulate(scenario, { loadCustom });
     const error = await simulate({}).catch((error) => error);
     console.log(JSON.stringify([runs.map((run) => run.verdict), catalogue.length, LIMITS.ranks, error instanceof ScenarioError]));`,
  );
  const { stdout, stderr } = node(['use.js']);
  expect([stderr, stdout.trim()]).toEqual([
    '',
    JSON.stringify([['correct', 'correct'], catalogue.length, 65_536, true]),
  ]);
});

describe('your own cluster', () => {
  test('import prints a log as JSON, and names the flag that settles a table', () => {
    const points = POINTS.map(([bytes, time]) => ({ bytes, seconds: Number(`${time}e-6`) }));
    expect(JSON.parse(collex('import - --json', ncclLog()).stdout)).toEqual({
      format: 'nccl-tests',
      series: [{ collective: 'allreduce', ranks: 4, points }],
    });
    expect(collex('import -', '8,2\n')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/Line 1: .* Use --time-unit/),
    });
  });

  test('--program sets the parameters that the program declares', () => {
    const source =
      '// @parameter depth = 2\n// @parameter radix = 4\nfunction* f(call, { depth, radix }) { console.log(depth, radix); }';
    const line = 'run --standalone --ranks 1 --json --program -';
    expect(JSON.parse(collex(`${line};depth=1k;radix=3`, source).stdout).runs[0].printed[0].text).toBe(
      '1024 3',
    );
    expect(collex(`${line};dpeth=3`, source)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('It has depth and radix'),
    });
  });

  test('explain fits the ping-pong of a log, and predicts its collective', () => {
    const pingPong = osuLog('', [
      [0, 2],
      [1e6, 102],
    ]);
    const log = pingPong + osuLog('Allreduce ', [[1e4, 12]]);
    const flags = '--ranks 4 --ranks-per-node 1 --algorithm recursive-doubling --json';
    const { fit, explanations } = JSON.parse(collex(`explain - ${flags}`, log).stdout);
    expect(fit).toMatchObject({ alpha: 2e-6, beta: 1e-10 });
    // Two steps of 2 µs + 1 µs, against the 12 µs of the log.
    expect(explanations[0].accuracy.worstError).toBeCloseTo(-0.5);
    expect(collex('explain -', log).stderr).toContain('Use --ranks.');
    expect(collex('explain - --in-place', log).stderr).toContain('unknown option');

    const [, machine] = /this machine is: (.*)/.exec(
      collex(`explain - ${flags.replace(' --json', '')}`, log).stdout,
    );
    const call =
      '--collective allreduce --ranks 4 --count 2500 --datatype float32 --algorithm recursive-doubling';
    const { runs } = JSON.parse(collex(`run ${call} ${machine} --json`).stdout);
    expect(runs[0].seconds).toBeCloseTo(explanations[0].points[0].modelSeconds, 12);
    expect(collex('run -', log).stderr).toContain('a benchmark log to "collex explain"');
  });

  test('what rules writes, --rules runs and import checks', () => {
    const scenario = '--collective allreduce --ranks 7 --count 512KiB';
    const write = 'rules --collective allreduce --rank-counts 7 --sizes 8,512k';
    expect(collex(write).stdout).toContain('Left out, as wrong for an operation that does not commute');
    const { stdout: file } = collex(`${write} --reorder`);
    const { runs } = JSON.parse(
      collex(`run ${scenario} --rules - --algorithm openmpi:auto --json`, file).stdout,
    );
    expect(runs[0]).toMatchObject({ algorithm: 'openmpi:rules', verdict: 'correct', warnings: [] });
    expect(runs[0].seconds).toBeLessThan(runs[1].seconds);
    expect(collex('import -', file).stdout).toMatch(/allreduce: \d+ rules for 3 communicator sizes/);
  });
});

describe('programs', () => {
  test('every example of the guide prints what it shows', () => {
    const guide = readFileSync('docs/writing-algorithms.md', 'utf8');
    const blocks = [...guide.matchAll(/```(js|diff|console)\n(.*?)```/gs)];
    expect(blocks.length).toBeGreaterThan(0);
    for (const [, kind, text] of blocks) {
      const [first, removed, added] = text.split('\n');
      const file = join(root, first.split(' ')[1]);
      if (kind === 'js') writeFileSync(file, text);
      if (kind === 'diff')
        writeFileSync(file, readFileSync(file, 'utf8').replace(removed.slice(1), added.slice(1)));
      for (const session of kind === 'console' ? text.split('$ collex ').slice(1) : []) {
        const [line, ...shown] = session.split('\n');
        expect(collex(line).stdout.trim()).toBe(shown.join('\n').trim());
      }
    }
  });

  test('a batch goes on past a program that cannot be read', () => {
    const sources = ['function* (', 'function* main({ world, output }) { yield world.bcast(output); }'];
    const { status, stdout } = collex(
      'run - --json',
      batch(...sources.map((source) => ({ ...BCAST, algorithms: [{ id: 'custom', source }] }))),
    );
    expect([status, jsonLines(stdout).map(({ runs }) => runs[0].verdict)]).toEqual([
      1,
      ['failed', 'correct'],
    ]);
  });

  test('check --json gives each algorithm’s grid, and exits with 1 if one fails', () => {
    const { status, stdout } = collex(
      'check --collective bcast --program - --algorithm linear --rank-counts 1,2 --json',
      'function* idle() {}',
    );
    const [idle, linear] = jsonLines(stdout)[0].checks;
    expect([status, idle.cells[0], idle.smallestFailure.scenario.ranks, linear.failed]).toEqual([
      1,
      ['pass', 'fail'],
      2,
      0,
    ]);
  });

  test('a missing program file is invalid input', () => {
    const { status, stderr } = collex('run --collective bcast --ranks 2 --program nowhere.js');
    expect(status).toBe(2);
    expect(stderr).toMatch(/Cannot read nowhere\.js/);
  });
});

describe('defaults', () => {
  const micros = (line, input) =>
    Number((jsonLines(collex(`${line} --json`, input).stdout)[0].runs[0].seconds * 1e6).toFixed(3));
  const SWITCH = '--topology switch --link-latency 1us --link-bandwidth 1e9';

  test('flags give a node the link’s parameters, also over a file of version 1', () => {
    const flags = `--collective bcast --algorithm linear --ranks 2 --count 123 --ranks-per-node 2 ${SWITCH}`;
    expect([micros(`run ${flags}`), micros(`run - ${flags}`, batch(BCAST))]).toEqual([2, 2]);
  });

  test('flags let a segment follow the size, and a file of version 1 keeps its 64 KiB', () => {
    expect(micros('run --collective bcast --algorithm pipeline --ranks 8 --count 64KiB --beta 1e-9')).toBe(
      134.112,
    );
    expect(micros('run - --ranks 8 --count 64KiB', batch({ ...BCAST, algorithms: ['pipeline'] }))).toBe(
      472.752,
    );
  });

  test('a count in bytes takes the datatype that C has by default', () => {
    const scenario = { ...BCAST, algorithms: [{ id: 'custom', language: 'c', source: '' }] };
    expect(collex('link - --count 64B', batch(scenario)).stdout).toContain('&count=16&datatype=int32&');
  });

  test('a link that is cut short is refused', () => {
    const link = collex('link - --count 4096', batch(BCAST)).stdout;
    const { status, stderr } = collex(`run ${link.slice(0, link.indexOf('count=4096') + 8)}`);
    expect([status, stderr]).toEqual([2, expect.stringContaining('This link is not whole')]);
  });
});

describe('mpirun', () => {
  // Only the site's build copies the toolchain. Loading this module packs it.
  beforeAll(async () => {
    await import('../../src/programs/c/toolchain/assets.ts');
    symlinkSync(resolve('node_modules/.cache/c-toolchain'), join(root, 'dist/toolchain'), 'junction');
  }, 120_000);

  test('passes arguments and input, parts output from findings, and exits with the verdict', () => {
    writeFileSync(
      join(root, 'sum.c'),
      `#include <mpi.h>
#include <stdio.h>
int main(int argc, char **argv) {
  int rank, value = 1, sum;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  if (rank == 0) scanf("%d", &value);
  MPI_Reduce(&value, &sum, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
  if (rank == 0) printf("%s %d\\n", argv[1], sum);
  if (argc > 2) MPI_Recv(&sum, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  MPI_Finalize();
}`,
    );
    expect(collex('mpirun --oversubscribe -np 3 sum.c -lm -- -n', '40')).toMatchObject({
      status: 0,
      stdout: '-n 42\n',
      stderr: '',
    });
    expect(collex('mpirun -np 2 sum.c total hang', '40')).toMatchObject({
      status: 1,
      stdout: 'total 41\n',
      stderr: expect.stringMatching(/problem \(deadlock\).*line 10/),
    });
  });

  test('refuses data that is not text, which would reach the program changed', () => {
    writeFileSync(join(root, 'grid.bin'), Buffer.from([1, 200, 3]));
    expect(collex('mpirun -np 2 sum.c grid.bin --').stderr).toContain('grid.bin is not UTF-8 text');
  });

  test('names the flag of a library that it does not know', () => {
    expect(collex('mpirun -np 2 sum.c --library intel').stderr).toMatch(/--library.*intel.*openmpi/);
  });

  test.each(['-n 100', '-v'])('refuses %s that is meant for the program', (flags) => {
    expect(collex(`mpirun -np 2 sum.c ${flags}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('own options follow --'),
    });
  });
});

describe('a class', () => {
  const examples = resolve('test/examples/assignment-1');
  const borrowed = 'function* bcast({ root, output, world }) { yield world.bcast(output, root); }';

  test('mark gives each submission a row, whatever the others do', () => {
    const handIn = JSON.parse(readFileSync(join(examples, 'tree.hand-in.json'), 'utf8'));
    const files = {
      'a.js': 'function* bcast() { for (;;) yield phase("again"); }',
      'b.json': '{"format": "collex-hand-in", "vers',
      'c.js': borrowed,
      'd.json': JSON.stringify({ ...handIn, student: '=HYPERLINK("x"),\n\u001b[2J' }),
    };
    mkdirSync(join(root, 'class'));
    for (const [name, text] of Object.entries(files)) writeFileSync(join(root, 'class', name), text);
    const { stdout, status } = node([bin, 'mark', join(examples, 'tree.assignment.json'), 'class', 'lost.c']);
    const rows = csvParse(stdout);
    expect(rows.map(({ result }) => result)).toEqual([
      'wrong',
      'unreadable',
      'forbidden call',
      'passed',
      'unreadable',
    ]);
    expect(rows[3]).toMatchObject({
      student: `'=HYPERLINK("x"), \\u001b[2J`,
      cases: '21',
      within_goals: '21',
      steps: '3',
      bytes: '120',
      bytes_goal: '120',
    });
    expect(status).toBe(1);
  });

  test('check --point-to-point-only fails a built-in collective', () => {
    writeFileSync(join(root, 'borrowed.js'), borrowed);
    const line = 'check --collective bcast --program borrowed.js --rank-counts 2';
    expect(collex(line).status).toBe(0);
    expect(collex(`${line} --point-to-point-only`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining(
        'failed (forbidden-call): At the start, rank 0 (line 1) calls the built-in bcast',
      ),
    });
  });
});
