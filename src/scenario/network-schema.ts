import * as z from 'zod/mini';
import type { Field, Quantity } from '../network/field.ts';
import { MOST_PIECES } from '../network/models/flow/pieces.ts';
import { TIME_MODELS, timeModel, type WrittenNetwork } from '../network/network.ts';
import { TOPOLOGIES } from '../network/topologies/registry.ts';
import { ScenarioError } from '../text/errors.ts';
import { alternatives } from '../text/phrases.ts';
import { listSchema, must, number, peek, record, unquote, whole } from '../text/validation.ts';

/** Far past any real network, and small enough that no sum of times overflows. */
const LARGEST_PARAMETER = 1e30;
const bounded = z.refine<number>((value) => value <= LARGEST_PARAMETER, must(`at most ${LARGEST_PARAMETER}`));
export const nonNegative = number('a number from 0 up', (value) => value >= 0).check(bounded);
const latency = number(
  'a time above 0, since links are shared in proportion to 1 / latency',
  (value) => value > 0,
).check(bounded);
const bandwidth = number('a number of bytes a second, from 1 up', (value) => value >= 1).check(bounded);

const QUANTITIES: Record<Quantity, () => z.ZodMiniType> = {
  time: () => nonNegative,
  latency: () => latency,
  timePerByte: () => nonNegative,
  rate: () => bandwidth,
  rateOrFree: () =>
    z.union(
      [z.literal('free'), bandwidth],
      must('a number of bytes a second, from 1 up, or "free"', unquote),
    ),
  count: () => whole(1),
  pieces: () =>
    listSchema(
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
  lengths: () =>
    listSchema(whole(1), 'a list of lengths').check(
      z.minLength(1, 'must give at least one length, such as [4, 4]'),
    ),
};

function fieldSchemas(fields: Record<string, Field>, defaults = {}): Record<string, z.ZodMiniType> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, { quantity, optional }]) => [
      name,
      optional || name in defaults ? z.optional(QUANTITIES[quantity]()) : QUANTITIES[quantity](),
    ]),
  );
}

function topologySchema(): z.ZodMiniType {
  const [firstKind, ...otherKinds] = Object.entries(TOPOLOGIES).map(([kind, { fields }]) =>
    record({ kind: z.literal(kind), ...fieldSchemas(fields) }),
  );
  return z.discriminatedUnion('kind', [firstKind, ...otherKinds], {
    error: `must name a kind: ${alternatives(Object.keys(TOPOLOGIES))}`,
  });
}

export function networkSchema(model: string): z.ZodMiniType<WrittenNetwork> {
  const { fields, defaults, hasTopology } = timeModel({ model });
  const names = Object.keys(TIME_MODELS);
  return record({
    model: z.optional(z.enum(names, must(alternatives(names)))),
    ...fieldSchemas(fields, defaults),
    ...(hasTopology && { topology: topologySchema() }),
  }) as z.ZodMiniType<WrittenNetwork>;
}

export function requireGpuNodes(written: unknown): void {
  const stray = Object.keys(TOPOLOGIES.rails.fields).find((name) => peek(written, name) !== undefined);
  if (stray && peek(written, 'kind') !== 'rails')
    throw new ScenarioError(
      `${stray} describes GPU nodes, and this network has none. Use the preset gpu or a100 with no other model or topology, or leave ${stray} out.`,
      stray,
    );
}
