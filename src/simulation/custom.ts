import { NEUTRAL } from '../algorithms/parameters.ts';
import type { Call } from '../collectives/collective.ts';
import type { Plan } from '../collectives/plan.ts';
import { SourceError } from '../engine/index.ts';
import type { Reason } from '../libraries/library.ts';
import type { CollectiveJob, CustomProgram, EntryPoint } from '../programs/custom-program.ts';
import type { MpiProgram } from '../programs/mpi/operations.ts';
import { Runtime } from '../programs/mpi/runtime.ts';
import { isCompiled, givenParameters } from '../scenario/choice.ts';
import { programName } from '../scenario/declarations.ts';
import type { Choice } from '../scenario/scenario.ts';
import { listed } from '../text/phrases.ts';
import { withAllowedCalls, type CallName } from './allowed-calls.ts';
import { BuiltIns } from './built-ins.ts';
import { declaredPreconditions, declaredValues } from './declared.ts';
import type { Runnable } from './execution.ts';
import { InnerCalls } from './inner-calls.ts';
import type { CustomLoader, Selection } from './selection.ts';
import { unmetPrecondition } from './refusal.ts';

const loadSandboxed: CustomLoader = async (source) =>
  (await import('../programs/javascript/sandbox.ts')).loadSandboxed(source);

const loadCompiled = async (choice: Choice, ranks: number, job?: CollectiveJob): Promise<CustomProgram> =>
  (await import('../programs/c/load.ts')).loadC(choice, ranks, job);

function entryReason({ name, line, others, choose = 'name it main' }: EntryPoint): Reason {
  const text = `The function that runs is ${name} (line ${line}), not ${listed(others)}. To choose another, ${choose}.`;
  return { kind: 'note', text };
}

/** A program that is not loaded, since its declarations end the run before it starts. */
function withoutRun({ id }: Choice, ending: Pick<Selection, 'refusal' | 'supervise'>): Runnable & Selection {
  const program = (): never => {
    throw new Error('A program that was not loaded cannot run');
  };
  return {
    ran: id,
    reasons: [],
    phases: {},
    parameters: NEUTRAL,
    isTextbookProgram: false,
    program,
    ...ending,
  };
}

/** Readies a user's program for one run. */
export async function selectCustom(
  plan: Plan,
  choice: Choice,
  load = loadSandboxed,
  calls?: readonly CallName[],
): Promise<Runnable & Selection> {
  let declared: Record<string, number>;
  try {
    declared = declaredValues(choice);
    const refusal = unmetPrecondition(
      programName(choice) ?? 'This program',
      declaredPreconditions(choice),
      plan,
    );
    if (refusal) return withoutRun(choice, { refusal });
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    return withoutRun(choice, {
      supervise: () => {
        throw error;
      },
    });
  }
  const { id, source = '' } = choice;
  const { op = 'sum', datatype = 'int64' } = plan.args;
  const [builtIns, custom] = await Promise.all([
    BuiltIns.load(),
    isCompiled(choice)
      ? loadCompiled(
          choice,
          plan.args.ranks,
          plan.name === 'program' ? undefined : { collective: plan.name, op, datatype, plan },
        )
      : load(source, plan.name),
  ]);
  const parameters = { ...NEUTRAL, ...declared, ...givenParameters(choice) };
  const start = (call: Call): MpiProgram => {
    const program = custom(call, parameters);
    return calls ? withAllowedCalls(program, calls, () => custom.currentCall?.(call.rank)) : program;
  };
  const innerCalls = new InnerCalls(builtIns, choice.library);
  const { reasons, phases } = innerCalls;
  if (custom.entry) reasons.push(entryReason(custom.entry));
  const newRuntime = (): Runtime => new Runtime(innerCalls, { op, datatype });
  let runtime = newRuntime();
  return {
    reasons,
    phases,
    ran: id,
    parameters,
    isTextbookProgram: false,
    program: (call, world) => runtime.run(call, world, start(call)),
    supervise: custom.supervise,
    restart: () => {
      runtime = newRuntime();
      custom.restart?.();
    },
    work: custom.work,
    findUnyielded: custom.findUnyielded,
    printed: custom.printed,
    buffers: custom.buffers,
    begin: custom.begin,
    report: custom.report,
    diagnostics: custom.diagnostics,
    mismatches: () => runtime.mismatches(),
    faults: () => runtime.faults(),
  };
}
