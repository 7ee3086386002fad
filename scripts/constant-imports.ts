import type { Plugin } from 'vite';

const SIMULATOR_FILE = /\/src\/(engine|collectives|network|algorithms|libraries)\/[^?]+\.ts$/;
const NAMED_IMPORT = /^import \{([^}]*)\} from ("\.[^"]+");/gm;

/**
 * Vitest reads an import through a getter at each use, which slows the simulator by a third. This reads it
 * once, as is safe where modules form no cycle.
 */
export function constantImports(): Plugin {
  return {
    name: 'constant-imports',
    apply: (_, { mode }) => mode === 'test',
    enforce: 'post',
    transform: {
      filter: { id: SIMULATOR_FILE },
      handler: (code) => ({
        code: code.replaceAll(
          NAMED_IMPORT,
          (_, names: string, path: string, place: number) =>
            `import * as module${place} from ${path}; const {${names.replaceAll(' as ', ': ')}} = module${place};`,
        ),
        map: null,
      }),
    },
  };
}
