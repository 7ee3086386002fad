/** While an exercise is open, a program that is pasted, dropped or opened is its answer. */
export let receiver: ((source: string) => void) | undefined;

/** Gives the function that undoes it. */
export function setReceiver(receive: (source: string) => void): () => void {
  receiver = receive;
  return () => (receiver = undefined);
}
