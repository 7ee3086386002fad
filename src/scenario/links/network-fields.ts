import type { Field, Quantity } from '../../network/field.ts';
import type { Piece } from '../../network/models/flow/pieces.ts';
import { TIME_MODELS, timeModel, type Network } from '../../network/network.ts';
import { PRESETS, type Preset } from '../../network/presets.ts';
import type { Arrival } from '../../network/timing.ts';
import { TOPOLOGIES, topologyKind } from '../../network/topologies/registry.ts';
import { ScenarioError } from '../../text/errors.ts';
import { quoted } from '../../text/phrases.ts';
import {
  isFree,
  parseAmount,
  parseBytesPerSecond,
  parseSeconds,
  parseSecondsPerByte,
} from '../../text/units.ts';
import { VERSION } from '../scenario.ts';
import { presetInVersion } from '../upgrade.ts';
import { isRecord } from '../../text/validation.ts';

/* The network's part of a scenario's named texts. */

type Written = Record<string, unknown>;

/** `4x4` */
function parseDims(text: string, field: string): number[] {
  const lengths = text.trim().split(/\s*[x×*,\s]\s*/i);
  if (lengths.every((length) => /^\d+$/.test(length))) return lengths.map(Number);
  throw new ScenarioError(
    `${quoted(text)} is not a list of lengths. Write it as 4x4, or as 16 for a ring.`,
    field,
  );
}

/** `0:1:4,8KiB:3:1` */
function parsePieces(text: string, field: string): Piece[] {
  return text.split(',').map((piece) => {
    const [size, ...factors] = piece.split(':');
    if (factors.length !== 2 || !factors.every((factor) => factor.trim() && Number(factor) >= 0))
      throw new ScenarioError(
        `${quoted(piece.trim())} is not a piece. Write its first size and its factors on α and β, such as 8KiB:3:1.`,
        field,
      );
    return {
      fromBytes: parseAmount(size, field),
      alphaFactor: Number(factors[0]),
      betaFactor: Number(factors[1]),
    };
  });
}

/** A parameter's value as a link has it. */
export function formatParameter(value: unknown): string {
  const items: unknown[] = [value].flat();
  return items.some(isRecord)
    ? (items as Piece[])
        .map(({ fromBytes, alphaFactor, betaFactor }) => `${fromBytes}:${alphaFactor}:${betaFactor}`)
        .join(',')
    : items.join('x');
}

const PARSERS: Record<Quantity, (text: string, field: string) => unknown> = {
  time: parseSeconds,
  latency: parseSeconds,
  timePerByte: parseSecondsPerByte,
  rate: parseBytesPerSecond,
  rateOrFree: (text, field) => (isFree(text) ? 'free' : parseBytesPerSecond(text, field)),
  count: parseAmount,
  lengths: parseDims,
  pieces: parsePieces,
};

type FieldNames<Registry> = {
  [Id in keyof Registry]: Registry[Id] extends { fields: infer Own } ? keyof Own : never;
}[keyof Registry];

const allFields = (registry: Record<string, { fields: object }>): Record<string, Field> =>
  Object.assign({}, ...Object.values(registry).map(({ fields }) => fields));
const [MODEL_FIELDS, TOPOLOGY_FIELDS] = [TIME_MODELS, TOPOLOGIES].map(allFields);
/** The parameters of every time model and topology. */
export const NETWORK_FIELDS = { ...MODEL_FIELDS, ...TOPOLOGY_FIELDS };
/** Those inside a node, which are the same as between nodes if they are left out. */
export const NODE_FIELDS = Object.keys(MODEL_FIELDS).filter((name) => name.startsWith('node'));

export type NetworkFieldName =
  'network' | 'preset' | 'topology' | FieldNames<typeof TIME_MODELS & typeof TOPOLOGIES>;
export type NetworkFields = Partial<Record<NetworkFieldName, string>>;
export const NETWORK_FIELD_NAMES = [
  'network',
  'preset',
  'topology',
  ...Object.keys(NETWORK_FIELDS),
] as NetworkFieldName[];

/** What a field without text means: its value is taken out. */
export function clearedNetworkField(name: string): Written | undefined {
  if (!NETWORK_FIELDS[name]?.blank) return undefined;
  const cleared = { [name]: undefined };
  return { network: name in TOPOLOGY_FIELDS ? { topology: cleared } : cleared };
}

/** The parameters that this network has a place for. */
export function ownFields(network: Network): Record<string, Field> {
  return { ...timeModel(network).fields, ...(network.topology && topologyKind(network.topology).fields) };
}

function readEach(known: Record<string, Field>, fields: Partial<Record<string, string>>): Written {
  return Object.fromEntries(
    Object.entries(known).flatMap(([name, { quantity }]) =>
      fields[name] === undefined ? [] : [[name, PARSERS[quantity](fields[name], name)]],
    ),
  );
}

export function findPreset(id: string): Preset {
  const preset = PRESETS.find((some) => some.id === id);
  if (preset) return preset;
  const ids = PRESETS.map((some) => some.id).join(', ');
  throw new ScenarioError(`There is no preset ${quoted(id)}. Choose from ${ids}.`, 'preset');
}

/**
 * As much of a network as the fields spell. One that only the flow model has implies that model.
 * A preset stands for what is not given; it is read, but never written.
 */
function readNetwork(fields: NetworkFields, preset: Preset | undefined): Written | undefined {
  const parameters = readEach(MODEL_FIELDS, fields);
  const bringsTopology =
    preset?.topology &&
    (fields.topology ?? preset.topology.kind) === preset.topology.kind &&
    timeModel({ model: fields.network ?? 'flow' }).hasTopology &&
    Object.keys(parameters).every((name) => name in TIME_MODELS.flow.fields);
  const topology = {
    ...(bringsTopology && preset.topology),
    ...(fields.topology !== undefined && { kind: fields.topology }),
    ...readEach(TOPOLOGY_FIELDS, fields),
  };
  const given = { ...parameters, ...(Object.keys(topology).length > 0 && { topology }) };
  const needsLinks = Object.keys(given).some((name) => !(name in timeModel({}).fields));
  const model = fields.network ?? (needsLinks ? 'flow' : undefined);
  const network = {
    ...(model !== undefined && { model }),
    ...(preset && timeModel({ model }).presetParameters(preset)),
    ...given,
  };
  return Object.keys(network).length > 0 ? network : undefined;
}

/** The part of a scenario that the network's fields spell. */
export function readMachine(fields: NetworkFields, version: number = VERSION): Written {
  const preset =
    fields.preset === undefined ? undefined : presetInVersion(findPreset(fields.preset), version);
  const network = readNetwork(fields, preset);
  const ranksPerNode = preset?.ranksPerNode;
  return { ...(ranksPerNode && { ranksPerNode }), ...(network && { network }) };
}

export function writeNetwork(network: Network): NetworkFields {
  const values: Written = { ...network, ...network.topology };
  const fields: NetworkFields = { network: network.model };
  if (network.topology) fields.topology = network.topology.kind;
  for (const name of NETWORK_FIELD_NAMES) {
    const value = values[name];
    if (typeof value === 'number' || value === 'free' || Array.isArray(value))
      fields[name] = formatParameter(value);
  }
  return fields;
}

/** `given` laid over `base`. Another model, or another kind of topology, starts afresh. */
export function mergedNetwork(base: unknown, given: unknown): unknown {
  if (!isRecord(base) || !isRecord(given)) return given ?? base;
  const differs = (key: string): boolean => key in given && given[key] !== base[key];
  if (differs('kind')) return given;
  if (differs('model') && timeModel(given) !== timeModel(base)) return { gamma: base.gamma, ...given };
  const topology = mergedNetwork(base.topology, given.topology);
  return { ...base, ...given, ...(topology !== undefined && { topology }) };
}

/** `3:10us,5:2e-5` */
export function parseArrivals(text: string): Arrival[] {
  return text
    .split(/[,;]/)
    .filter((item) => item.trim())
    .map((item) => {
      const [, rank, time] = /^\s*(\d+)\s*:(.+)$/.exec(item) ?? [];
      if (time === undefined)
        throw new ScenarioError(
          `${quoted(item.trim())} is not a late arrival. Write the rank and its delay, such as 3:10us.`,
          'arrivals',
        );
      return { rank: Number(rank), seconds: parseSeconds(time, 'arrivals') };
    });
}

export function formatArrivals(arrivals: readonly Arrival[]): string {
  return arrivals.map(({ rank, seconds }) => `${rank}:${seconds}`).join(',');
}
