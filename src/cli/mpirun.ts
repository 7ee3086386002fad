import { basename } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { LIBRARY_PREFIXES } from '../libraries/registry.ts';
import { delegate } from '../programs/c/delegate.ts';
import { fileLanguage } from '../scenario/choice.ts';
import { readFields } from '../scenario/links/fields.ts';
import { VERSION, type Choice, type Scenario } from '../scenario/scenario.ts';
import { simulate, type RunResult } from '../simulation/simulate.ts';
import { ScenarioError } from '../text/errors.ts';
import { isCode, readCompiled, readData } from './files.ts';
import { fieldsFromFlags, noteVerdicts, reportInvalid, type Options } from './scenario-command.ts';
import { complain, print, printOutput } from './terminal.ts';

const READS_INPUT = /\b(stdin|scanf|getchar|cin|STDIN_FILENO)\b/;

/** Input is read before the run, so a program that reads none must not wait for a pipe to close. */
async function readStdin({ source = '', files }: Choice): Promise<string | undefined> {
  if (![source, ...Object.values(files ?? {})].some((code) => READS_INPUT.test(code))) return undefined;
  if (process.stdin.isTTY) complain('Type the program’s input, and then Ctrl-D.');
  return readData('-');
}

/** The files come first. The program's arguments follow `--`, or else the last source file. */
function splitOperands(operands: string[]): [paths: string[], args: string[]] {
  const dashes = process.argv.indexOf('--');
  const files =
    dashes < 0 ? operands.findLastIndex(isCode) + 1 : operands.length - (process.argv.length - dashes - 1);
  if (files > 0 && fileLanguage(operands[0]) !== 'javascript')
    return [operands.slice(0, files), operands.slice(files)];
  throw new ScenarioError(
    'mpirun compiles and runs C and C++. Name the source first, as in: collex mpirun -np 4 hello.c',
  );
}

function report(
  { printed = [], diagnostics = [], problems, warnings }: RunResult,
  paths: string[],
  { files = {} }: Choice,
): void {
  for (const { severity, file, line, column, message } of diagnostics)
    if (file)
      printOutput(
        `${Object.hasOwn(files, file) ? file : basename(paths[0])}:${line}:${column}: ${severity}: ${message}`,
        true,
      );
  for (const line of printed) printOutput(line.text, line.isError);
  for (const { kind, message } of problems) complain(`problem (${kind}): ${message}`);
  for (const { kind, message } of warnings) complain(`warning (${kind}): ${message}`);
}

async function mpirun(operands: string[], options: Options): Promise<void> {
  const [paths, args] = splitOperands(operands);
  const choice = await readCompiled(paths);
  const program = { ...choice, library: options.library, arguments: args, stdin: await readStdin(choice) };
  const fields = readFields(fieldsFromFlags({ ...options, ranks: options.np }));
  delegate.hasOneSource = true;
  const simulation = await simulate({ version: VERSION, ...fields, algorithms: [program] } as Scenario);
  noteVerdicts(simulation.runs);
  if (options.json) print(JSON.stringify(simulation));
  else report(simulation.runs[0], paths, choice);
}

/** A second -n is meant for the program, and must not change the ranks in silence. */
function acceptOnce(ranks: string, earlier: string | undefined): string {
  if (earlier === undefined) return ranks;
  throw new InvalidArgumentError(`The number of ranks is already ${earlier}.`);
}

export function addMpirun(program: Command): void {
  program
    .command('mpirun')
    .description('compile and run an MPI program in C or C++')
    .usage('-np <ranks> [options] <files...> [-- arguments]')
    .argument('<files...>', 'the sources, and any files that the program reads')
    .requiredOption('-n, --np <ranks>', 'how many ranks run it; -np works too', acceptOnce)
    .addOption(
      new Option('--library <name>', 'whose algorithms its collectives run').choices(LIBRARY_PREFIXES),
    )
    .option('--ranks-per-node <number>', 'consecutive ranks that share a node')
    .option('--eager-bytes <amount>', 'sends below this size are buffered')
    .option('--preset <name>', 'the network of ethernet, infiniband or gpu nodes')
    .option('--json', 'print one JSON line, as run does')
    .showHelpAfterError('The program’s own options follow --, as in: collex mpirun -np 4 heat.c -- -n 100')
    .action((operands: string[], options: Options) =>
      mpirun(operands, options).catch((error: unknown) => reportInvalid(error, options)),
    );
}
