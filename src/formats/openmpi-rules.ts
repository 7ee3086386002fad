import { greatest, groups } from 'd3-array';
import type { SweepPlan } from '../analysis/sweep/plan.ts';
import type { SweepPoint } from '../analysis/sweep/sweep.ts';
import { findHanLeads, type HanLead } from '../analysis/tuning/against-han.ts';
import { tune, type TunedRule, type Tuning, type TuningOptions } from '../analysis/tuning/tuning.ts';
import { COLLECTIVES } from '../collectives/index.ts';
import { parseRules, RulesError } from '../libraries/openmpi/rules/file.ts';
import { RULES } from '../scenario/rules.ts';
import type { Choice } from '../scenario/scenario.ts';
import { formatBytes, listed } from '../text/phrases.ts';

export const RULES_FILE_NAME = 'openmpi-rules.txt';
/** The number by which han knows the tuned component. */
const TUNED_MODULE = 3;

export interface WrittenRules {
  /** The file, for Open MPI 4.1 and 5. Its comments repeat the command and the notes, and add the details. */
  text: string;
  /** The mpirun line that loads it as `RULES_FILE_NAME`. */
  command: string;
  /** What a user must know before using it. */
  notes: string[];
  /** Runs the file in the explorer. */
  choice: Choice;
}

/** Whether Open MPI would read all numbers of a text as rules, however they are laid out. */
function readsAsRules(text: string): boolean {
  try {
    const { collectives, warnings } = parseRules(text);
    const hasRule = collectives.some(({ blocks }) => blocks.some(({ rules }) => rules.length > 0));
    return hasRule && warnings.every(({ kind }) => kind !== 'unused');
  } catch (error) {
    if (error instanceof RulesError) return false;
    throw error;
  }
}

/** Tells a rules file, in any of its forms, from a benchmark's log or a table. */
export function isRulesFile(text: string): boolean {
  if (/^\s*\{/.test(text)) return text.includes('"rule_file_version"');
  const lines = text
    .slice(0, 2 ** 16)
    .replaceAll(/#.*|^[>"' \t]+/gm, '')
    .trim()
    .split(/[\r\n]\s*/, 8)
    .map((line) => line.replace(/[\s"',;]+$/, ''));
  if (lines[0].startsWith('rule-file-version-')) return true;
  // Even in a broken file the count of collectives stands alone, and a whole rule soon follows.
  if (/^\d\d?$/.test(lines[0]) && lines.some((line) => /^\d\w*(\s+\d\w*){3,}$/.test(line))) return true;
  return /^\d[\d\s]*$/.test(lines[0]) && readsAsRules(text);
}

const line = (numbers: number[], comment: string): string => `${numbers.join(' ').padEnd(24)} # ${comment}`;

/** The `details` stand only in the file. */
type Notes = Record<'notes' | 'details', string[]>;

function orderNotes({ blocks, needsCommutative }: Tuning): Notes {
  if (!needsCommutative)
    return {
      notes: [],
      details: [
        'These rules give the right result for every operation, and slow none. If all of yours commute, --reorder allows faster ones.',
      ],
    };
  const forced = blocks.flatMap(({ rules }) => rules.flatMap((rule) => rule.forced ?? []));
  const reordering = new Set(forced.filter(({ reorders }) => reorders).map(({ choice }) => choice.id));
  const harm =
    reordering.size > 0 ? `${listed([...reordering])} can give a wrong result` : 'they can be much slower';
  const note = `These rules are only for operations that commute. With one that does not, ${harm}.`;
  return { notes: forced.length > 0 ? [note] : [], details: [] };
}

function hanNotes(leads: HanLead[]): string[] {
  const worst = greatest(leads, ({ factor }) => factor);
  if (!worst) return [];
  return [
    `Across nodes, Open MPI 5 keeps its own han and ignores these rules. They would take up to ${Math.ceil(worst.factor * 10) / 10} times as long (${worst.ranks} ranks, ${formatBytes(worst.bytes)}).`,
  ];
}

/** On shared nodes Open MPI 5 gives some calls to han, which reads no rules, unless that call is sent to tuned. */
function loadingCommand(collective: string, isPastHan: boolean): string {
  return [
    'mpirun',
    ...(isPastHan ? [`coll_han_${collective}_dynamic_global_communicator_module ${TUNED_MODULE}`] : []),
    'coll_tuned_use_dynamic_rules 1',
    `coll_tuned_dynamic_rules_filename ${RULES_FILE_NAME}`,
  ].join(' --mca ');
}

function describeFile({ scenario: { collective } }: SweepPlan, tuning: Tuning, leads: HanLead[]): Notes {
  const { reduces } = COLLECTIVES[collective];
  const ruled = tuning.blocks.filter(({ rules }) => rules.some(({ forced }) => forced));
  const rankCounts = listed(
    ruled.map(({ ranks }) => `${ranks}`),
    Infinity,
  );
  const order = reduces ? orderNotes(tuning) : { notes: [], details: [] };
  return {
    notes: [
      ruled.length > 0
        ? `In the model, these rules beat the tuned component’s own choice on ${rankCounts} ranks. Measure before you rely on them.`
        : 'Nothing safe beats the tuned component’s own choice at the points that were tried, so you do not need this file.',
      ...hanNotes(ruled.length > 0 ? leads : []),
      ...order.notes,
      'Every rank must be able to read the file, on every node, or the job hangs or aborts.',
    ],
    details: [
      `A rules file applies to every ${collective} of a program, ${reduces ? 'whatever its operation' : 'and to those that other collectives make inside'}. Other rank counts keep the built-in choice.`,
      ...order.details,
      ...groups(tuning.rejected, ({ reason }) => reason).map(
        ([reason, same]) => `Left out, as ${reason}: ${listed([...new Set(same.map(({ id }) => id))])}.`,
      ),
    ],
  };
}

function ruleLine({ bytes, forced }: TunedRule): string {
  if (!forced) return line([bytes, 0, 0, 0], 'the built-in choice');
  const { entry, choice } = forced;
  const { fanout = 0, segmentBytes = 0 } = { ...entry.parameters, ...choice };
  return line([bytes, entry.number ?? 0, fanout, segmentBytes], entry.name);
}

/** Writes the winners among Open MPI's own algorithms in a sweep, such as that of `tuningRequest`. */
export async function writeRules(
  plan: SweepPlan,
  points: readonly SweepPoint[],
  options?: TuningOptions,
): Promise<WrittenRules> {
  const tuning = await tune(plan, points, options);
  const { id, sizeLabel, blocks } = tuning;
  const numbers = [
    `# A rule is: from this size (${sizeLabel}, in bytes), algorithm, fan-out, segment size.`,
    line([1], 'collectives'),
    line([id], plan.scenario.collective),
    line([blocks.length], 'communicator sizes'),
    ...blocks.flatMap(({ ranks, rules }) => [
      '',
      line([ranks], 'ranks, up to the next block'),
      line([rules.length], 'rules'),
      ...rules.map(ruleLine),
    ]),
    '',
  ].join('\n');
  const leads = await findHanLeads(plan, { id: RULES, source: numbers });
  const command = loadingCommand(plan.scenario.collective, leads?.length === 0);
  const { notes, details } = describeFile(plan, tuning, leads ?? []);
  const comments = [
    'Rules for Open MPI 4.1 and 5, from Collective Explorer. Use them with:',
    `  ${command} ...`,
    ...notes,
    ...details,
  ];
  const text = [...comments.map((comment) => `# ${comment}`), numbers].join('\n');
  return { text, command, notes, choice: { id: RULES, source: text } };
}
