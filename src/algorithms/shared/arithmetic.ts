/** The remainder that is never negative, for ranks on a ring. */
export function mod(value: number, size: number): number {
  const near = value < 0 ? value + size : value;
  return near >= 0 && near < size ? near : ((near % size) + size) % size;
}

/** The largest power of two that is at most `value`, which is at least 1. */
export function floorPowerOfTwo(value: number): number {
  return 2 ** (31 - Math.clz32(value));
}

export function isPowerOfTwo(value: number): boolean {
  return value === floorPowerOfTwo(value);
}

/** 0, 1, …, `length` - 1. */
export function upTo(length: number): number[] {
  const numbers = Array<number>(Math.max(length, 0));
  for (let next = 0; next < length; next++) numbers[next] = next;
  return numbers;
}
