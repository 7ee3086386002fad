import type { Call } from '../../algorithm.ts';
import { copy, phase, recv, send, type Program, type Span } from '../../../engine/api.ts';
import type { LibraryProgram, Nested } from '../variant.ts';
import { INT_MAX } from '../shared/c-int.ts';

export const THROUGH_ROOT_PHASES = {
  reduce: 'The vectors are reduced at rank 0.',
  scatter: 'Rank 0 hands each rank its part of the result.',
};

/** Rank 0's room for a reduction of `vector`; empty on the other ranks. */
function roomAtRoot({ rank, scratch }: Call, vector: Span): Span {
  return rank === 0 ? scratch('total', vector) : vector.slice(0, 0);
}

/** Reduces the whole vector at rank 0 and scatters it. `reduceName` fixes the reduce. */
export function throughRoot(
  scatter: 'scatter' | 'scatterv',
  reduceName?: string,
): LibraryProgram {
  return function* (call, _parameters, nested) {
    const total = roomAtRoot(call, call.input);
    // Slicing drops the blocks, which a reduce must not see.
    const whole = {
      ...call,
      root: 0,
      input: call.input.slice(0),
      output: total.slice(0),
    };
    yield phase('reduce');
    yield* nested('reduce', whole, reduceName);
    yield phase('scatter');
    yield* nested(scatter, { ...call, root: 0, input: total });
  };
}

/** One reduce a block, for a vector whose count does not fit an int. */
function* blockByBlock(call: Call, nested: Nested): Program {
  const { rank, size, input, output } = call;
  const total = roomAtRoot(call, output.slice(0));
  for (let owner = 0; owner < size; owner++) {
    yield phase('reduce');
    yield* nested('reduce', {
      ...call,
      root: 0,
      input: input.block(owner),
      output: total,
    });
    yield phase('scatter');
    if (rank === 0) yield owner === 0 ? copy(total, output) : send(owner, total);
    else if (rank === owner) yield recv(0, output);
  }
}

export const basicLinear: LibraryProgram = (call, parameters, nested) =>
  call.input.count > INT_MAX
    ? blockByBlock(call, nested)
    : throughRoot('scatter')(call, parameters, nested);
