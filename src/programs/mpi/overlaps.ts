import { blockSizes } from '../../collectives/blocks.ts';
import type { Call, CollectiveName, Role } from '../../collectives/collective.ts';
import { MisuseError, type Span } from '../../engine/index.ts';

type CallBuffers = Pick<Call, 'input' | 'output'>;
type InPlaceForm = NonNullable<Role['inPlace']>;

function blocksText({ layout }: Span): string | undefined {
  return layout && blockSizes(layout).join();
}

/** The one way in which MPI lets a call's input and output share memory. */
const FORMS: Record<InPlaceForm, [rule: string, holds: (buffers: CallBuffers, rank: number) => boolean]> = {
  same: [
    'the two are the same memory, with the same counts',
    ({ input, output }) => input.equals(output) && blocksText(input) === blocksText(output),
  ],
  'input-is-own-block': [
    'the input is the rank’s own block of the output',
    ({ input, output }, rank) => input.equals(output.block(rank)),
  ],
  'output-is-own-block': [
    'the output is the root’s own block of the input',
    ({ input, output }, rank) => output.equals(input.block(rank)),
  ],
  'output-starts-input': [
    'the output is the start of the input',
    ({ input, output }) => output.equals(input.byteSlice(0, output.bytes)),
  ],
};

export function inPlaceRule(form: InPlaceForm): string {
  return `In place, ${FORMS[form][0]}`;
}

/** Refuses an input and an output that overlap in any other way. */
export function requireInPlaceForm(
  collective: CollectiveName,
  form: InPlaceForm,
  rank: number,
  buffers: CallBuffers,
): void {
  if (FORMS[form][1](buffers, rank)) return;
  throw new MisuseError(
    'overlapping-buffers',
    `passes ${collective} an input and an output that overlap, but the call is not in place. ${inPlaceRule(form)}; otherwise use separate buffers`,
  );
}

/** MPI forbids receiving into a datatype that names a byte twice. */
export function requireDistinctParts({ parts }: Span, what: string): void {
  if (!parts) return;
  const sorted = parts.toSorted((a, b) => a.buffer - b.buffer || a.start - b.start);
  const hasOverlap = sorted
    .slice(1)
    .some(
      ({ buffer, start }, before) =>
        buffer === sorted[before].buffer && start < sorted[before].start + sorted[before].bytes,
    );
  if (hasOverlap)
    throw new MisuseError(
      'overlapping-buffers',
      `names the same memory twice in ${what}; the parts of a receive buffer must not overlap`,
    );
}
