import type { Command } from 'commander';
import { outlinesFor } from '../algorithms/outlines.ts';
import { COLLECTIVE_NAMES } from '../collectives/collective.ts';
import { TOPOLOGIES } from '../network/topologies/registry.ts';
import { FIELD_NAMES, type Fields } from '../scenario/links/fields.ts';
import { NETWORK_FIELDS } from '../scenario/links/network-fields.ts';
import type { RunResult } from '../simulation/simulate.ts';
import { ScenarioError } from '../text/errors.ts';
import { alternatives } from '../text/phrases.ts';
import { parseList } from '../text/units.ts';
import type { SourceFiles } from './files.ts';
import { readInput, type Item } from './input.ts';
import { complain, INVALID_INPUT, NOT_CORRECT, print, raiseExitCode } from './terminal.ts';

const VALUE_NAMES: Record<string, string> = {
  pieces: 'list',
  time: 'time',
  latency: 'time',
  count: 'number',
  lengths: 'lengths',
};

export const flagName = (field: string): string => `--${field.replaceAll(/[A-Z]/g, '-$&').toLowerCase()}`;

const SUBJECT_FLAGS = {
  '--collective <name>': 'bcast, allreduce, …; see "collex list"',
  '--ranks <number>': 'how many ranks take part',
  '--datatype <name>': 'byte, int32, int64, bfloat16, float16, float32 or float64',
};

const CALL_FLAGS = {
  '--count <amount>': 'elements (1000, 64k, 1e6) or bytes (64KiB)',
  '--counts <list>': 'a count for each rank; for alltoallv, rows separated by ";"',
  '--displacements <list>': 'where each block starts, in elements',
  '--receive-displacements <rows>': 'the same for what alltoallv receives',
  '--op <name>': 'sum, prod, min, max or noncommutative',
  '--root <rank>': 'the root of a rooted collective',
  '--in-place': 'call with MPI_IN_PLACE',
  '--arrivals <list>': 'late ranks and their delays, such as 3:10us,5:1ms',
  '--overrides <list>': 'ranks that call differently, such as 1:count=6,2:absent',
  '--inputs <numbers>': 'a number for each rank, or rows of them separated by ";"',
  '--standalone': 'the program is a whole MPI program, whose result is not verified',
};

const MACHINE_FLAGS = {
  '--ranks-per-node <number>': 'consecutive ranks that share a node',
  '--eager-bytes <amount>': 'sends below this size are buffered',
  '--network <model>': 'alpha-beta or flow',
  '--preset <name>': 'a machine: ethernet, infiniband, gpu (nodes of 8 H100s) or a100',
  '--topology <kind>': `of the flow model: ${alternatives(Object.keys(TOPOLOGIES))}`,
  ...Object.fromEntries(
    Object.entries(NETWORK_FIELDS).map(([name, { quantity, help }]) => [
      `${flagName(name)} <${VALUE_NAMES[quantity] ?? 'rate'}>`,
      help,
    ]),
  ),
};

export type Options = Partial<Record<string, string | boolean>>;

export function noteVerdicts(runs: RunResult[]): void {
  if (runs.some(({ verdict }) => verdict !== 'correct')) raiseExitCode(NOT_CORRECT);
}

export function fieldsFromFlags(options: Options): Fields {
  const named: Options = { ...options, algorithms: options.algorithm };
  return Object.fromEntries(
    FIELD_NAMES.filter((name) => named[name] !== undefined).map((name) => [name, String(named[name])]),
  );
}

export function listOption(options: Options, name: string): number[] | undefined {
  return options[name] === undefined ? undefined : parseList(String(options[name]), name);
}

/** Where every algorithm runs anyway, flags need not name one. */
export function standInAlgorithm(command: Command): void {
  const { collective, algorithm } = command.opts<Options>();
  const name = COLLECTIVE_NAMES.find((known) => known === collective);
  if (name && algorithm === undefined && command.args.length === 0)
    command.setOptionValue('algorithm', outlinesFor(name)[0].id);
}

/** Where a command tries rank counts of its own, flags need not give one. */
export function standInRanks(standIn: number): (command: Command) => void {
  return (command) => {
    const { collective, ranks, counts } = command.opts<Options>();
    if (collective && !ranks && !counts && command.args.length === 0)
      command.setOptionValue('ranks', `${standIn}`);
  };
}

export function reportInvalid(error: unknown, { json }: Options, place?: string): void {
  if (!(error instanceof ScenarioError)) throw error;
  const message = place ? `${place}: ${error.message}` : error.message;
  if (json) print(JSON.stringify({ error: message }));
  else complain(message);
  raiseExitCode(INVALID_INPUT);
}

/** Acts on each scenario of the input. One that is invalid is reported, and the rest go on. */
export function eachScenario(
  act: (item: Extract<Item, { scenario: unknown }>, options: Options) => void | Promise<void>,
) {
  return async (input: string | undefined, options: Options & SourceFiles): Promise<void> => {
    for await (const item of readInput(input, fieldsFromFlags(options), options))
      try {
        if ('error' in item) throw new ScenarioError(item.error);
        await act(item, options);
      } catch (error) {
        reportInvalid(error, options, item.place);
      }
  };
}

export function scenarioCommand(program: Command, name: string, description: string): Command {
  const command = program
    .command(name)
    .description(description)
    .argument(
      '[input]',
      'a JSON or JSON Lines file, "-" for standard input, or a link; flags replace its fields',
    );
  command.option(
    '--program <file>',
    'your own code, in JavaScript, TypeScript, C (.c) or C++ (.cc, .cpp, .cxx), with parameters as in "tree.js;depth=3"; repeat it for more',
    (file: string, files: string[] = []) => [...files, file],
  );
  return withCommonFlags(command, CALL_FLAGS);
}

/** The flags of a scenario that also describe a benchmark's run, and any `others` among them. */
export function withCommonFlags(command: Command, others: Record<string, string> = {}): Command {
  command.option(
    '--algorithm <id>',
    'an id, with parameters as in "chain;fanout=2"; repeat it for more',
    (id: string, ids?: string) => (ids ? `${ids},${id}` : id),
  );
  command.option('--rules <file>', 'run what this Open MPI rules file chooses');
  for (const [flag, help] of Object.entries({ ...SUBJECT_FLAGS, ...others, ...MACHINE_FLAGS }))
    command.option(flag, help);
  return command;
}
