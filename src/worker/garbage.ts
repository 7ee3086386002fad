/** Chromium takes this as a length, but has no room for it. */
const TOO_MANY_BYTES = 2 ** 35 - 1;

/**
 * Before it refuses an allocation, Chromium collects this thread's garbage. It also frees the heaps of ended workers,
 * which it would keep for 25 s. A browser that grants the buffer never touches its pages.
 */
export function collectGarbage(): void {
  try {
    void new ArrayBuffer(TOO_MANY_BYTES).byteLength;
  } catch {
    // That was the aim.
  }
}
