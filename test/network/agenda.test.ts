import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Agenda } from '../../src/network/agenda.ts';
import { SEED } from '../support/scenarios.ts';

test.each([2, 5, 1000])(
  'an agenda gives each item at its time, and ties in order, with %i lengths of wait',
  (max) => {
    const waits = fc.array(fc.integer({ min: 1, max }), { maxLength: 5 });
    fc.assert(
      fc.property(fc.array(waits, { maxLength: 200, size: 'max' }), (instants) => {
        const agenda = new Agenda();
        let open = [];
        for (let now = 0, instant = 0; instant < instants.length || open.length > 0; instant++) {
          for (const wait of instants[instant] ?? []) {
            open.push({ time: now + wait });
            agenda.add(open.at(-1), now + wait);
          }
          expect(agenda.nextTime).toBe(Math.min(...open.map(({ time }) => time)));
          if (open.length === 0) continue;
          now = agenda.nextTime;
          const due = [];
          for (let item; (item = agenda.take(now));) due.push(open.indexOf(item));
          expect(due).toEqual([...open.keys()].filter((at) => open[at].time === now));
          open = open.filter(({ time }) => time > now);
        }
      }),
      { seed: SEED, numRuns: 10 },
    );
  },
);
