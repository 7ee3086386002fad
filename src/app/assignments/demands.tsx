import type { JSX } from 'react';
import type { Assignment } from '../../assignments/assignment.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { joinArguments } from '../../programs/command-line.ts';
import { CALL_NAMES } from '../../simulation/allowed-calls.ts';
import { listed, numbered } from '../../text/phrases.ts';

const MOST_LISTED = 6;

function describeResult({ scenario, rankCounts, output }: Assignment): string {
  const { title, rooted, reduces } = COLLECTIVES[scenario.collective];
  const counts =
    rankCounts.length > MOST_LISTED
      ? numbered('', rankCounts).slice('s '.length)
      : listed(rankCounts.map(String));
  const ranks = counts === '1' ? '1 rank' : `${counts} ranks`;
  const parts = output
    ? [`The expected output on ${ranks}`, output.anyOrder && 'in any order']
    : [
        `A correct ${title.toLowerCase()} on ${ranks}`,
        !['int32', 'int64'].includes(scenario.datatype) && `of ${scenario.datatype}`,
        reduces && !['sum', 'noncommutative'].includes(scenario.op) && `with the operation ${scenario.op}`,
        rooted && 'from any root',
        scenario.inPlace && 'also in place',
        reduces && scenario.op === 'noncommutative' && 'in rank order',
      ];
  return parts.filter(Boolean).join(', ');
}

function describeCalls({ calls }: Assignment): string | undefined {
  const others = CALL_NAMES.filter((name) => !calls.includes(name));
  if (others.length === 0) return undefined;
  return others.length < calls.length
    ? `Forbidden calls: ${listed(others, Infinity)}`
    : `Allowed calls: ${listed(calls, Infinity)}`;
}

/** All that the check holds a program to, and what it is given. */
export function Demands({ assignment }: { assignment: Assignment }): JSX.Element {
  const { scenario, goals, output } = assignment;
  const [{ arguments: words, stdin, files }] = scenario.algorithms;
  const given = [...(stdin ? [['Standard input', stdin]] : []), ...Object.entries(files ?? {})];
  const calls = describeCalls(assignment);
  return (
    <ul className="demands" aria-label="What is asked">
      <li>{describeResult(assignment)}</li>
      {output?.only && (
        <li>
          Only lines with <code>{output.only}</code> are judged
        </li>
      )}
      {goals.steps && (
        <li>
          At most <code>{goals.steps}</code> steps on <var>p</var> ranks
        </li>
      )}
      {goals.bytes && (
        <li>
          No rank sends more than <code>{goals.bytes}</code> bytes
          {!output && (
            <>
              , where the whole vector has <var>n</var> bytes
            </>
          )}
        </li>
      )}
      {calls && <li>{calls}</li>}
      {words && (
        <li>
          Its arguments: <code>{joinArguments(words)}</code>
        </li>
      )}
      {given.map(([name, text]) => (
        <li key={name}>
          <details>
            <summary>{name}</summary>
            <pre>{text}</pre>
          </details>
        </li>
      ))}
    </ul>
  );
}
