import * as z from 'zod/mini';
import { lessonLink, type Bookmark } from '../scenario/links/display.ts';
import { GAPS } from '../scenario/links/link-marks.ts';
import { encodeLink } from '../scenario/links/link.ts';
import { pack, unpack } from '../scenario/links/packing.ts';
import { shownWorkload } from '../scenario/scenario.ts';
import { checkAgainst, isRecord, must, record } from '../text/validation.ts';
import { quoted } from '../text/phrases.ts';
import { withAnswer } from './answer.ts';
import {
  FORMAT_VERSION,
  LONGEST_TITLE,
  parseAssignment,
  requireKnownFormat,
  textSchema,
  type Assignment,
} from './assignment.ts';

/* An assignment on its way to the students, and their work on its way back. */

export const HAND_IN_FORMAT = 'collex-hand-in';

export interface HandIn {
  format: typeof HAND_IN_FORMAT;
  version: typeof FORMAT_VERSION;
  student: string;
  source: string;
  /** The student's copy. It lets the page open the work, and is never used for a mark. */
  assignment: Record<string, unknown>;
}

const SCHEMA = record({
  format: z.literal(HAND_IN_FORMAT, must(quoted(HAND_IN_FORMAT))),
  version: z.literal(FORMAT_VERSION, must(`${FORMAT_VERSION}`)),
  student: textSchema(LONGEST_TITLE),
  source: z.string(must('a program’s text')),
  assignment: z.custom<Record<string, unknown>>(isRecord, must('an assignment')),
});

export function parseHandIn(written: unknown): HandIn {
  requireKnownFormat(written, 'hand-in');
  return checkAgainst(SCHEMA, written, 'A hand-in');
}

export function makeHandIn(assignment: Assignment, student: string, source: string): HandIn {
  return { format: HAND_IN_FORMAT, version: FORMAT_VERSION, student, source, assignment: { ...assignment } };
}

/** By its title an assignment is known again after corrections to the rest, and by the rest after a new title. */
export function assignmentNames({ title, ...rest }: Assignment): string[] {
  const hash = [...JSON.stringify(rest)].reduce(
    (sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0,
    0,
  );
  return [`${shownWorkload(rest.scenario)}.${title}`, `${hash}`];
}

/** What the `assignment` of a link holds, not yet checked. */
export function unpackAssignment(packed: string): object {
  return unpack(packed.replaceAll(GAPS, ''), 'assignment');
}

/** The fragment that hands an assignment out. Throws if it leaves no room for the starter code to come back in a link. */
export function assignmentLink(assignment: Assignment): string {
  handInLink(assignment, '', assignment.scenario.algorithms[0].source ?? '');
  return lessonLink({ assignment: pack(assignment) });
}

/** `bookmark` is the page of the course that the assignment is on, if it is on one. */
export function handInLink(
  assignment: Assignment,
  student: string,
  source: string,
  bookmark: Bookmark = { assignment: pack(assignment) },
): string {
  const display = { mode: 'learn', ...bookmark, student: student || undefined } as const;
  return encodeLink(withAnswer(assignment, { source }), display);
}

export function readLinkedAssignment(packed: string): Assignment {
  return parseAssignment(unpackAssignment(packed));
}
