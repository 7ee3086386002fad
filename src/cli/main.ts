#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { delegate } from '../programs/c/delegate.ts';
import { ScenarioError } from '../text/errors.ts';
import { complain, INVALID_INPUT, raiseExitCode } from './terminal.ts';

/** Loading them all takes longer than most runs, so only the one that is asked for loads. */
const COMMANDS = new Map<string, () => Promise<(program: Command) => void>>([
  ['run', async () => (await import('./run.ts')).addRun],
  ['mpirun', async () => (await import('./mpirun.ts')).addMpirun],
  ['rank', async () => (await import('./compare.ts')).addRank],
  ['sweep', async () => (await import('./compare.ts')).addSweep],
  ['check', async () => (await import('./check.ts')).addCheck],
  ['mark', async () => (await import('./mark.ts')).addMark],
  ['list', async () => (await import('./list.ts')).addList],
  ['link', async () => (await import('./link.ts')).addLink],
  ['export', async () => (await import('./export.ts')).addExport],
  ['rules', async () => (await import('./rules.ts')).addRules],
  ['import', async () => (await import('./import.ts')).addImport],
  ['explain', async () => (await import('./explain.ts')).addExplain],
  ['serve', async () => (await import('./serve.ts')).addServe],
]);

/** What people type for mpirun and mpicc by habit, and what changes nothing here. */
const NEEDLESS_FLAG = /^(--?(oversubscribe|allow-run-as-root|use-hwthread-cpus)|-lm|-O[0-3s]|-Wall|-Wextra)$/;

/** Commander takes no flag of several letters after one dash, such as mpirun's -np. */
function translateMpirun(args: string[]): string[] {
  if (args[2] !== 'mpirun') return args;
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const own = args.slice(0, end).filter((word) => !NEEDLESS_FLAG.test(word));
  return [...own.map((word) => (word === '-np' ? '--np' : word)), ...args.slice(end)];
}

const program = new Command('collex')
  .description('Run MPI collective algorithms in a simulator.')
  .version(version)
  .exitOverride();

const asked = COMMANDS.get(process.argv[2]);
for (const load of asked ? [asked] : COMMANDS.values()) (await load())(program);

const FLAGS_FOR_C = [
  // Most of Clang never runs, and the rest only briefly. Checking all of it and optimizing what is merely warm
  // would take longer than compiling the program.
  '--wasm-lazy-validation',
  '--wasm-tiering-budget=2000000000',
  // The ranks' memories set off collections just as every rank is in its first call. V8 may then take the objects
  // of all calls to be long-lived, which makes a run half as slow again.
  '--no-allocation-site-pretenuring',
];
delegate.beforeCompiling = () =>
  process.getBuiltinModule('node:v8').setFlagsFromString(FLAGS_FOR_C.join(' '));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit();
});

try {
  await program.parseAsync(translateMpirun(process.argv));
} catch (error) {
  if (error instanceof ScenarioError) complain(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  raiseExitCode(error instanceof CommanderError && error.exitCode === 0 ? 0 : INVALID_INPUT);
}
