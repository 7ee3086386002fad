const LEAST_WORTH_DISCARDING = 2 ** 22;

/** Frees buffers at once, by sending them where nobody listens. */
export function discard(buffers: ArrayBuffer[]): void {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(buffers, buffers);
  port1.close();
}

/** Frees those that are large. V8 is then a little slower with all typed arrays, so it is for runs that are kept whole. */
export function discardLarge(...arrays: ArrayBufferView[]): void {
  const large = arrays.filter(({ byteLength }) => byteLength >= LEAST_WORTH_DISCARDING);
  if (large.length > 0) discard(large.map(({ buffer }) => buffer as ArrayBuffer));
}
