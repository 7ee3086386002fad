import { Directory, File, type Inode } from '@bjorn3/browser_wasi_shim';

export type Files = Readonly<Record<string, string | Uint8Array>>;

/** Resolves `.` and `..`, and drops slashes at the start. */
export function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[/\\]/))
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  return parts.join('/');
}

/** Files by path, as the contents of a WASI directory. */
export function buildTree(files: Files): Map<string, Inode> {
  const root = new Map<string, Inode>();
  for (const [path, data] of Object.entries(files)) {
    const parts = normalizePath(path).split('/');
    let folder = root;
    for (const part of parts.slice(0, -1)) {
      const found = folder.get(part);
      const next = found instanceof Directory ? found : new Directory([]);
      folder.set(part, next);
      folder = next.contents;
    }
    folder.set(
      parts[parts.length - 1],
      new File(typeof data === 'string' ? new TextEncoder().encode(data) : data),
    );
  }
  return root;
}

/** Makes room for a write at the end of a file, for which the shim would copy all of it. */
export function growFile(file: File, size: number): void {
  const { data } = file;
  if (size <= data.length) return;
  if (size <= data.buffer.byteLength) file.data = new Uint8Array(data.buffer, 0, size);
  else (file.data = new Uint8Array(new ArrayBuffer(2 * size), 0, size)).set(data);
}
