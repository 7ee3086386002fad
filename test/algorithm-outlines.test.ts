import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import * as preconditions from '../src/algorithms/preconditions.ts';
import { ALGORITHMS } from '../src/algorithms/registry.ts';

const FILE = 'src/algorithms/outlines.generated.ts';

function exportName(precondition) {
  const name = Object.keys(preconditions).find((key) => preconditions[key] === precondition);
  if (!name) throw new Error(`Export "${precondition.needs}" from src/algorithms/preconditions.ts.`);
  return name;
}

function row({ id, collectives, title, parameters, requires }) {
  const fields = JSON.stringify({ id, collectives, title, parameters }).slice(1, -1);
  return `{ ${fields}, ${requires ? `requires: [${requires.map(exportName)}]` : ''} },`;
}

test(`${FILE} is current; \`npm run docs\` rewrites it`, async () => {
  const used = new Set(ALGORITHMS.flatMap(({ requires = [] }) => requires.map(exportName)));
  const text = `// \`npm run docs\` writes this file from the algorithms.
    import type { Outline } from './algorithm.ts';
    import { ${[...used].toSorted()} } from './preconditions.ts';

    export const OUTLINES: Outline[] = [
      ${ALGORITHMS.toSorted((a, b) => Number(a.title > b.title) - Number(a.title < b.title))
        .map(row)
        .join('\n')}
    ];`;
  const style = { ...(await resolveConfig(FILE)), filepath: FILE, printWidth: 200 };
  const file = (await format(text, style)).replace('export', '// prettier-ignore\nexport');
  await expect(file).toMatchFileSnapshot(`../${FILE}`);
});
