import type { Answer } from '../assignments/answer.ts';
import { ASSIGNMENT_FORMAT, parseAssignment, type Assignment } from '../assignments/assignment.ts';
import {
  HAND_IN_FORMAT,
  parseHandIn,
  readLinkedAssignment,
  unpackAssignment,
} from '../assignments/handout.ts';
import { COURSE } from '../lessons/course/index.ts';
import { exerciseAssignment } from '../lessons/exercise.ts';
import {
  isOtherLanguage,
  otherLanguageText,
  recognizeFileName,
  recognizeText,
} from '../programs/languages.ts';
import { CUSTOM } from '../scenario/choice.ts';
import { END } from '../scenario/links/link-marks.ts';
import { decodeLink, linkPairs } from '../scenario/links/link.ts';
import { isRecord } from '../text/validation.ts';
import { ScenarioError } from '../text/errors.ts';
import { quoted } from '../text/phrases.ts';
import { readScenarios } from './scenario-file.ts';

const LINK_START = /(?:#|%(?:25)*23)(?:v|mode|lesson|collective)(?:=|%(?:25)*3D)/i;
/** Mail may break a line anywhere, and quote the next. */
const LINK_END = new RegExp([...END].join('(?:=?\\n[\\s>]*)?').replace('=(?:=', '=(?:3D)?(?:='));
/** The first row of a spreadsheet, with a cell such as "Link". */
const HEADING = /(?:^|[,;\t])[ "]*(?:link|url)s?[ "]*(?:[,;\t]|$)/i;
const JSON_START = /^\s*(```\w*\s*)?(\{|\[\s*\{)\s*\W{0,2}\w+\W{0,2}\s*:/;

export interface Submission {
  student: string;
  answer: Answer;
  /** The title of the assignment that it says it is for. */
  title?: unknown;
}

/** One submission of a file, still unread. `line` is given where the file has several. */
export interface SubmissionEntry {
  line?: number | undefined;
  /** What stands before its link. */
  label?: string | undefined;
  read: () => Submission;
}

function findExercise(lessonId: string | undefined, pageId: string | undefined): Assignment | undefined {
  const page = COURSE.find(({ id }) => id === lessonId)?.pages.find(
    (some) => some.id === (pageId ?? some.id) && 'question' in some && some.question.kind === 'exercise',
  );
  return page && 'question' in page && page.question.kind === 'exercise'
    ? exerciseAssignment(page.title, page, page.question)
    : undefined;
}

function readOneJson(text: string): unknown {
  const entries = readScenarios(text);
  if (entries.length > 1)
    throw new ScenarioError('This file holds several JSON objects. Give each a file of its own.');
  return entries[0].read();
}

/** Reads the teacher's assignment from a file's text or a link, which may be that of one of the course's exercises. */
export function readAssignment(text: string): Assignment {
  if (text.trim() === '') throw new ScenarioError('The file is empty.');
  const isJson = JSON_START.test(text) || !LINK_START.test(text);
  const written = isJson ? readOneJson(text) : undefined;
  const pairs = isJson ? [] : linkPairs(splitLinks(text)[0].text);
  const { assignment, lesson, page, z }: Partial<Record<string, string>> = Object.fromEntries(pairs);
  if (
    (assignment !== undefined && z !== undefined) ||
    (isRecord(written) && written.format === HAND_IN_FORMAT)
  )
    throw new ScenarioError(
      'This holds an answer, so it may be a student’s, whose settings cannot be trusted. Give the file or link that you handed out first, and the submissions after it.',
    );
  if (isJson) return parseAssignment(written);
  const found = assignment === undefined ? findExercise(lesson, page) : readLinkedAssignment(assignment);
  if (found) return found;
  throw new ScenarioError('This link holds no assignment, and names no exercise of the course.');
}

const HANDOUT_KEYS = ['v', 'mode', 'lesson', 'page', 'assignment'];
const NO_PROGRAM =
  'This is the assignment itself, with no answer. Ask for what the page gives under Hand in.';

function readLink(link: string): Submission {
  if (!LINK_START.test(link)) throw new ScenarioError(`${quoted(link.trim())} holds no link.`);
  if (linkPairs(link).every(([key]) => HANDOUT_KEYS.includes(key))) throw new ScenarioError(NO_PROGRAM);
  const { scenario, display } = decodeLink(link);
  const { student = '', assignment, lesson, page, pane = 0 } = display;
  const choice = [scenario.algorithms[pane], ...scenario.algorithms].find(({ id }) => id === CUSTOM);
  if (!choice) throw new ScenarioError('This link holds only built-in algorithms, and no program.');
  const { source = '', language = 'javascript', files } = choice;
  const copy = assignment === undefined ? findExercise(lesson, page) : unpackAssignment(assignment);
  return { student, answer: { source, language, files }, title: isRecord(copy) ? copy.title : undefined };
}

function readHandIn(text: string): Submission {
  const written = readOneJson(text);
  if (isRecord(written) && written.format === ASSIGNMENT_FORMAT) throw new ScenarioError(NO_PROGRAM);
  const { student, source, assignment } = parseHandIn(written);
  return { student, answer: { source }, title: assignment.title };
}

/** Cuts a text before each line with a link. A link may be wrapped, so it takes the lines up to its closing mark. */
function splitLinks(text: string): { line: number; label?: string; text: string }[] {
  const lines = text.split(/\r\n?|\n/);
  const starts = lines.flatMap((content, index) => (LINK_START.test(content) ? [index] : []));
  const taken = new Set<number>();
  const links = starts.map((first, place) => {
    const chunk = lines.slice(first, starts[place + 1]).join('\n');
    const start = chunk.search(LINK_START);
    const end = LINK_END.exec(chunk.slice(start));
    const link = end ? chunk.slice(start, start + end.index + end[0].length) : lines[first].slice(start);
    link.split('\n').forEach((_, offset) => taken.add(first + offset));
    const label = chunk
      .slice(0, Math.min(start, 1000))
      .replace(/\w+:\/\/\S*$/, '')
      .replaceAll('"', '');
    return { line: first + 1, label: label.replace(/[\s,;:<(]+$/, '').trim(), text: link };
  });
  // In a class's list, a line without a link may be a student's. Around a single link it is a greeting.
  const others = lines.flatMap((content, index) =>
    starts.length > 1 &&
    !taken.has(index) &&
    /[^\s,;"]/.test(content) &&
    !(index < starts[0] && HEADING.test(content))
      ? [{ line: index + 1, text: content }]
      : [],
  );
  return [...links, ...others].toSorted((a, b) => a.line - b.line);
}

function readSource(source: string, language: ReturnType<typeof recognizeText>): Submission {
  if (source.trim() === '') throw new ScenarioError('The file is empty.');
  if (isOtherLanguage(language)) throw new ScenarioError(otherLanguageText(language));
  if (language) return { student: '', answer: { source, language } };
  throw new ScenarioError('This is not a hand-in file, a link, or a program in JavaScript, C or C++.');
}

/** The submissions in a program's file, a hand-in file, or a text of one or more links. */
export function listSubmissions(text: string, fileName = ''): SubmissionEntry[] {
  if (JSON_START.test(text)) return [{ read: () => readHandIn(text) }];
  const language = recognizeFileName(fileName) ?? recognizeText(text);
  if (language || !LINK_START.test(text)) return [{ read: () => readSource(text, language) }];
  const links = splitLinks(text);
  return links.map(({ line, label, text: link }) => ({
    line: links.length > 1 ? line : undefined,
    label,
    read: () => readLink(link),
  }));
}
