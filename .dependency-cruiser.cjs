/** The folders of src/. Each imports only from the rows above its own. */
const ROWS = [
  ['text'],
  ['engine'],
  ['collectives', 'network'],
  ['algorithms'],
  ['libraries'],
  ['programs'],
  ['scenario'],
  ['simulation'],
  ['analysis'],
  ['assignments'],
  ['views', 'lessons'],
  ['formats'],
  ['worker', 'cli', 'app'],
];
/** The page may know what it can ask of its worker. */
const ALSO_ALLOWED = { app: ['worker/protocol\\.ts'] };

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycle', {}, { circular: true }),
    forbid('resolves', {}, { couldNotResolve: true, pathNot: '^virtual:' }),
    ...ROWS.flatMap((row, index) =>
      row.map((folder) => {
        const allowed = [folder, ...ROWS.slice(0, index).flat(), ...(ALSO_ALLOWED[folder] ?? [])];
        return forbid(
          `${folder}-imports`,
          { path: `^src/${folder}/` },
          { path: '^src/', pathNot: `^src/(${allowed.join('|')})(/|$)` },
        );
      }),
    ),
    forbid(
      'every-folder-has-a-rule',
      { path: '^src/[^/]+/', pathNot: `^src/(${ROWS.flat().join('|')})/` },
      {},
    ),
    forbid(
      'engine-through-its-index',
      { pathNot: '^src/engine/' },
      { path: '^src/engine/', pathNot: '^src/engine/(index|api|matching/orders)\\.ts$' },
    ),
    forbid(
      'no-library-imports-another',
      { path: '^src/libraries/([^/]+)/' },
      { path: '^src/libraries/[^/]+/', pathNot: '^src/libraries/($1|shared)/' },
    ),
    forbid(
      'react-only-in-app',
      { pathNot: '^src/app/' },
      { path: 'node_modules/(@types/)?(react|react-dom|zustand|lucide-react)/' },
    ),
    forbid('node-only-in-cli', { pathNot: '^src/cli/' }, { dependencyTypes: ['core'] }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
};
