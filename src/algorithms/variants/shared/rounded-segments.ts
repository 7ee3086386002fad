import type { LibraryProgram } from '../variant.ts';
import type { Sizes } from '../../algorithm.ts';

/** Open MPI rounds a segment to the nearest whole element, a half downward, and ignores a size below one element. */
function roundSegment(segmentBytes: number, elementBytes: number): number {
  const elements = segmentBytes / elementBytes;
  return elements < 1 ? 0 : Math.ceil(elements - 0.5) * elementBytes;
}

export function roundingSegments(program: LibraryProgram): LibraryProgram {
  return (call, parameters, nested) => {
    const segmentBytes = roundSegment(parameters.segmentBytes, call.input.elementBytes);
    const isWhole = segmentBytes === parameters.segmentBytes;
    return program(call, isWhole ? parameters : { ...parameters, segmentBytes }, nested);
  };
}

/** The number of rounded segments. */
export function countSegments({ n, segmentBytes, elementBytes }: Sizes): number {
  return n > 0 ? Math.ceil(n / (roundSegment(segmentBytes, elementBytes) || n)) : 0;
}
