import { readLongDouble } from './long-double.ts';

/** How the values of a type lie in a message. */
interface Format {
  sentBytes: number;
  read: (view: DataView, at: number) => number | bigint;
  /** Left out where a value does not fit in a number. */
  write?: (view: DataView, at: number, value: never) => void;
}

export interface Basic extends Format {
  /** Types match if their names do. */
  name: string;
  kind: 'integer' | 'real' | 'complex' | 'logical' | 'byte' | 'text';
  /** As `describeBuffer` spells it. */
  cType: string;
  /** In memory. C++'s size_t has 4, but is sent with the 8 that it has on Linux. */
  bytes: number;
}

// prettier-ignore
const FORMATS = {
  i8: { sentBytes: 1, read: (view, at) => view.getInt8(at), write: (view, at, value) => view.setInt8(at, value) },
  u8: { sentBytes: 1, read: (view, at) => view.getUint8(at), write: (view, at, value) => view.setUint8(at, value) },
  i16: { sentBytes: 2, read: (view, at) => view.getInt16(at, true), write: (view, at, value) => view.setInt16(at, value, true) },
  u16: { sentBytes: 2, read: (view, at) => view.getUint16(at, true), write: (view, at, value) => view.setUint16(at, value, true) },
  i32: { sentBytes: 4, read: (view, at) => view.getInt32(at, true), write: (view, at, value) => view.setInt32(at, value, true) },
  u32: { sentBytes: 4, read: (view, at) => view.getUint32(at, true), write: (view, at, value) => view.setUint32(at, value, true) },
  i64: { sentBytes: 8, read: (view, at) => view.getBigInt64(at, true), write: (view, at, value) => view.setBigInt64(at, value, true) },
  u64: { sentBytes: 8, read: (view, at) => view.getBigUint64(at, true), write: (view, at, value) => view.setBigUint64(at, value, true) },
  f32: { sentBytes: 4, read: (view, at) => view.getFloat32(at, true), write: (view, at, value) => view.setFloat32(at, value, true) },
  f64: { sentBytes: 8, read: (view, at) => view.getFloat64(at, true), write: (view, at, value) => view.setFloat64(at, value, true) },
  f128: { sentBytes: 16, read: readLongDouble },
} satisfies Record<string, Format>;

/** A complex number is two values of its format. */
const TYPES: Record<string, [kind: Basic['kind'], format: keyof typeof FORMATS, cType: string]> = {
  CHAR: ['text', 'i8', 'char'],
  WCHAR: ['text', 'i32', 'int'],
  BYTE: ['byte', 'u8', 'unsigned char'],
  PACKED: ['text', 'u8', 'unsigned char'],
  C_BOOL: ['logical', 'u8', 'bool'],
  CXX_BOOL: ['logical', 'u8', 'bool'],
  SIGNED_CHAR: ['integer', 'i8', 'signed char'],
  UNSIGNED_CHAR: ['integer', 'u8', 'unsigned char'],
  SHORT: ['integer', 'i16', 'short'],
  UNSIGNED_SHORT: ['integer', 'u16', 'unsigned short'],
  INT: ['integer', 'i32', 'int'],
  UNSIGNED: ['integer', 'u32', 'unsigned int'],
  LONG: ['integer', 'i64', 'long'],
  UNSIGNED_LONG: ['integer', 'u64', 'unsigned long'],
  LONG_LONG: ['integer', 'i64', 'long'],
  UNSIGNED_LONG_LONG: ['integer', 'u64', 'unsigned long'],
  INT8_T: ['integer', 'i8', 'signed char'],
  UINT8_T: ['integer', 'u8', 'unsigned char'],
  INT16_T: ['integer', 'i16', 'short'],
  UINT16_T: ['integer', 'u16', 'unsigned short'],
  INT32_T: ['integer', 'i32', 'int'],
  UINT32_T: ['integer', 'u32', 'unsigned int'],
  INT64_T: ['integer', 'i64', 'long'],
  UINT64_T: ['integer', 'u64', 'unsigned long'],
  AINT: ['integer', 'i64', 'long'],
  OFFSET: ['integer', 'i64', 'long'],
  COUNT: ['integer', 'i64', 'long'],
  FLOAT: ['real', 'f32', 'float'],
  DOUBLE: ['real', 'f64', 'double'],
  LONG_DOUBLE: ['real', 'f128', 'long double'],
  C_FLOAT_COMPLEX: ['complex', 'f32', 'float _Complex'],
  C_DOUBLE_COMPLEX: ['complex', 'f64', 'double _Complex'],
  // Fortran's names, which C programs use too.
  INTEGER: ['integer', 'i32', 'int'],
  REAL: ['real', 'f32', 'float'],
  DOUBLE_PRECISION: ['real', 'f64', 'double'],
  COMPLEX: ['complex', 'f32', 'float _Complex'],
  DOUBLE_COMPLEX: ['complex', 'f64', 'double _Complex'],
};

export const TYPE_ALIASES = {
  LONG_LONG_INT: 'LONG_LONG',
  C_COMPLEX: 'C_FLOAT_COMPLEX',
  CXX_FLOAT_COMPLEX: 'C_FLOAT_COMPLEX',
  CXX_DOUBLE_COMPLEX: 'C_DOUBLE_COMPLEX',
};

/** By their names without `MPI_`. */
export const BASIC: Record<string, Basic> = Object.fromEntries(
  Object.entries(TYPES).map(([name, [kind, format, cType]]) => {
    const sentBytes = FORMATS[format].sentBytes * (kind === 'complex' ? 2 : 1);
    return [name, { ...FORMATS[format], name: `MPI_${name}`, kind, cType, sentBytes, bytes: sentBytes }];
  }),
);
