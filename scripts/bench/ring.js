export default function* allreduce({ rank, size, input, output, scratch }) {
  const next = mod(rank + 1, size);
  const previous = mod(rank - 1, size);
  const blocks = output.split(size);
  const incoming = scratch('incoming', blocks.block(0));
  yield copy(input, output);
  for (let step = 0; step < size - 1; step++) {
    const mine = blocks.block(mod(rank - step - 1, size));
    const into = incoming.slice(0, mine.count);
    yield sendrecv(next, blocks.block(mod(rank - step, size)), previous, into);
    yield reduce(into, mine);
  }
  for (let step = 0; step < size - 1; step++)
    yield sendrecv(
      next,
      blocks.block(mod(rank - step + 1, size)),
      previous,
      blocks.block(mod(rank - step, size)),
    );
}
