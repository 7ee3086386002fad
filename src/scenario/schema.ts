import * as z from 'zod/mini';
import { NUMBER_NAMES, PARAMETERS, PROTOCOL_CHOICES, type NumberName } from '../algorithms/parameters.ts';
import { COLLECTIVE_NAMES, PROGRAM } from '../collectives/collective.ts';
import { LIMITS } from '../engine/index.ts';
import { TIME_MODELS, timeModel } from '../network/network.ts';
import { LIBRARY_PREFIXES } from '../libraries/registry.ts';
import { isCompiled, LANGUAGES } from './choice.ts';
import { ScenarioError } from '../text/errors.ts';
import {
  checkAgainst,
  flag,
  listSchema,
  must,
  nameSchema,
  peek,
  record,
  unquote,
  whole,
} from '../text/validation.ts';
import { networkSchema, nonNegative, requireGpuNodes } from './network-schema.ts';
import { DATATYPES, OPERATIONS, VERSION, type Scenario } from './scenario.ts';

const MOST_ALGORITHMS = 500;
const MOST_OVERRIDES = 256;
/** A relative path that does not leave its folder. */
const FILE_NAME = /^(?!(.*\/)?\.\.?(\/|$))[^/:\p{Cc}]+(\/[^/:\p{Cc}]+)*$/u;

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

const list = listSchema(whole(0), 'a list of numbers', {
  isValid: (value) => Number.isInteger(value) && Number(value) >= 0,
});
const matrix = listSchema(list, 'a list of rows');

const inputRow = listSchema(z.number(must('a number')), 'a list of numbers', {
  isValid: Number.isFinite,
}).check(z.refine(({ length }) => length > 0, 'must hold at least one number'));

const override = record({
  rank: whole(0),
  collective: z.optional(nameSchema(COLLECTIVE_NAMES)),
  count: z.optional(whole(0)),
  root: z.optional(whole(0)),
  op: z.optional(nameSchema(OPERATIONS)),
  datatype: z.optional(nameSchema(DATATYPES)),
  absent: z.optional(flag),
});

function isWholeProgram(input: unknown): boolean {
  const collective = peek(input, 'collective');
  const language = peek(peek(peek(input, 'algorithms'), '0'), 'language');
  return (
    collective === PROGRAM ||
    (collective === undefined && (peek(input, 'standalone') === true || isCompiled({ language })))
  );
}

/** Picking the alternatives first lets a message speak of the one that was meant. */
interface Form {
  isProgram: boolean;
  hasMatrices: boolean;
  hasInputRows: boolean;
  /** Left out if the scenario gives no network. */
  model?: string | undefined;
}

function findForm(input: unknown): Form {
  const network = peek(input, 'network');
  const meant = timeModel({ model: peek(network, 'model') });
  return {
    isProgram: isWholeProgram(input),
    hasMatrices: peek(input, 'collective') === 'alltoallv',
    hasInputRows: Array.isArray(peek(peek(input, 'inputs'), '0')),
    model: Object.entries(TIME_MODELS).find(([, model]) => network !== undefined && model === meant)?.[0],
  };
}

function buildSchema({ isProgram, hasMatrices, hasInputRows, model }: Form): z.ZodMiniType<Scenario> {
  const perRank = z.optional(hasMatrices ? matrix : list);
  return record({
    version: z.optional(z.literal(VERSION, must(`1 or ${VERSION}`, unquote))),
    collective: isProgram ? z.optional(z.literal(PROGRAM)) : nameSchema(COLLECTIVE_NAMES),
    algorithms: listSchema(choice, 'a list of ids, such as ["ring"]', {
      limit: [
        MOST_ALGORITHMS,
        `must name at most ${MOST_ALGORITHMS} algorithms; put the others in another scenario`,
      ],
    }).check(z.minLength(1, 'must name at least one algorithm')),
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
      listSchema(override, 'a list', {
        limit: [MOST_OVERRIDES, `must name at most ${MOST_OVERRIDES} ranks`],
      }),
    ),
    standalone: z.optional(flag),
    inputs: z.optional(hasInputRows ? listSchema(inputRow, 'a list of rows') : inputRow),
    arrivals: z.optional(listSchema(record({ rank: whole(0), seconds: nonNegative }), 'a list')),
    network: z.optional(model ? networkSchema(model) : z.never()),
  });
}

export function requireKnownVersion(version: unknown, what: string): void {
  if (typeof version === 'number' && version > VERSION)
    throw new ScenarioError(
      `This ${what} is in version ${version} of the format, and this release reads up to version ${VERSION}. Open it in a newer release.`,
      'version',
    );
}

/** Building a schema takes longer than a small run, and a sweep checks thousands of scenarios. */
const schemas = new Map<string, z.ZodMiniType<Scenario>>();

/** Checks each field by itself. */
export function checkFields(input: unknown): Scenario {
  requireKnownVersion(peek(input, 'version'), 'scenario');
  requireGpuNodes(peek(peek(input, 'network'), 'topology'));
  const form = findForm(input);
  const key = JSON.stringify(form);
  const schema = schemas.get(key) ?? buildSchema(form);
  schemas.set(key, schema);
  return checkAgainst(schema, input, 'A scenario');
}
