import * as z from 'zod/mini';
import { NUMBER_NAMES, PARAMETERS, PROTOCOL_CHOICES, type NumberName } from '../algorithms/parameters.ts';
import { COLLECTIVE_NAMES, PROGRAM } from '../collectives/collective.ts';
import { LIMITS } from '../engine/index.ts';
import type { Field, Quantity } from '../network/field.ts';
import { MOST_PIECES } from '../network/models/flow/pieces.ts';
import { TIME_MODELS, timeModel, type WrittenNetwork } from '../network/network.ts';
import { TOPOLOGIES } from '../network/topologies/registry.ts';
import { LIBRARY_PREFIXES } from '../libraries/registry.ts';
import { isCompiled, LANGUAGES } from './choice.ts';
import { ScenarioError } from '../text/errors.ts';
import { alternatives } from '../text/phrases.ts';
import {
  checkAgainst,
  flag,
  listSchema,
  must,
  nameSchema,
  number,
  record,
  unquote,
  whole,
} from '../text/validation.ts';
import { DATATYPES, OPERATIONS, VERSION, type Scenario } from './scenario.ts';

const MOST_ALGORITHMS = 500;

const MOST_OVERRIDES = 256;
/** A relative path that does not leave its folder. */
const FILE_NAME = /^(?!(.*\/)?\.\.?(\/|$))[^/:\p{Cc}]+(\/[^/:\p{Cc}]+)*$/u;

/** Far past any real network, and small enough that no sum of times overflows. */
const LARGEST_PARAMETER = 1e30;
const bounded = z.refine<number>((value) => value <= LARGEST_PARAMETER, must(`at most ${LARGEST_PARAMETER}`));
const nonNegative = number('a number from 0 up', (value) => value >= 0).check(bounded);
const latency = number(
  'a time above 0, since links are shared in proportion to 1 / latency',
  (value) => value > 0,
).check(bounded);
const bandwidth = number('a number of bytes a second, from 1 up', (value) => value >= 1).check(bounded);
/** No parameter can tell once it is larger than any buffer. */
const parameterBound = z.refine<number>((value) => value <= LIMITS.bufferBytes, must('at most 2^40'));
const parameters = Object.fromEntries(
  NUMBER_NAMES.map((name) => [name, z.optional(whole(PARAMETERS[name].least).check(parameterBound))]),
) as Record<NumberName, z.ZodMiniOptional<z.ZodMiniNumber>>;

/** NCCL_PROTO spells them with capitals. */
const protocol = z.pipe(
  z.transform((value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : value)),
  z.enum(PROTOCOL_CHOICES, must('simple, ll, ll128 or auto')),
);

const choice = z.pipe(
  z.transform((value: unknown) => (typeof value === 'string' ? { id: value } : value)),
  record(
    {
      id: z.string(must('an algorithm’s id')),
      source: z.optional(z.string(must('a program’s text'))),
      language: z.optional(nameSchema(LANGUAGES)),
      library: z.optional(nameSchema(LIBRARY_PREFIXES as [string, ...string[]])),
      files: z.optional(
        z
          .record(
            z.string(),
            z.string(must('a file’s text')),
            must('an object with the text of each file by its name'),
          )
          .check(
            z.refine(
              (files) => Object.keys(files).every((name) => FILE_NAME.test(name)),
              'must have plain names, such as util.c or data/grid.txt',
            ),
          ),
      ),
      arguments: z.optional(listSchema(z.string(must('a text in quotes')), 'a list, such as ["100"]')),
      stdin: z.optional(z.string(must('a text'))),
      ...parameters,
      parameters: z.optional(
        z.record(z.string(), whole(0).check(parameterBound), must('an object with a number for each name')),
      ),
      protocol: z.optional(protocol),
    },
    'an id, or an object with an id',
  ),
);

const list = listSchema(whole(0), 'a list of numbers');
const matrix = listSchema(list, 'a list of rows');

const QUANTITIES: Record<Quantity, z.ZodMiniType> = {
  time: nonNegative,
  latency,
  timePerByte: nonNegative,
  rate: bandwidth,
  rateOrFree: z.union(
    [z.literal('free'), bandwidth],
    must('a number of bytes a second, from 1 up, or "free"', unquote),
  ),
  count: whole(1),
  pieces: listSchema(
    record({ fromBytes: whole(0), alphaFactor: nonNegative, betaFactor: nonNegative }),
    'a list of pieces',
  ).check(
    z.refine(
      (pieces) =>
        pieces.length > 0 &&
        pieces.length <= MOST_PIECES &&
        pieces.every(({ fromBytes }, at) => at === 0 || fromBytes > pieces[at - 1].fromBytes),
      `must give 1 to ${MOST_PIECES} pieces, in ascending order of size`,
    ),
  ),
  lengths: listSchema(whole(1), 'a list of lengths').check(
    z.minLength(1, 'must give at least one length, such as [4, 4]'),
  ),
};

function fieldSchemas(fields: Record<string, Field>, defaults = {}): Record<string, z.ZodMiniType> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, { quantity, optional }]) => [
      name,
      optional || name in defaults ? z.optional(QUANTITIES[quantity]) : QUANTITIES[quantity],
    ]),
  );
}

const [firstKind, ...otherKinds] = Object.entries(TOPOLOGIES).map(([kind, { fields }]) =>
  record({ kind: z.literal(kind), ...fieldSchemas(fields) }),
);
const topology = z.discriminatedUnion('kind', [firstKind, ...otherKinds], {
  error: `must name a kind: ${alternatives(Object.keys(TOPOLOGIES))}`,
});

function networkSchema(model: unknown): z.ZodMiniType<WrittenNetwork> {
  const { fields, defaults, hasTopology } = timeModel({ model });
  const names = Object.keys(TIME_MODELS);
  return record({
    model: z.optional(z.enum(names, must(alternatives(names)))),
    ...fieldSchemas(fields, defaults),
    ...(hasTopology && { topology }),
  }) as z.ZodMiniType<WrittenNetwork>;
}

const inputRow = listSchema(z.number(must('a number')), 'a list of numbers').check(
  z.refine(({ length }) => length > 0, 'must hold at least one number'),
);

const override = record({
  rank: whole(0),
  collective: z.optional(nameSchema(COLLECTIVE_NAMES)),
  count: z.optional(whole(0)),
  root: z.optional(whole(0)),
  op: z.optional(nameSchema(OPERATIONS)),
  datatype: z.optional(nameSchema(DATATYPES)),
  absent: z.optional(flag),
});

function peek(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
}

function isWholeProgram(input: unknown): boolean {
  const collective = peek(input, 'collective');
  const language = peek(peek(peek(input, 'algorithms'), '0'), 'language');
  return (
    collective === PROGRAM ||
    (collective === undefined && (peek(input, 'standalone') === true || isCompiled({ language })))
  );
}

/** Picking the alternatives first lets a message speak of the one that was meant. */
function schemaFor(input: unknown): z.ZodMiniType<Scenario> {
  const perRank = z.optional(peek(input, 'collective') === 'alltoallv' ? matrix : list);
  return record({
    version: z.optional(z.literal(VERSION, must(`1 or ${VERSION}`, unquote))),
    collective: isWholeProgram(input) ? z.optional(z.literal(PROGRAM)) : nameSchema(COLLECTIVE_NAMES),
    algorithms: listSchema(choice, 'a list of ids, such as ["ring"]').check(
      z.minLength(1, 'must name at least one algorithm'),
      z.maxLength(
        MOST_ALGORITHMS,
        `must name at most ${MOST_ALGORITHMS} algorithms; put the others in another scenario`,
      ),
    ),
    ranks: z.optional(whole(1)),
    ranksPerNode: z.optional(whole(1)),
    count: z.optional(whole(0)),
    counts: perRank,
    displacements: perRank,
    receiveDisplacements: perRank,
    datatype: z.optional(nameSchema(DATATYPES)),
    op: z.optional(nameSchema(OPERATIONS)),
    root: z.optional(whole(0)),
    inPlace: z.optional(flag),
    eagerBytes: z.optional(whole(0)),
    overrides: z.optional(
      listSchema(override, 'a list').check(
        z.refine(({ length }) => length <= MOST_OVERRIDES, `must name at most ${MOST_OVERRIDES} ranks`),
      ),
    ),
    standalone: z.optional(flag),
    inputs: z.optional(
      Array.isArray(peek(peek(input, 'inputs'), '0')) ? listSchema(inputRow, 'a list of rows') : inputRow,
    ),
    arrivals: z.optional(listSchema(record({ rank: whole(0), seconds: nonNegative }), 'a list')),
    network: z.optional(networkSchema(peek(peek(input, 'network'), 'model'))),
  });
}

export function requireKnownVersion(version: unknown, what: string): void {
  if (typeof version === 'number' && version > VERSION)
    throw new ScenarioError(
      `This ${what} is in version ${version} of the format, and this release reads up to version ${VERSION}. Open it in a newer release.`,
      'version',
    );
}

function requireGpuNodes(written: unknown): void {
  const stray = Object.keys(TOPOLOGIES.rails.fields).find((name) => peek(written, name) !== undefined);
  if (stray && peek(written, 'kind') !== 'rails')
    throw new ScenarioError(
      `${stray} describes GPU nodes, and this network has none. Use the preset gpu or a100 with no other model or topology, or leave ${stray} out.`,
      stray,
    );
}

/** Checks each field by itself. */
export function checkFields(input: unknown): Scenario {
  requireKnownVersion(peek(input, 'version'), 'scenario');
  requireGpuNodes(peek(peek(input, 'network'), 'topology'));
  return checkAgainst(schemaFor(input), input, 'A scenario');
}
