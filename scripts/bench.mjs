// Measures the built project and prints the table of docs/performance.md.
// usage: bench.mjs [--repeats N] [--no-simgrid] [--only engine|growth|nccl|page|programs] [--entries PATTERN]
import { cpus, loadavg, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { engineRows } from './bench/engine.mjs';
import { growthRows } from './bench/growth/rows.mjs';
import { ncclRows } from './bench/nccl.mjs';
import { pageRows } from './bench/page.mjs';
import { programRows } from './bench/programs.mjs';
import { hasSimGrid } from './bench/simgrid.mjs';

/** Each takes the settings and yields rows of `{ what, measured, target?, met? }`. It may be async. */
const SUITES = {
  engine: engineRows,
  growth: growthRows,
  nccl: ncclRows,
  page: pageRows,
  programs: programRows,
};

const { values } = parseArgs({
  options: {
    repeats: { type: 'string', default: '5' },
    'no-simgrid': { type: 'boolean' },
    only: { type: 'string' },
    entries: { type: 'string', default: '.' },
  },
});
const repeats = Number(values.repeats);
if (!Number.isInteger(repeats) || repeats < 1) {
  console.error(`--repeats must be a whole number from 1 up, not "${values.repeats}".`);
  process.exit(2);
}
const names = Object.keys(SUITES).filter((name) => name === (values.only ?? name));
if (names.length === 0) {
  console.error(`--only must be ${Object.keys(SUITES).join(' or ')}, not "${values.only}".`);
  process.exit(2);
}

const printCells = (...cells) => console.log(`| ${cells.join(' | ')} |`);
const printRow = ({ what, measured, target = '', met }) =>
  printCells(what, measured, target, met === undefined ? '' : met ? 'Met' : '**Missed**');

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}.`,
  `The command's times are CPU time of whole processes, each the median of ${repeats}.\n`,
);
printCells('What', 'Measured', 'Target', 'Result');
printCells('---', '---', '---', '---');
const settings = {
  repeats,
  entries: new RegExp(values.entries),
  withSimGrid: !values['no-simgrid'] && hasSimGrid(),
};
for (const name of names) for await (const row of SUITES[name](settings)) printRow(row);
console.log(`\nLoad average over the last 5 minutes: ${loadavg()[1].toFixed(1)}.`);
