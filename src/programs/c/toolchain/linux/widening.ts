import { splitLines, type Report } from '../diagnostics.ts';
import type { Sources } from '../program.ts';
import { bareCode, type Rewrite } from '../source-text.ts';
import { fitLibrarySizes } from './library-sizes.ts';
import { WIDE_NAMES } from './macros.ts';

const NUMBER = /(?<![\w.])\.?\d(?:[eEpP][+-]|'?\w|\.)*/g;
const LONG_INTEGER = /^(?:0x[\da-f']+|0b[01']+|[\d']+)(?:u?l|lu)$/i;
const LONG_DOUBLE =
  /\b(?:(?:_Complex|complex)\s+)?(?:long\s+double|double\s+long)(?:\s+(?:_Complex|complex))?\b/g;
const LONE_SIZEOF = /\bsizeof(?=\s*\([^()]*\)\s*[*,)])/g;
const IN_ALLOCATION = /\b(?:m|c|re)alloc\s*\((?:[^;()/]|\([^()]*\))*$/;

/** Long literals, the `long` that is no integer, and a `sizeof` that needs to be `__room`. */
function widenTokens(code: string): Rewrite[] {
  const replace = (pattern: RegExp, widen: (token: string, at: number) => string | false): Rewrite[] =>
    [...code.matchAll(pattern)].flatMap(({ 0: token, index: at }) => {
      const text = widen(token, at);
      return text ? [{ at, length: token.length, text: text + token.replace(/.+/g, '') }] : [];
    });
  return [
    // In the other case, 1L can be told from the user's own 1LL when a macro has quoted it.
    ...replace(
      NUMBER,
      (token) => LONG_INTEGER.test(token) && token.replace(/l/i, (letter) => (letter === 'L' ? 'll' : 'LL')),
    ),
    ...replace(LONG_DOUBLE, (token) => (/complex/i.test(token) ? '__long_double_complex' : '__long_double')),
    ...replace(LONE_SIZEOF, (_, at) => IN_ALLOCATION.test(code.slice(Math.max(0, at - 200), at)) && '__room'),
  ];
}

/** The user's files with what macros cannot reach (macros.ts) rewritten, line for line, and the way back to their words. */
export class Widening {
  readonly sources: Sources;
  private readonly written: Sources;
  private readonly rewrites = new Map<string, Rewrite[]>();
  /** The user's words, by those that are compiled in their place. */
  private readonly spellings = new Map(Object.entries(WIDE_NAMES).map(([name, wide]) => [wide, name]));

  constructor(written: Sources) {
    const { language, files } = (this.written = written);
    const allCode = Object.values(files).map(bareCode).join('\n');
    const widened = Object.entries(files).map(([name, text]) => {
      const code = bareCode(text);
      const rewrites = [...widenTokens(code), ...(language === 'c++' ? fitLibrarySizes(code, allCode) : [])];
      this.rewrites.set(
        name,
        rewrites.sort((a, b) => a.at - b.at || a.length - b.length),
      );
      let [result, copied] = ['', 0];
      for (const { at, length, text: wide } of rewrites) {
        result += text.slice(copied, at) + wide;
        copied = at + length;
        this.spellings.set(wide.trim(), code.slice(at, copied).replace(/\s+/g, ' '));
      }
      return [name, result + text.slice(copied)];
    });
    this.sources = { language, files: Object.fromEntries(widened) };
    for (const wide of this.spellings.keys())
      if (Object.values(files).some((text) => text.includes(wide))) this.spellings.delete(wide);
  }

  /** A string of the program, in which a macro such as assert may have quoted code. */
  respell(quoted: string): string {
    return quoted.replace(
      /\(__wide_size_t\)sizeof|->\*__wide\w*|__wide_type<|,void>|__group\(|,__end\)|[\w']+/g,
      (word) => this.spellings.get(word) ?? word,
    );
  }

  /** A report on the widened text, in the user's columns and names. */
  asWritten(report: Report): Report {
    const { files } = this.written;
    const saysLongLong = Object.values(files).some((text) => /long\s+long|%[\d.]*ll|\dU?LL/i.test(text));
    const message = report.message
      .replaceAll(/'__long_double' \(aka ('.*?')\)/g, '$1')
      .replaceAll(/__wide_|__short_|__(?=(?:size|ptrdiff)_t')/g, '');
    return {
      ...report,
      column: this.findColumn(report),
      message: saysLongLong ? message : message.replaceAll('long long', 'long'),
    };
  }

  private findColumn({ file, line, column }: Report): number {
    const lines = splitLines(this.written.files[file]);
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    let place = start + column - 1;
    for (const { at, length, text } of this.rewrites.get(file) ?? [])
      if (at >= start && at < place) place = Math.max(at, place - text.length + length);
    return place - start + 1;
  }
}
