import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { withAnswer } from '../assignments/answer.ts';
import type { Assignment } from '../assignments/assignment.ts';
import { markAnswer } from '../assignments/marking.ts';
import { MARKS_HEADING, marksRow, type MarkedSubmission } from '../formats/marks-table.ts';
import {
  listSubmissions,
  readAssignment,
  type Submission,
  type SubmissionEntry,
} from '../formats/submissions.ts';
import { hasMain } from '../programs/languages.ts';
import { fileLanguage } from '../scenario/choice.ts';
import { ScenarioError } from '../text/errors.ts';
import { listed, quoted } from '../text/phrases.ts';
import { readText } from './files.ts';
import { NOT_CORRECT, print, raiseExitCode } from './terminal.ts';

const isLink = (argument: string): boolean => /(#|%23)\w+(=|%3D)/.test(argument) && !existsSync(argument);

const LOCAL_HEADER = /^[ \t]*#[ \t]*include[ \t]*"(([\w.-]+)\.h(?:pp|h)?)"/gm;

const describeError = (error: unknown): string => (error instanceof Error ? error.message : String(error));

async function readArgument(argument: string): Promise<string> {
  return isLink(argument) ? argument : readText(argument, 'Give a file, or a link in quotes.');
}

/** A folder stands for the files in it, at any depth. Symbolic links and hidden files are left out. */
function listFiles(path: string): string[] {
  if (!existsSync(path) || !statSync(path).isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith('.') && (entry.isFile() || entry.isDirectory()))
    .map(({ name }) => join(path, name))
    .toSorted()
    .flatMap(listFiles);
}

/** What belongs to a C source in its folder: the headers that it includes, and the sources named after those. */
async function readParts(path: string): Promise<Record<string, string>> {
  const parts: Record<string, string> = {};
  async function addIncluded(text: string): Promise<void> {
    for (const [, header, stem] of text.matchAll(LOCAL_HEADER))
      for (const name of [header, `${stem}.c`, `${stem}.cpp`]) {
        const beside = join(dirname(path), name);
        if (name in parts || beside === join(path) || !lstatSync(beside, { throwIfNoEntry: false })?.isFile())
          continue;
        const part = await readArgument(beside);
        if (hasMain(part)) continue;
        parts[name] = part;
        await addIncluded(part);
      }
  }
  // A file that cannot be read says so in its own row.
  if (fileLanguage(path) !== 'javascript')
    await readArgument(path)
      .then(addIncluded)
      .catch(() => undefined);
  return parts;
}

async function markEntry(
  assignment: Assignment,
  { label, read }: SubmissionEntry,
  parts: Record<string, string>,
): Promise<Omit<MarkedSubmission, 'submission'>> {
  let submission: Submission | undefined;
  try {
    submission = read();
    const { student, title = assignment.title } = submission;
    const names = Object.keys(parts);
    const answer = { ...submission.answer, ...(names.length > 0 && { files: parts }) };
    const marking = await markAnswer(assignment, answer);
    return {
      ...marking,
      student: label || student,
      language: withAnswer(assignment, answer).algorithms[0].language ?? 'javascript',
      finding: marking.shortfall?.message,
      note: [
        title !== assignment.title && `It was handed in for ${quoted(title)}.`,
        label && student && !label.includes(student) && `The link names ${quoted(student)}.`,
        names.length > 0 && `It was compiled with ${listed(names)}.`,
      ]
        .filter(Boolean)
        .join(' '),
    };
  } catch (error) {
    // Whatever one submission does, even to the compiler, the rest of the class is marked.
    const result = submission ? 'not marked' : 'unreadable';
    return { student: label || submission?.student, result, finding: describeError(error) };
  }
}

async function* markFile(
  assignment: Assignment,
  path: string,
  name: string,
  parts: Record<string, string>,
): AsyncGenerator<MarkedSubmission> {
  let entries: SubmissionEntry[];
  try {
    entries = listSubmissions(await readArgument(path), name);
  } catch (error) {
    return yield { submission: name, result: 'unreadable', finding: describeError(error) };
  }
  for (const entry of entries)
    yield {
      submission: entry.line ? `${name}:${entry.line}` : name,
      ...(await markEntry(assignment, entry, parts)),
    };
}

async function markClass(given: string, submissions: string[]): Promise<void> {
  let assignment: Assignment;
  try {
    assignment = readAssignment(await readArgument(given));
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new ScenarioError(`The assignment cannot be read. ${error.message}`);
  }
  const paths = submissions.flatMap(listFiles).filter((path) => resolve(path) !== resolve(given));
  if (paths.length === 0) throw new ScenarioError('There is no submission. Give files, folders or links.');
  const programs = new Map<string, Record<string, string>>();
  const taken = new Set<string>();
  for (const path of paths) {
    if (taken.has(resolve(path))) continue;
    const parts = await readParts(path);
    programs.set(path, parts);
    for (const name of Object.keys(parts)) taken.add(resolve(dirname(path), name));
  }
  print(MARKS_HEADING);
  let links = 0;
  for (const [path, parts] of [...programs].filter(([some]) => !taken.has(resolve(some))))
    for await (const row of markFile(assignment, path, isLink(path) ? `link ${++links}` : path, parts)) {
      print(marksRow(row));
      if (row.result !== 'passed') raiseExitCode(NOT_CORRECT);
    }
}

export function addMark(program: Command): void {
  program
    .command('mark')
    .description('mark a class’s work under your own settings, and print CSV')
    .argument('<assignment>', 'your assignment: its file or its link')
    .argument(
      '<submissions...>',
      'hand-in files, links, files of links, .js, .c or .cpp files, or folders of these',
    )
    .action(markClass);
}
