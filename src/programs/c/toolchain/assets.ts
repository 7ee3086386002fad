import type Binaryen from 'binaryen';

/** The address of the packed toolchain, seen from this code. scripts/c-toolchain.ts packs it and sets this. */
declare const C_TOOLCHAIN_FOLDER: string;

export interface Progress {
  loadedBytes: number;
  totalBytes: number;
}

export interface Assets {
  /** clang and its linker, as one WASI command. */
  llvm: WebAssembly.Module;
  /** A zip of headers and libraries. */
  sysroot: Uint8Array;
  binaryen: typeof Binaryen;
}

/** The toolchain could not be fetched. The next `compile` tries again. */
export class ToolchainUnavailable extends Error {}

const here = import.meta.url;
const locate = (name: string): URL => new URL(C_TOOLCHAIN_FOLDER + name, here);

/** Keeps the file for offline use, even on a first visit, when no service worker sees the request yet. */
async function download(url: URL, onBytes: (count: number) => void): Promise<Blob> {
  // Only a secure origin has caches.
  const cache = await globalThis.caches?.open('c-toolchain');
  const kept = await cache?.match(url);
  const response = kept ?? (await fetch(url));
  const type = response.headers.get('Content-Type') ?? '';
  if (!response.ok || !response.body || type.startsWith('text/html'))
    throw new Error(`${url.pathname} is not on the server`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const blob = await new Response(response.body.pipeThrough(counter), {
    headers: { 'Content-Type': type },
  }).blob();
  if (cache && !kept) {
    for (const old of await cache.keys())
      if (old.url.startsWith(locate('..').href) && !old.url.startsWith(locate('').href))
        await cache.delete(old);
    // A full disk costs only the offline use.
    await cache.put(url, new Response(blob)).catch(() => {});
  }
  return blob;
}

const PACKED = ['llvm.bin', 'binaryen.bin', 'sysroot.bin'];
type Unpacked = Uint8Array<ArrayBuffer>[];

/** Binaryen's script is imported later. It is fetched here to show progress, and to be kept. */
async function downloadAll(onProgress: (progress: Progress) => void): Promise<Unpacked> {
  const totalBytes = Number(await (await download(locate('size.txt'), () => {})).text());
  let loadedBytes = 0;
  const count = (bytes: number): void => onProgress({ loadedBytes: (loadedBytes += bytes), totalBytes });
  const unpack = async (name: string): Promise<Uint8Array<ArrayBuffer>> => {
    const packed = await download(locate(name), count);
    return new Uint8Array(
      await new Response(packed.stream().pipeThrough(new DecompressionStream('gzip'))).arrayBuffer(),
    );
  };
  const [unpacked] = await Promise.all([
    Promise.all(PACKED.map(unpack)),
    download(locate('binaryen.mjs'), count),
  ]);
  return unpacked;
}

function readAll(): Unpacked {
  const { readFileSync } = process.getBuiltinModule('node:fs');
  const { gunzipSync } = process.getBuiltinModule('node:zlib');
  return PACKED.map((name) => {
    const packed = readFileSync(locate(name));
    // A gzip file ends with its unpacked size. One chunk with room for it all is never copied.
    const { buffer, byteOffset, length } = gunzipSync(packed, {
      chunkSize: packed.readUInt32LE(packed.length - 4) + 1,
    });
    return new Uint8Array(buffer, byteOffset, length);
  });
}

async function startBinaryen(wasm: BufferSource): Promise<typeof Binaryen> {
  const module = await WebAssembly.compile(wasm);
  const { default: load } = await import(/* @vite-ignore */ locate('binaryen.mjs').href);
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, use: (made: WebAssembly.Instance) => void): void =>
      void WebAssembly.instantiate(module, imports).then(use, reject);
    load({ instantiateWasm }).then(resolve, reject);
  });
}

export async function loadAssets(onProgress: (progress: Progress) => void): Promise<Assets> {
  const isOnDisk = locate('').protocol === 'file:';
  try {
    const [llvm, binaryen, sysroot] = isOnDisk ? readAll() : await downloadAll(onProgress);
    return {
      llvm: await WebAssembly.compile(llvm),
      sysroot,
      binaryen: await startBinaryen(binaryen),
    };
  } catch (cause) {
    const remedy = isOnDisk ? 'Build or install the package again.' : 'Check the connection and try again.';
    throw new ToolchainUnavailable(
      `The C compiler could not be loaded (${(cause as Error).message}). ${remedy}`,
      { cause },
    );
  }
}
