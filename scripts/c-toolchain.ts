import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { parseExpressionAt, type TemplateLiteral } from 'acorn';
import { zipSync } from 'fflate';
import { parseTar } from 'nanotar';
import sirv from 'sirv';
import type { Plugin } from 'vite';

const SCRIPT = fileURLToPath(import.meta.url);
const ROOT = resolve(dirname(SCRIPT), '..');
const MODULES = join(ROOT, 'node_modules');
const OUR_SYSROOT = join(ROOT, 'src/programs/c/toolchain/sysroot');
const CACHE = join(MODULES, '.cache/c-toolchain');

/** The rest of clang's files are for other processors and languages. */
const NEEDED =
  /^(include\/(wasm32-wasip1\/|c\+\+\/(?!v1\/__cxx03)|(__std|__float|std|float|inttypes|iso646|limits|tgmath|unwind)[^/]*$)|lib\/.*\.[ao]$)/;

/** The headers that programs include, and their names. */
const PUBLIC_HEADER =
  /^include\/(?:wasm32-wasip1\/|(c\+\+)\/v1\/)?((?:(?:sys|arpa|netinet|experimental|ext)\/)?[a-z][^/]*)$/;

/** Reads a header with the `long` that its library was built with. src/programs/c/toolchain/longs.ts tells why. */
const wrapHeader = (name: string): string => `#ifdef COLLEX_WIDE
#include <collex/narrow.h>
#include_next <${name}>
#include <collex/wide.h>
#else
#include_next <${name}>
#endif
`;

function readOurFiles(): Record<string, Uint8Array> {
  return Object.fromEntries(
    readdirSync(OUR_SYSROOT, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name))
      .sort()
      .map((path) => [relative(OUR_SYSROOT, path).replaceAll('\\', '/'), readFileSync(path)]),
  );
}

function hashInputs(): string {
  const hash = createHash('sha256').update(readFileSync(SCRIPT));
  for (const name of ['@yowasp/clang', 'binaryen'])
    hash.update(readFileSync(join(MODULES, name, 'package.json')));
  for (const [name, data] of Object.entries(readOurFiles())) hash.update(name).update(data);
  return hash.digest('hex').slice(0, 12);
}

/**
 * Binaryen's script holds its WebAssembly as a string, which is slow to parse. This gives that as bytes, and a script
 * that exports Emscripten's loader without calling it.
 */
function splitBinaryen(): [script: string, wasm: Uint8Array] {
  const text = readFileSync(join(MODULES, 'binaryen/index.js'), 'utf8');
  const literal = parseExpressionAt(text, text.indexOf('`\\0asm'), {
    ecmaVersion: 'latest',
  }) as TemplateLiteral;
  const rest = `${text.slice(0, literal.start)}""${text.slice(literal.end)}`;
  const script = rest.replace(/var \w+=await (\w+)\(\),[^;]+;export\{[^}]+\};\s*$/, 'export default $1;');
  if (script === rest) throw new Error('Binaryen’s script no longer ends as splitBinaryen expects');
  const codes = literal.quasis[0].value.cooked ?? '';
  // Emscripten takes the lowest byte of each code, but 0 for one above 255.
  return [script, Uint8Array.from(codes, (letter) => (letter > '\xff' ? 0 : letter.charCodeAt(0)))];
}

async function pack(folder: string): Promise<void> {
  const readClang = (name: string): Buffer => readFileSync(join(MODULES, '@yowasp/clang/gen', name));
  const { 'runtime.c': runtime, ...sysroot } = readOurFiles();
  for (const { name, data } of parseTar(readClang('llvm-resources.tar')))
    if (data && NEEDED.test(name)) sysroot[name] = data;
  for (const path of Object.keys(sysroot)) {
    const [, language = 'c', name] = PUBLIC_HEADER.exec(path) ?? [];
    if (!name) continue;
    for (const folder of [language, 'c++'])
      sysroot[`wrappers/${folder}/${name}`] = Buffer.from(wrapHeader(name));
  }
  const { commands } = await import('@yowasp/clang');
  // A call without arguments only loads clang, which would print its progress otherwise.
  await commands.clang(undefined, {}, { fetchProgress() {} });
  const built = await commands.clang(['-c', '-fno-builtin', 'runtime.c'], { 'runtime.c': runtime });
  sysroot['runtime.o'] = built?.['runtime.o'] as Uint8Array;

  const [binaryenScript, binaryenWasm] = splitBinaryen();
  const files = {
    // Some hosts would unpack a file named .gz on its way, and others would not.
    'llvm.bin': gzipSync(readClang('llvm.core.wasm')),
    'binaryen.bin': gzipSync(binaryenWasm),
    // The zip only holds the files together, since hosts unpack gzip much faster than a script can.
    'sysroot.bin': gzipSync(zipSync(sysroot, { level: 0, mtime: '2000-01-01' })),
    // The content security policy lets a script come only from a plain file.
    'binaryen.mjs': Buffer.from(binaryenScript),
  };
  // Another build may be packing too, and must never see half a folder.
  mkdirSync(CACHE, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  for (const [name, data] of Object.entries(files)) writeFileSync(join(draft, name), data);
  writeFileSync(
    join(draft, 'size.txt'),
    String(Object.values(files).reduce((sum, { length }) => sum + length, 0)),
  );
  if (existsSync(folder)) rmSync(draft, { recursive: true });
  else renameSync(draft, folder);
}

/** Packs the C toolchain once, when it is first needed. The site gets it in toolchain/, where the command finds it too. */
export function cToolchain(): Plugin {
  const version = hashInputs();
  const packed = join(CACHE, version);
  const path = `toolchain/${version}/`;
  let packing: Promise<void> | undefined;
  const ensurePacked = async (): Promise<void> =>
    existsSync(packed) ? undefined : (packing ??= pack(packed));
  return {
    name: 'c-toolchain',
    config({ build }, { command, mode }) {
      const served = mode === 'test' ? `${pathToFileURL(packed).href}/` : `/${path}`;
      const built = build?.ssr ? `../dist/${path}` : `../${path}`;
      return { define: { C_TOOLCHAIN_FOLDER: JSON.stringify(command === 'build' ? built : served) } };
    },
    configureServer({ middlewares }) {
      middlewares.use(`/${path}`, (request, response, next) => {
        ensurePacked().then(() => sirv(packed, { dev: true })(request, response), next);
      });
    },
    // Tests read the files straight from the cache.
    async transform(_code, id) {
      if (this.environment.mode === 'dev' && id.endsWith('/c/toolchain/assets.ts')) await ensurePacked();
    },
    async writeBundle({ dir = '' }) {
      if (this.environment.config.build.ssr) return;
      await ensurePacked();
      for (const name of readdirSync(packed)) cpSync(join(packed, name), join(dir, path, name));
    },
  };
}
