import type { Call } from '../../../algorithms/algorithm.ts';
import { squarestGrid } from '../../../algorithms/allgather/grid.ts';
import type { Program } from '../../../engine/api.ts';
import type { Property } from '../../conditions.ts';
import type { Entry } from '../../library.ts';

/** The side of a 3D grid's square layers: the first that fits, from the cube root up. */
function layerSide(size: number): number | undefined {
  for (let side = Math.floor(Math.cbrt(size)); side * side <= size; side++)
    if (size % (side * side) === 0) return side;
  return undefined;
}

function layeredGrid(size: number): number[] {
  const side = layerSide(size) ?? 1;
  return [side, side, size / (side * side)];
}

const lacksGrid: Property = {
  yes: 'the rank count is 1 or a prime above 3',
  no: 'the ranks form a grid',
  holds: ({ size }) => size === 1 || (size > 3 && squarestGrid(size)[1] === 1),
};

const lacksLayers: Property = {
  yes: 'SimGrid finds no square layers for this rank count',
  no: 'the ranks form square layers',
  holds: ({ size }) => size < 3 || layerSide(size) === undefined,
};

const note =
  'SimGrid aborts here. The ranks form a single line instead, and exchange their blocks directly.';

/** The part of an entry that its grid decides. `programOn` takes the lengths of the dimensions. */
export function onGrid(
  dimensions: 2 | 3,
  programOn: (call: Call, lengths: number[]) => Program,
): Pick<Entry, 'name' | 'program' | 'rules' | 'messages' | 'pending'> {
  const chooseGrid = dimensions === 2 ? squarestGrid : layeredGrid;
  return {
    name: `${dimensions}dmesh`,
    program: (call) => programOn(call, chooseGrid(call.size)),
    rules: [{ when: [dimensions === 2 ? lacksGrid : lacksLayers], note }],
    messages: ({ p }) => p * chooseGrid(p).reduce((sum, length) => sum + length - 1, 0),
    // The receives along the first dimension, which all ranks post at the start.
    pending: ({ p }) => p * ((chooseGrid(p).find((length) => length > 1) ?? 1) - 1),
  };
}
