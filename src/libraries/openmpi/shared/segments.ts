import {
  countSegments,
  roundingSegments,
} from '../../../algorithms/variants/shared/rounded-segments.ts';
import type { Entry } from '../../library.ts';
import type { LibraryProgram } from '../../../algorithms/variants/variant.ts';

/** A tree that passes every segment along each of its edges. By default the vector is one segment. */
export function segmented(
  program: LibraryProgram,
  parameters?: Entry['parameters'],
): Pick<Entry, 'program' | 'parameters' | 'messages' | 'skipsEmpty'> {
  return {
    program: roundingSegments(program),
    skipsEmpty: true,
    parameters: { segmentBytes: 0, ...parameters },
    messages: (sizes) => (sizes.p - 1) * countSegments(sizes),
  };
}
