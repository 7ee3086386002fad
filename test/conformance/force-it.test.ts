import { groups } from 'd3-array';
import { expect, test } from 'vitest';
import { catalogue, simulate } from '../../src/index.ts';
import { STEERED } from '../../src/libraries/openmpi/rules/collectives.ts';
import { runFirst } from '../support/scenarios.ts';
import { forcing } from './recorder/mpich.mjs';

/* The flags of "Force it in the real library", read back as the library would, must give the messages shown. */

async function sends(scenario, choice) {
  return (await simulate({ ...scenario, algorithms: [choice] }, { sends: true })).runs[0].sends;
}

/** A rules file that forces the same as an mpirun line. */
function asRules(command) {
  const settings = [...command.matchAll(/coll_tuned_(\w+)_algorithm(\w*) (\d+)/g)];
  const blocks = groups(settings, ([, collective]) => collective).map(([collective, own]) => {
    const values = Object.fromEntries(own.map(([, , name, value]) => [name, value]));
    expect(Object.keys(values), command).toHaveLength(own.length);
    const { '': number, _chain_fanout: fanout = 0, _segmentsize: segment = 0 } = values;
    return `${STEERED[collective].id}\n1\n1\n1\n0 ${number} ${fanout} ${segment}`;
  });
  return { id: 'openmpi:rules', source: [blocks.length, ...blocks].join('\n') };
}

test('a selector of SimGrid is forced as a whole, since its inner calls follow it too', async () => {
  const scenario = { collective: 'bcast', ranks: 6, count: 40_000 };
  const { selection } = await runFirst({ ...scenario, algorithms: ['simgrid:ompi'] });
  expect(selection.library.command).toBe('smpirun --cfg=smpi/coll-selector:ompi');
  expect(await sends(scenario, selection.ran)).not.toEqual(await sends(scenario, 'simgrid:ompi'));
});

test('MPICH’s settings are those under which its runs are recorded', async () => {
  const names = catalogue.filter(({ id }) => /^mpich:(?!auto|composition)/.test(id));
  expect(names.length).toBeGreaterThan(41);
  for (const { collective, id, parameters } of names) {
    const choice = 'radix' in parameters ? { radix: 3 } : {};
    const scenario = { collective, ranks: 4, count: 8, algorithms: [{ id, ...choice }] };
    const { MPIR_CVAR_COLLECTIVE_FALLBACK: _, ...recorded } = forcing(
      collective,
      id.split(':')[1],
      choice.radix,
    );
    const settings = Object.entries(recorded).map(([name, value]) => `${name}=${value}`);
    expect((await runFirst(scenario)).selection.library.command).toBe(`${settings.join(' ')} mpiexec`);
  }
});

test('mpich:auto names the rule that decided, and the setting that forces another', async () => {
  const scenario = { collective: 'bcast', algorithms: ['mpich:auto'], ranks: 12, count: 1537 };
  const why = (await runFirst(scenario)).result.why.join(' ');
  expect(why).toContain('The whole vector (12,296 bytes) is not at most 12,288 bytes.');
  expect(why).toContain('MPIR_CVAR_BCAST_INTRA_ALGORITHM to one of binomial, scatter_');
  const { selection } = await runFirst({ ...scenario, count: 1, ranksPerNode: 4 });
  expect(selection.library.command).toBe('MPIR_CVAR_BCAST_COMPOSITION=1 mpiexec');
});

test('Open MPI’s flags name no other collective, and give the messages shown', async () => {
  let forced = 0;
  for (const { collective, id } of catalogue.filter((entry) => entry.id.startsWith('openmpi:')))
    for (const count of id === 'openmpi:rules' ? [] : [3, 40_000]) {
      const scenario = { collective, ranks: 6, count };
      const { result, selection } = await runFirst({ ...scenario, algorithms: [id] });
      const { command } = selection.library;
      if (!command || result.verdict !== 'correct') continue;
      for (const [, setting] of command.matchAll(/--mca (\w+)/g))
        expect(setting).toMatch(new RegExp(`^coll_(han|tuned)_(${collective}_[ad]|use_dynamic_rules)`));
      expect(await sends(scenario, asRules(command)), command).toEqual(await sends(scenario, id));
      forced++;
    }
  expect(forced).toBeGreaterThan(100);
});

const HAN = 'mpirun --mca coll_han_allreduce_dynamic_global_communicator_module';
const TUNED = '--mca coll_tuned_use_dynamic_rules 1 --mca coll_tuned_allreduce_algorithm';

test.each([
  ['openmpi:ring', `${HAN} 3 ${TUNED} 4`],
  ['openmpi5:nonoverlapping', `${HAN} 3 ${TUNED} 2`],
  ['openmpi5:auto', `${HAN} 6 --mca coll_han_allreduce_segsize 65536`],
  [{ id: 'openmpi:rules', source: '1 2 1 1 1 0 4 0 0' }, `${HAN} 3 ${TUNED} 4`],
  [{ id: 'openmpi:rules', source: '1 2 1 1 1 0 2 0 0' }, undefined],
])('the flags of %j say who serves the allreduce, and leave han on', async (choice, command) => {
  const scenario = { collective: 'allreduce', ranks: 6, ranksPerNode: 2, count: 6, algorithms: [choice] };
  expect((await runFirst(scenario)).selection.library.command).toBe(command);
});

test('the flags of the choice without han take its inner calls from han too', async () => {
  const scenario = { collective: 'allgatherv', ranks: 6, ranksPerNode: 2, algorithms: ['openmpi5:tuned'] };
  const { command } = (await runFirst({ ...scenario, count: 1 })).selection.library;
  expect(command).toContain('coll_han_bcast_dynamic_global_communicator_module 3');
});

test('han does not split its own leaders by node again', async () => {
  const scenario = { collective: 'reduce', ranks: 257, ranksPerNode: 2, count: 1 };
  const { selection } = await runFirst({ ...scenario, algorithms: ['openmpi5:auto'] });
  expect([...selection.picks]).toContain('openmpi5:nonoverlapping');
  expect(selection.reasons.map(({ text }) => text)).toContain('Every rank has a node of its own.');
});
