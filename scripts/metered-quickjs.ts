import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { withFuel } from './fuel.ts';

const NAME = 'virtual:metered-quickjs';
const ID = `\0${NAME}`;

/** Gives QuickJS's WebAssembly, made to count its work, in base 64. It takes the place of the package's own file. */
export function meteredQuickJs(): Plugin {
  return {
    name: 'metered-quickjs',
    resolveId: (name) => (name === NAME ? ID : undefined),
    load(id) {
      if (id !== ID) return undefined;
      const path = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
      return `export default '${Buffer.from(withFuel(readFileSync(path))).toString('base64')}';`;
    },
    generateBundle(_options, bundle) {
      for (const file of Object.keys(bundle))
        if (/emscripten-module.*\.wasm$/.test(file)) delete bundle[file];
    },
  };
}
