import { isAbsolute } from 'node:path';
import { rolldown } from 'rolldown';
import type { Plugin } from 'vite';

const NAME = 'virtual:guest';
const ID = `\0${NAME}`;

/** Gives the code that runs inside QuickJS as one text, and the names that it exports. */
export function guestBundle(): Plugin {
  return {
    name: 'guest-bundle',
    resolveId: (name) => (name === NAME ? ID : undefined),
    async load(id) {
      if (id !== ID) return undefined;
      const bundle = await rolldown({
        input: 'src/programs/javascript/guest/main.ts',
        treeshake: { moduleSideEffects: (file) => file.includes('/guest/') },
      });
      const [chunk] = (await bundle.generate({ comments: false })).output;
      // The bundler's own runtime is no file, and the development server fails on it.
      for (const file of chunk.moduleIds.filter(isAbsolute)) this.addWatchFile(file);
      return `export default ${JSON.stringify(chunk.code)}; export const guestExports = ${JSON.stringify(chunk.exports)};`;
    },
  };
}
