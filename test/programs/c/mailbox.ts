import { Job } from '../../../src/programs/c/process/index.ts';
import { compile } from '../../../src/programs/c/toolchain/index.ts';

/** The least that ranks need to talk. The browser's tests use this file too. */
export const MAILBOX = {
  headers: {
    'mailbox.h': `
      #include <collex/buffer.h>
      #ifdef __cplusplus
      extern "C" {
      #endif
      int my_rank(void);
      int rank_count(void);
      #define next_rank() ((my_rank() + 1) % rank_count())
      void post(int to, const void *data, int bytes);
      int collect(void *data);
      int apply(int (*function)(int), int value);
      void describe(const void *, COLLEX_BUFFER_PARAMETERS);
      #define DESCRIBE(buffer) describe(buffer, COLLEX_BUFFER_FACTS(buffer, #buffer))
      #ifdef __cplusplus
      }
      #endif`,
  },
  blocking: ['post', 'collect'],
  direct: ['my_rank', 'rank_count', 'apply', 'describe'],
};

export async function build(files, language = 'c') {
  const { program, diagnostics } = await compile({ language, files }, MAILBOX);
  if (!program) throw new Error(JSON.stringify(diagnostics, null, 1));
  return { program, diagnostics };
}

/** Runs `main` on each rank in turn, as far as it can go, until no rank can. */
export function run(
  program,
  { ranks = 1, args = [], stdin = '', files = {}, limits = {}, onCall = undefined } = {},
) {
  const buffers = [];
  const job = new Job(program, {
    files,
    limits,
    serve: {
      my_rank: ({ index }) => index,
      rank_count: () => ranks,
      apply: (process, pointer, value) => process.callPointer(pointer, [value]),
      describe: ({ memory }, ...facts) => void buffers.push(memory.describeBuffer(...facts)),
    },
  });
  const states = Array.from({ length: ranks }, (_, rank) => {
    const state = { stdout: '', stderr: '', seconds: 0, inbox: [], step: undefined };
    const process = job.spawn({
      arguments: ['test', ...args],
      stdin,
      hostname: `node${rank}`,
      now: () => state.seconds,
      onOutput: (text, stream) => (state[stream] += text),
    });
    return Object.assign(state, { process, execution: process.main() });
  });
  for (let hasMoved = true; hasMoved;) {
    hasMoved = false;
    for (const state of states) {
      const { process, execution, inbox } = state;
      state.step ??= execution.next();
      while (!state.step.done && (state.step.value.name !== 'collect' || inbox.length > 0)) {
        const { name, args: given } = state.step.value;
        onCall?.(name, state);
        let result = 0;
        if (name === 'sleep') state.seconds += given[0];
        else if (name === 'post') states[given[0]].inbox.push(process.memory.read(given[1], given[2]));
        else {
          result = inbox[0].length;
          process.memory.write(given[0], inbox.shift());
        }
        state.step = execution.next(result);
        hasMoved = true;
      }
    }
  }
  const results = states.map(({ stdout, stderr, step }) => ({ stdout, stderr, ending: step.value }));
  job.dispose();
  return { ...results[0], results, buffers };
}
