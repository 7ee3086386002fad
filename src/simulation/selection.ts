import type { Algorithm, Call, Demands, Parameters } from '../algorithms/algorithm.ts';
import { NEUTRAL } from '../algorithms/parameters.ts';
import { PROGRAM, type Workload } from '../collectives/collective.ts';
import type { Communicator, Problem, Program } from '../engine/index.ts';
import type { Entry, Library, Reason } from '../libraries/library.ts';
import { loadLibrary } from '../libraries/loader.ts';
import type { CustomProgram } from '../programs/custom-program.ts';
import { checkParameters, givenParameters, splitLibraryId } from '../scenario/choice.ts';
import { libraryWithRules, RULES } from '../scenario/rules.ts';
import type { Choice } from '../scenario/scenario.ts';
import { ScenarioError } from '../text/errors.ts';
import { quoted } from '../text/phrases.ts';

/** Turns the source of a `custom` algorithm into a rank program. */
export type CustomLoader = (source: string, collective: Workload) => Promise<CustomProgram>;

/** What runs for a choice. Inner calls add to `reasons`, `phases` and the command as the run makes them. */
export interface Selection extends Pick<CustomProgram, 'supervise' | 'printed' | 'diagnostics'> {
  ran: string;
  reasons: Reason[];
  parameters: Parameters;
  phases: Algorithm['phases'];
  /** The nearest textbook algorithm, and whether its own program is the one that runs. */
  textbook?: Algorithm | undefined;
  isTextbookProgram: boolean;
  demands?: Demands | undefined;
  refusal?: string | undefined;
  /** The library's own words on what ran, and the command line that forces it there. */
  library?: { title: string; summary: string; command: string | undefined };
  /** Of a library: what runs, with its settings, and then the same for each distinct inner call. */
  picks?: Set<string>;
  program: (call: Call, communicator: Communicator) => Program;
  /** After the run: the collective calls on which ranks disagreed. */
  mismatches?: () => Problem[];
}

/** The library and entry that a choice names, or undefined if it names no library. */
export async function findLibraryEntry(
  collective: Workload,
  choice: Choice,
): Promise<[Library, Entry] | undefined> {
  const id = splitLibraryId(choice.id);
  const plain = id && (await loadLibrary(id.prefix));
  if (!plain) return undefined;
  const library = choice.id === RULES ? await libraryWithRules(plain, choice) : plain;
  const { findEntry } = await import('../libraries/evaluator.ts');
  const entry = collective !== PROGRAM && findEntry(library, collective, id.name);
  if (!entry) {
    const names = library.entries.filter((other) => other.collective === collective).map(({ name }) => name);
    const fix = names.length > 0 ? `Choose from ${names.join(', ')}.` : 'Choose a textbook algorithm.';
    throw new ScenarioError(
      `${library.title} has no ${collective} named ${quoted(id.name)}. ${fix}`,
      'algorithms',
    );
  }
  checkParameters(choice, entry.parameters);
  return [library, entry];
}

export function selectTextbook(choice: Choice, textbook: Algorithm): Selection {
  const parameters = { ...NEUTRAL, ...textbook.parameters, ...givenParameters(choice) };
  const { id, phases, program } = textbook;
  return {
    ran: id,
    reasons: [],
    parameters,
    phases,
    textbook,
    isTextbookProgram: true,
    demands: textbook,
    program: (call) => program(call, parameters),
  };
}
