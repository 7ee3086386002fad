import { spawnSync } from 'node:child_process';
import { ncclLog, osuLog } from '../test/support/logs.ts';
import { button, expect, field, open, region, test } from './support.ts';

const pingPong = (us, usPerMB) =>
  osuLog('', [
    [0, us],
    [1e6, us + usPerMB],
  ]);
const [FAST, SLOW] = [pingPong(2, 100), pingPong(30, 1000)];
const ALLREDUCE = osuLog('Allreduce ', [[1e4, 80]]);
const MIXED = FAST + osuLog('Broadcast ', [[1e4, 6]]) + SLOW + ALLREDUCE;
const CPU_TIME = ncclLog().replaceAll(' time ', ' cputime ');
const TWO_PROCESSES = ncclLog().replaceAll(/^ +\d.*\n/gm, '$&$&');
const EXPLAIN =
  'explain - --ranks 4 --ranks-per-node 1 --algorithm recursive-doubling --collective allreduce';

const collex = (line, input) =>
  spawnSync(process.execPath, ['lib/collex.js', ...line.split(' ')], { input, encoding: 'utf8' });

test('explain and import select a collective’s table, and fit one ping-pong at a time', () => {
  const { stdout, stderr } = collex(`${EXPLAIN} --json`, MIXED);
  expect(stderr).toMatch(/Left out run 2 .*Broadcast/);
  // Two steps of 30 µs + 10 µs.
  expect(JSON.parse(stdout)).toMatchObject({
    fit: { alpha: 3e-5, beta: 1e-9 },
    explanations: [
      { run: 4, pingPongRun: 3, points: [{ seconds: 8e-5, modelSeconds: expect.closeTo(8e-5, 7) }] },
    ],
  });

  const unclear = FAST + SLOW + ALLREDUCE;
  expect(collex(EXPLAIN, unclear)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--ping-pong-run'),
  });
  expect(JSON.parse(collex(`${EXPLAIN} --node-ping-pong-run 1 --json`, unclear).stdout)).toMatchObject({
    fit: { alpha: 3e-5 },
    nodeFit: { alpha: 2e-6 },
  });
  expect(collex('explain -', FAST + SLOW).stdout).toMatch(/run 1 .*latency 2 µs[^]*run 2 .*latency 30 µs/);
  expect(JSON.parse(collex('import - --collective bcast --json', MIXED).stdout).series).toEqual([
    { collective: 'bcast', points: [{ bytes: 1e4, seconds: 6e-6 }] },
  ]);
});

test('import names CPU time and mixed processes, and explain takes neither', () => {
  for (const [log, cause] of [
    [CPU_TIME, 'CPU time'],
    [TWO_PROCESSES, 'two processes'],
  ]) {
    const stderr = expect.stringContaining(cause);
    expect(collex('import -', log)).toMatchObject({ status: 0, stderr });
    expect(collex('explain - --algorithm ring', log)).toMatchObject({ status: 2, stdout: '', stderr });
  }
});

test('an nccl-tests log gets NCCL’s own choice on GPU nodes', async ({ page }) => {
  const log = ncclLog().replaceAll('] GPU', '] NVIDIA A100');
  const { stdout, stderr } = collex('explain - --json', log);
  expect(stderr).toContain('--preset a100');
  expect(JSON.parse(stdout).explanations[0].scenario).toMatchObject({
    algorithms: [{ id: 'nccl:auto' }],
    ranksPerNode: 2,
    network: { topology: { kind: 'rails' } },
  });
  await open(page);
  await button(page, 'Open').click();
  await field(page, 'Text to read').fill(log);
  await button(page, 'Compare with the model').click();
  await expect(region(page, 'Results')).toContainText('The model of nccl:auto');
  await expect(region(page, 'Results')).not.toContainText(/Open MPI|osu_latency/);
  await expect(region(page, 'nccl:tree')).toBeVisible();
  await expect(page.getByLabel('Network', { exact: true })).toContainText(/GPU|A100/);
});

test('Open asks which of two ping-pongs to fit, and takes no CPU time', async ({ page }) => {
  await open(page);
  await button(page, 'Open').click();
  const [dialog, compare] = [page.getByRole('dialog'), button(page, 'Compare with the model')];
  await field(page, 'Text to read').fill(CPU_TIME);
  await expect(dialog).toContainText('is CPU time');
  await expect(compare).toBeDisabled();

  await field(page, 'Text to read').fill(MIXED);
  await region(page, 'Run 2').getByRole('checkbox').uncheck();
  await expect(region(page, 'Run 4')).toContainText('measured with the ping-pong of run 3');
  await field(dialog, 'Ranks').pressSequentially('4');
  await field(dialog, 'Ranks a node').pressSequentially('1');
  await expect(dialog).toContainText('are each a ping-pong on two nodes');
  await expect(compare).toBeDisabled();
  await region(page, 'Run 1').getByRole('checkbox').uncheck();
  await compare.click();
  await expect(page.getByLabel('Network', { exact: true })).toContainText(/switch/i);
});
