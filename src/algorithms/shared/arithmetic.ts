/** The remainder that is never negative, for ranks on a ring. */
export function mod(value: number, size: number): number {
  return ((value % size) + size) % size;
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
  return Array.from({ length }, (_, index) => index);
}
