import {
  ConsoleStdout,
  Directory,
  File,
  OpenDirectory,
  OpenFile,
  PreopenDirectory,
  WASI,
  type Inode,
} from '@bjorn3/browser_wasi_shim';
import { unzipSync } from 'fflate';
import type { Assets } from './assets.ts';
import { buildTree, growFile, type Files } from './file-tree.ts';
import type { Language } from './program.ts';

interface ToolResult {
  /** What the tool wrote to /output, if it succeeded. */
  output?: Uint8Array;
  log: string;
}

/** Clang writes its output word by word, and the shim's own fd_write would take most of the time. */
function quickWrite(wasi: WASI): (descriptor: number, list: number, count: number, result: number) => number {
  let memory = new DataView(new ArrayBuffer(0));
  let bytes = new Uint8Array();
  return (descriptor, list, count, result) => {
    const target = wasi.fds[descriptor];
    if (!(target instanceof OpenFile) || count !== 1)
      return wasi.wasiImport.fd_write(descriptor, list, count, result) as number;
    // Growing a memory empties its views.
    if (bytes.length === 0) {
      const { buffer } = wasi.inst.exports.memory;
      [memory, bytes] = [new DataView(buffer), new Uint8Array(buffer)];
    }
    const [start, length] = [memory.getUint32(list, true), memory.getUint32(list + 4, true)];
    const at = Number(target.file_pos);
    growFile(target.file, at + length);
    target.file.data.set(bytes.subarray(start, start + length), at);
    target.file_pos = BigInt(at + length);
    memory.setUint32(result, length, true);
    return 0;
  };
}

/** Runs clang and the linker, each time on a file system of its own with the sysroot at /usr. */
export class Llvm {
  private readonly assets: Assets;
  private readonly sysroots: Partial<Record<Language, Directory>> = {};

  constructor(assets: Assets) {
    this.assets = assets;
  }

  /** Most of the sysroot is for C++, and C need not wait for it to be unpacked. */
  private sysroot(language: Language): Directory {
    return (this.sysroots[language] ??= new Directory(
      buildTree(
        unzipSync(this.assets.sysroot, { filter: ({ name }) => language === 'c++' || !name.includes('c++') }),
      ),
    ));
  }

  readHeader(name: string): string {
    const { inode_obj: file } = new OpenDirectory(this.sysroot('c')).path_lookup(
      `include/wasm32-wasip1/${name}`,
      0,
    );
    return file instanceof File ? new TextDecoder().decode(file.data) : '';
  }

  async run(language: Language, [tool, ...flags]: string[], files: Files): Promise<ToolResult> {
    // The shim measures arguments wrongly unless they are ASCII, and a file's name need not be.
    const quoted = [...flags, '-o', '/output'].map((flag) => `"${flag.replace(/["\\]/g, '\\$&')}"`).join(' ');
    const root = new Map<string, Inode>([
      ...buildTree({ ...files, flags: quoted }),
      ['usr', this.sysroot(language)],
    ]);
    const decoder = new TextDecoder();
    let log = '';
    const terminal = new ConsoleStdout((bytes) => (log += decoder.decode(bytes, { stream: true })));
    const descriptors = [new OpenFile(new File([])), terminal, terminal, new PreopenDirectory('/', root)];
    const wasi = new WASI(['llvm', tool, '@/flags'], [], descriptors, { debug: false });
    const instance = await WebAssembly.instantiate(this.assets.llvm, {
      wasi_snapshot_preview1: { ...wasi.wasiImport, fd_write: quickWrite(wasi) },
    });
    try {
      const status = wasi.start(instance as Parameters<WASI['start']>[0]);
      const output = root.get('output');
      return { output: status === 0 && output instanceof File ? output.data : undefined, log };
    } catch (error) {
      const advice = 'Look for very deep nesting, or a huge array with initial values.';
      return { log: `${log}\nerror: The compiler crashed (${(error as Error).message}). ${advice}` };
    }
  }
}
