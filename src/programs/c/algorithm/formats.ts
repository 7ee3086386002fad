import type { Datatype } from '../../../collectives/datatypes.ts';

export type Values = Int32Array | Float32Array | Float64Array;

/** How the values of a scenario's datatype lie in C memory. */
export interface Format {
  mpiName: string;
  bytes: number;
  /** Whole numbers of so many bits add exactly. */
  bits: number;
  /** The result may share the memory of the argument, in both. */
  toValues: (data: Uint8Array) => Values;
  toBytes: (values: Values) => Uint8Array;
}

type ArrayType<Made> = {
  BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, start: number, length: number): Made;
};

/** The whole elements of some bytes. They are copied only if they do not start on an element. */
export function viewAs<Made>(Type: ArrayType<Made>, data: Uint8Array): Made {
  const each = Type.BYTES_PER_ELEMENT;
  const { buffer, byteOffset, length } = data.byteOffset % each === 0 ? data : data.slice();
  return new Type(buffer as ArrayBuffer, byteOffset, Math.floor(length / each));
}

const viewBytes = ({ buffer, byteOffset, byteLength }: Values): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

const native = (mpiName: string, bits: number, Type: ArrayType<Values>): Format => ({
  mpiName,
  bits,
  bytes: Type.BYTES_PER_ELEMENT,
  toValues: (data) => viewAs(Type, data),
  toBytes: viewBytes,
});

export const FORMATS: Partial<Record<Datatype, Format>> = {
  int32: native('MPI_INT', Infinity, Int32Array),
  int64: {
    mpiName: 'MPI_LONG_LONG',
    bytes: 8,
    bits: 53,
    toValues(data) {
      const words = viewAs(Int32Array, data);
      const values = new Float64Array(words.length >> 1);
      for (let at = 0; at < values.length; at++)
        values[at] = words[2 * at + 1] * 2 ** 32 + (words[2 * at] >>> 0);
      return values;
    },
    toBytes(values) {
      const words = new Int32Array(2 * values.length);
      for (let at = 0; at < values.length; at++) {
        words[2 * at] = values[at];
        words[2 * at + 1] = Math.floor(values[at] / 2 ** 32);
      }
      return viewBytes(words);
    },
  },
  float32: native('MPI_FLOAT', 24, Float32Array),
  float64: native('MPI_DOUBLE', 53, Float64Array),
};
