import react from '@vitejs/plugin-react';
import type { Plugin } from 'vite';
import { defineConfig } from 'vitest/config';
import { cToolchain } from './scripts/c-toolchain.ts';
import { constantBindings } from './scripts/constant-bindings.ts';
import { constantImports } from './scripts/constant-imports.ts';
import { editableCopies } from './scripts/editable-copies.ts';
import { guestBundle } from './scripts/guest-bundle.ts';
import { licenses } from './scripts/licenses.ts';
import { meteredQuickJs } from './scripts/metered-quickjs.ts';
import { contentPolicy, serviceWorker } from './scripts/site-plugins.ts';
import { yieldSites } from './scripts/yield-sites.ts';

/** The worker has a build of its own, which needs these too. */
const sourcePlugins = (): Plugin[] => [
  yieldSites(),
  editableCopies(),
  meteredQuickJs(),
  guestBundle(),
  licenses(),
];

/** `vite build` writes the site to dist/; `vite build --ssr` writes the library and the command to lib/. */
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [
    sourcePlugins(),
    cToolchain(),
    constantImports(),
    isSsrBuild && constantBindings('core'),
    react(),
    !isSsrBuild && [contentPolicy(), serviceWorker()],
  ],
  worker: {
    format: 'es',
    plugins: sourcePlugins,
    // Safari runs a worker's entry a second time if a chunk imports it, so the entry holds nothing that is shared.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: 'simulate', tags: ['$initial'], test: (id) => !id.endsWith('/worker/worker.ts') },
            { name: 'helpers', test: /algorithms\/(shared\/|papers|preconditions)/ },
          ],
        },
      },
    },
  },
  // The command draws with a few of d3's functions, and its users should not have to install all of it.
  // Every run needs the next four, and loading their many files would take half of a short one.
  ssr: {
    noExternal: [
      /^d3(?!-dsv)/,
      'internmap',
      'delaunator',
      'robust-predicates',
      'zod',
      '@exodus/bytes',
      'jsonc-parser',
      'flatqueue',
      '@bjorn3/browser_wasi_shim',
    ],
  },
  build: isSsrBuild
    ? {
        outDir: 'lib',
        copyPublicDir: false,
        target: 'node20',
        rolldownOptions: {
          input: { index: 'src/index.ts', collex: 'src/cli/main.ts' },
          // `serve` finds the site from its own file. The engine's inner loops run faster on constants that stay constant.
          output: {
            chunkFileNames: '[name]-[hash].js',
            topLevelVar: false,
            // What every run loads is one file.
            codeSplitting: {
              groups: [{ name: 'core', test: /src\/(simulation\/simulate|scenario\/parse)\.ts$/ }],
            },
          },
          optimization: { inlineConst: { mode: 'all' } },
        },
      }
    : {},
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    isolate: false,
    maxWorkers: '100%',
    // As the command sets them for Clang, in src/cli/main.ts.
    execArgv: ['--wasm-lazy-validation', '--wasm-tiering-budget=2000000000'],
  },
}));
