import { counted } from '../../../../text/phrases.ts';
import { Buffer } from '../buffers.ts';
import { LONGEST_NAME, ORDERS } from '../constants.ts';
import { combineBlocks, requireFewParts, type Block, type Datatype } from '../data/datatype.ts';
import type { Region } from '../data/region.ts';
import { WORK, type Rank } from '../rank.ts';
import { direct, query, type Calls, type MpiCall } from './call.ts';

const ADDRESS_BYTES = 8;

function maker(parameters: string, make: (rank: Rank, ...args: number[]) => Datatype): MpiCall {
  return query(`${parameters}, Datatype *`, (rank, ...args) => {
    const type = make(rank, ...args);
    rank.spend(WORK.part * type.runs.length);
    return rank.types.add(type);
  });
}

function fromBlocks(
  rank: Rank,
  count: number,
  block: (index: number) => Block,
  isStruct?: boolean,
): Datatype {
  requireFewParts(rank.requireCount(count));
  rank.spend(WORK.part * count);
  const blocks = Array.from({ length: count }, (_, index) => block(index));
  for (const { count: length } of blocks) rank.requireCount(length, 'block length');
  return combineBlocks(blocks, isStruct);
}

const scattered = (type: Datatype): Datatype => Object.assign(type, { isScattered: true });

/** Offsets are in bytes, or else in items of the old type. */
function vector(isInBytes: boolean): MpiCall {
  return maker(`int, int, ${isInBytes ? 'Aint' : 'int'}, Datatype`, (rank, count, length, stride, old) => {
    const type = rank.types.find(old);
    const step = stride * (isInBytes ? 1 : type.extent);
    rank.requireCount(length, 'block length');
    return fromBlocks(rank, count, (index) => ({ offset: index * step, type, count: length }));
  });
}

function indexed(isInBytes: boolean, hasOneLength: boolean): MpiCall {
  const parameters = `int, ${hasOneLength ? 'int' : 'const int *'}, const ${isInBytes ? 'Aint' : 'int'} *, Datatype`;
  return maker(parameters, (rank, count, length, displacements, old) => {
    const type = rank.types.find(old);
    const lengths = hasOneLength ? undefined : rank.ints(length, count, 'block lengths');
    const offsets = rank.ints(displacements, count, 'displacements', isInBytes ? ADDRESS_BYTES : 4);
    const unit = isInBytes ? 1 : type.extent;
    const made = fromBlocks(rank, count, (index) => ({
      offset: offsets[index] * unit,
      type,
      count: lengths?.[index] ?? length,
    }));
    return isInBytes ? scattered(made) : made;
  });
}

const struct = maker('int, const int *, const Aint *, const Datatype *', (rank, count, ...lists) => {
  const [lengths, offsets, types] = ['block lengths', 'displacements', 'datatypes'].map((what, list) =>
    rank.ints(lists[list], count, what, what === 'displacements' ? ADDRESS_BYTES : 4),
  );
  const block = (index: number): Block => ({
    offset: offsets[index],
    type: rank.types.find(types[index]),
    count: lengths[index],
  });
  return scattered(fromBlocks(rank, count, block, true));
});

const subarray = maker(
  'int, const int *, const int *, const int *, int, Datatype',
  (rank, dimensions, ...args) => {
    const [sizes, lengths, starts] = ['sizes', 'subsizes', 'starts'].map((what, list) =>
      rank.ints(args[list], dimensions, what),
    );
    const [order, old] = args.slice(3);
    if (!Object.values(ORDERS).includes(order))
      throw rank.misuse('bad-argument', 'an order that is not MPI_ORDER_C or MPI_ORDER_FORTRAN');
    const innermostFirst = order === ORDERS.ORDER_C ? [...sizes.keys()].toReversed() : [...sizes.keys()];
    return innermostFirst.reduce((type, axis) => {
      const [size, count, start] = [sizes[axis], lengths[axis], starts[axis]];
      if (start < 0 || count < 0 || start + count > size)
        throw rank.misuse(
          'out-of-bounds',
          `${counted(count, 'element')} from ${start} on in dimension ${axis}, whose size is ${size}`,
        );
      const row = combineBlocks([{ offset: start * type.extent, type, count }]);
      return row.resized({ lower: 0, extent: size * type.extent, isResized: true });
    }, rank.types.find(old));
  },
);

function bounds(read: (type: Datatype) => number[]): MpiCall {
  return direct('Datatype, Aint *, Aint *', (rank, type, ...results) =>
    read(rank.types.find(type)).forEach((value, index) => rank.putAddress(results[index], value)),
  );
}

/** Moves the position on past a region's data, and gives the address of that data in the packed buffer. */
function advance(rank: Rank, region: Region, packed: number, size: number, position: number): number {
  const { sentBytes } = region;
  rank.spendOnCopy(region);
  const [at] = rank.ints(position, 1, 'position');
  if (at < 0 || at + sentBytes > size)
    throw rank.misuse(
      'out-of-bounds',
      `${counted(sentBytes, 'byte')} at position ${at}, in a buffer of ${size}`,
    );
  rank.put(position, at + sentBytes);
  return packed + at;
}

const address = direct('const void *, Aint *', (rank, location, result) => rank.putAddress(result, location));

export const DATATYPES: Calls = {
  Type_contiguous: maker('int, Datatype', (rank, count, old) =>
    combineBlocks([{ offset: 0, type: rank.types.find(old), count: rank.requireCount(count) }]),
  ),
  Type_vector: vector(false),
  Type_create_hvector: vector(true),
  Type_indexed: indexed(false, false),
  Type_create_hindexed: indexed(true, false),
  Type_create_indexed_block: indexed(false, true),
  Type_create_hindexed_block: indexed(true, true),
  Type_create_struct: struct,
  Type_create_subarray: subarray,
  Type_create_resized: maker('Datatype, Aint, Aint', (rank, old, lower, extent) =>
    rank.types.find(old).resized({ lower, extent, isResized: true }),
  ),
  Type_dup: maker('Datatype', (rank, old) => {
    const type = rank.types.find(old);
    return Object.assign(type.resized(type.bounds), { isCommitted: type.isCommitted });
  }),
  Type_commit: direct('Datatype *', (rank, pointer) => {
    rank.types.find(rank.ints(pointer, 1, 'datatype')[0]).isCommitted = true;
  }),
  Type_free: direct('Datatype *', (rank, pointer) => rank.free(rank.types, pointer)),
  Type_size: query('Datatype, int *', (rank, type) => rank.types.find(type).sentBytes),
  Type_get_extent: bounds(({ bounds: { lower, extent } }) => [lower, extent]),
  Type_get_true_extent: bounds(({ start, end }) => [start, end - start]),
  Type_set_name: direct('Datatype, const char *', (rank, type, name) => {
    rank.names.set(rank.types.find(type), rank.memory.readString(name));
  }),
  Type_get_name: query('Datatype, char *, int *', (rank, handle, name) => {
    const type = rank.types.find(handle);
    return rank.memory.writeString(name, rank.names.get(type) ?? type.name, LONGEST_NAME);
  }),
  Get_address: address,
  Pack: direct(
    'in, int, Datatype, void *, int, int *, Comm',
    (rank, from, count, type, packed, size, position) => {
      const region = new Buffer(rank, from, type, false).region(count);
      rank.memory.write(advance(rank, region, packed, size, position), region.pack(rank.memory));
    },
  ),
  Unpack: direct(
    'const void *, int, int *, out, int, Datatype, Comm',
    (rank, packed, size, position, into, count, type) => {
      const region = new Buffer(rank, into, type, true).region(count);
      region.unpack(
        rank.memory,
        rank.memory.read(advance(rank, region, packed, size, position), region.sentBytes),
      );
    },
  ),
  Pack_size: query(
    'int, Datatype, Comm, int *',
    (rank, count, type) => rank.requireCount(count) * rank.types.find(type).sentBytes,
  ),
  // MPI 3 removed these names, which textbooks still use.
  Type_struct: struct,
  Type_hvector: vector(true),
  Type_hindexed: indexed(true, false),
  Type_extent: direct('Datatype, Aint *', (rank, type, result) =>
    rank.putAddress(result, rank.types.find(type).extent),
  ),
  Address: address,
};
