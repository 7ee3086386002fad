import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { withFuel } from './fuel.ts';

const NAME = 'virtual:metered-quickjs';
const ID = `\0${NAME}`;

/**
 * Gives the address of QuickJS's WebAssembly, made to count its work. It takes the place of the package's own file.
 * The site gets it in assets/, where the command finds it too.
 */
export function meteredQuickJs(): Plugin {
  return {
    name: 'metered-quickjs',
    resolveId: (name) => (name === NAME ? ID : undefined),
    load(id) {
      if (id !== ID) return undefined;
      const path = createRequire(import.meta.url).resolve('@jitl/quickjs-wasmfile-release-sync/wasm');
      const source = Buffer.from(withFuel(readFileSync(path)));
      const { mode, config } = this.environment;
      if (mode === 'dev')
        return `export default 'data:application/wasm;base64,${source.toString('base64')}';`;
      const fileName = `assets/quickjs-${createHash('sha256').update(source).digest('hex').slice(0, 8)}.wasm`;
      if (config.build.ssr) return `export default '../dist/${fileName}';`;
      this.emitFile({ type: 'asset', fileName, source });
      return `export default '../${fileName}';`;
    },
    generateBundle(_options, bundle) {
      for (const file of Object.keys(bundle))
        if (/emscripten-module.*\.wasm$/.test(file)) delete bundle[file];
    },
  };
}
