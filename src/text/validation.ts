import * as z from 'zod/mini';
import { ScenarioError } from './errors.ts';
import { quoted } from './phrases.ts';

/* The parts of a schema for a user's file, with messages that name the fault and the fix. */

export function must(
  be: string,
  hint?: (input: unknown) => string | undefined,
): { error: (issue: { input?: unknown }) => string } {
  return {
    error: ({ input }) =>
      input === undefined
        ? `is missing; it must be ${be}`
        : [`must be ${be}, not ${quoted(input)}`, hint?.(input)].filter(Boolean).join('. '),
  };
}

export const unquote = (input: unknown): string | undefined =>
  typeof input === 'string' && /^(\d[\d.e+-]*|true|false)$/.test(input) ? 'Remove the quotes' : undefined;

export function number(be: string, test: (value: number) => boolean): z.ZodMiniNumber {
  return z.number(must(be, unquote)).check(z.refine(test, must(be)));
}

export const whole = (least: number): z.ZodMiniNumber =>
  number(`a whole number from ${least} up`, (value) => Number.isInteger(value) && value >= least);
export const flag = z.boolean(must('true or false', unquote));

/** A name less its case, its punctuation and MPI's prefix: MPI_Reduce_scatter is reducescatter. */
function bare(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/^\s*mpi_|[^a-z\d]/g, '');
}

export function nameSchema<const Name extends string>(
  names: readonly [Name, ...Name[]],
): z.ZodMiniType<Name> {
  const meant = (input: unknown): string | undefined => {
    const name = typeof input === 'string' && names.find((known) => bare(known) === bare(input));
    return name ? `Write ${name}` : undefined;
  };
  return z.enum(names, must(`one of ${names.join(', ')}`, meant));
}

interface ListOptions {
  /** A list whose items all pass this is spared the schema, which takes many times as long. */
  isValid?: (value: unknown) => boolean;
  /** The greatest length, and what a longer list is told. */
  limit?: [most: number, message: string];
}

/** A list that is checked only up to its first bad item: a file can hold millions, and one is reported. */
export function listSchema<Item>(
  item: z.ZodMiniType<Item>,
  be: string,
  { isValid = () => false, limit }: ListOptions = {},
): z.ZodMiniType<Item[]> {
  return z.pipe(
    z.custom<unknown[]>(Array.isArray, must(be)),
    z.transform((values, context) => {
      if (limit && values.length > limit[0]) {
        context.issues.push({ code: 'custom', input: values, message: limit[1] });
        return [];
      }
      // Unlike `every`, this visits the holes of a sparse array.
      if (values.findIndex((value) => !isValid(value)) < 0) return values.slice() as Item[];
      const items: Item[] = [];
      for (const value of values) {
        const { success, data, error } = item.safeParse(value);
        if (success) items.push(data);
        else {
          const { path, message } = firstIssue(error.issues);
          context.issues.push({ code: 'custom', input: value, path: [items.length, ...path], message });
          break;
        }
      }
      return items;
    }),
  );
}

/** A misspelt field explains the missing one. */
function firstIssue(issues: z.core.$ZodIssue[]): z.core.$ZodIssue {
  return issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
}

export function record<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
  be = 'an object',
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has no field ${quoted(issue.keys[0])}; its fields are ${Object.keys(shape).join(', ')}`
        : must(be).error(issue),
  });
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A field of a value that is not yet checked. */
export function peek(value: unknown, key: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, key) : undefined;
}

/** Throws a `ScenarioError` that names the first field at fault, or else the `subject`. */
export function checkAgainst<Value>(schema: z.ZodMiniType<Value>, input: unknown, subject: string): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const { path, message } = firstIssue(result.error.issues);
  const name = path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .slice(1);
  throw new ScenarioError(
    `${name || subject} ${message}.`,
    path.findLast((key) => typeof key === 'string'),
  );
}
