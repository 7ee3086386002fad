import { parseAssignment } from '../assignments/assignment.ts';
import {
  assignmentLink,
  HAND_IN_FORMAT,
  handInLink,
  parseHandIn,
  readLinkedAssignment,
} from '../assignments/handout.ts';
import type { RulesFile } from '../libraries/openmpi/rules/file.ts';
import { decodeLink, linkPairs, type Link } from '../scenario/links/link.ts';
import { readRules } from '../scenario/rules.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { isRecord } from '../text/validation.ts';
import { checkScenario } from '../simulation/simulate.ts';
import { ScenarioError } from '../text/errors.ts';
import { readBenchmarkLog, type BenchmarkLog } from './benchmarks/log.ts';
import type { ReadOptions } from './benchmarks/numbers.ts';
import { isRulesFile } from './openmpi-rules.ts';
import { readScenarios } from './scenario-file.ts';

const MOST_OFFERED = 50;

/** What a text that someone hands over turns out to be. */
export type Opened =
  | { kind: 'link'; link: Link }
  /** The first scenarios of a file, each of them or the reason why it makes no sense. */
  | { kind: 'scenarios'; entries: (FullScenario | string)[]; total: number }
  /** Also one that is handed in. `fragment` is the link that opens it. */
  | { kind: 'assignment'; title: string; student?: string; fragment: string }
  | { kind: 'rules'; source: string; file: RulesFile }
  | { kind: 'log'; log: BenchmarkLog };

function openAssignment(written: unknown): Opened | undefined {
  if (!isRecord(written) || written.format === undefined) return undefined;
  if (written.format !== HAND_IN_FORMAT) {
    const assignment = parseAssignment(written);
    return { kind: 'assignment', title: assignment.title, fragment: assignmentLink(assignment) };
  }
  const { student, source, assignment: copy } = parseHandIn(written);
  const assignment = parseAssignment(copy);
  return {
    kind: 'assignment',
    title: assignment.title,
    student,
    fragment: handInLink(assignment, student, source),
  };
}

function openLink(text: string): Opened {
  const { assignment: packed, collective }: Partial<Record<string, string>> = Object.fromEntries(
    linkPairs(text),
  );
  const handedOut = packed !== undefined && collective === undefined && readLinkedAssignment(packed);
  return openAssignment(handedOut) ?? { kind: 'link', link: decodeLink(text) };
}

async function openScenarios(text: string): Promise<Opened> {
  const all = readScenarios(text);
  const assignment = all.length === 1 && openAssignment(all[0].read());
  if (assignment) return assignment;
  const entries = all.slice(0, MOST_OFFERED).map(async ({ place, read }) => {
    try {
      return await checkScenario(read());
    } catch (error) {
      if (!(error instanceof ScenarioError) || all.length === 1) throw error;
      return `${place}: ${error.message}`;
    }
  });
  return { kind: 'scenarios', entries: await Promise.all(entries), total: all.length };
}

/** Recognises and reads a link, a scenario file, an assignment, a rules file or a benchmark's log. Rejects with a `ScenarioError`. */
export async function openText(text: string, options: ReadOptions = {}): Promise<Opened> {
  if (isRulesFile(text)) return { kind: 'rules', source: text, file: await readRules(text) };
  if (/^\s*(```\w*\s*)?(\{|\[\s*[{\]])/.test(text)) return openScenarios(text);
  if (/^\W*(\S*#|https?:\S*)\w+=/.test(text.slice(0, 2048))) return openLink(text);
  return { kind: 'log', log: readBenchmarkLog(text, options) };
}
