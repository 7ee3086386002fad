import type { AnyNode, ImportDeclaration, Program } from 'acorn';
import { OWN_SOURCE, SourceError } from '../../engine/index.ts';
import { grouped } from '../../text/phrases.ts';
import type { EntryPoint } from '../custom-program.ts';
import {
  declaredFunctions,
  DEFAULT_EXPORT,
  findEntry,
  findHelpers,
  isGenerator,
  lacksBraces,
  topGenerators,
} from './entry.ts';
import { parseModule, withoutTypes } from './parsing.ts';
import { SANDBOX_LIMITS } from './limits.ts';
import { leastYields } from './least-yields.ts';
import { endlessLines, inescapableBodies } from './loops.ts';
import { callMarks, listsFields, loopMarks, ownFields } from './marks.ts';
import { explainSyntax } from './syntax-errors.ts';
import { applyEdits, isInside, lineFinder, listNodes, yieldMarks, type SourceEdit } from './syntax.ts';

/** Imports from the package, or from where a built-in algorithm has them, name what is there anyway. */
const API_MODULE = /^collective-explorer$|\/(api|arithmetic)(\.ts)?$/;
const OPERATION = /^(i?s?send|i?recv|sendrecv(Replace)?|wait(All|Any)?|copy|reduce|phase)$/;
const COMPOSITION = /^(within|apart)$/;

export interface YieldSite {
  /** As the engine takes it. */
  text: string;
  line: number;
  /** A loop around it might never end. */
  mayBeEndless: boolean;
  /** A loop around it surely never ends. */
  isTrapped: boolean;
  /** It is a statement by itself, so nothing need be given back. */
  dropsAnswer: boolean;
}

export interface Compiled {
  /** Defines `__instantiate`, with every line where the source has it. */
  script: string;
  /** By the numbers that the script gives them. */
  sites: YieldSite[];
  listsFields: boolean;
  /** How often every one of so many ranks is sure to yield. */
  leastYields: (size: number) => number;
  entry: EntryPoint | undefined;
}

function fault(kind: string, message: string, line?: number): SourceError {
  if (line === undefined) return new SourceError(kind, message);
  return new SourceError(kind, `Line ${line}: ${message}`, { site: { path: OWN_SOURCE, line } });
}

function read(source: string): [code: string, tree: Program] {
  let code = source;
  try {
    code = withoutTypes(source);
    return [code, parseModule(code)];
  } catch (error) {
    if (error instanceof RangeError) throw fault('syntax-error', 'The program nests too deeply to be read.');
    const { message, loc, pos } = error as Error & { loc?: { line: number }; pos?: number };
    const cause = message.replace(/ \(\d+:\d+\)$/, '').slice(0, SANDBOX_LIMITS.textCharacters);
    const line = loc?.line ?? (Number(/\((\d+):\d+\)$/.exec(message)?.[1]) || undefined);
    const inYield =
      /\byield\b/.test(source.split('\n')[(line ?? 0) - 1] ?? '') && /yield|reserved/.test(cause);
    const fix = inYield
      ? ' Only a function* can yield: not a plain function, nor a callback inside one.'
      : '';
    throw fault('syntax-error', explainSyntax(cause, code, pos) + fix, line);
  }
}

/** Finds the plainest dropped operations, even on branches that no run takes. The guest finds the rest as they happen. */
function checkYields(tree: Program, nodes: AnyNode[], lineAt: (offset: number) => number): void {
  const generators = new Set(topGenerators(tree).map(([name]) => name));
  const declared = new Set(nodes.flatMap(declaredFunctions).map(([name]) => name));
  for (const node of nodes)
    if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier') declared.add(node.id.name);
  const neededBy = (call: AnyNode | null | undefined): [name: string, keyword: string] | undefined => {
    if (call?.type !== 'CallExpression') return undefined;
    const { callee } = call;
    if (callee.type === 'MemberExpression' && callee.property.type === 'Identifier')
      return callee.object.type === 'Identifier' && callee.object.name === 'world'
        ? [`world.${callee.property.name}`, 'yield']
        : undefined;
    if (callee.type !== 'Identifier') return undefined;
    if (generators.has(callee.name)) return [callee.name, 'yield*'];
    if (declared.has(callee.name)) return undefined;
    if (COMPOSITION.test(callee.name)) return [callee.name, 'yield*'];
    return OPERATION.test(callee.name) ? [callee.name, 'yield'] : undefined;
  };
  for (const node of nodes) {
    const isYield = node.type === 'YieldExpression';
    const needed = neededBy(
      isYield ? node.argument : node.type === 'ExpressionStatement' ? node.expression : undefined,
    );
    const written = isYield && (node.delegate ? 'yield*' : 'yield');
    if (!needed || needed[1] === written) continue;
    const [name, keyword] = needed;
    const cause = written ? `cannot follow ${written}` : 'does nothing by itself';
    throw fault('missing-yield', `${name}(…) ${cause}. Write ${keyword} ${name}(…).`, lineAt(node.start));
  }
}

function importText({ source, specifiers }: ImportDeclaration, line: number): string {
  if (!API_MODULE.test(String(source.value)))
    throw fault(
      'syntax-error',
      'A program cannot import anything. The API is there without an import.',
      line,
    );
  return specifiers
    .map((specifier) => {
      const isNamed = specifier.type === 'ImportSpecifier' && specifier.imported.type === 'Identifier';
      const member = isNamed && 'name' in specifier.imported ? `.${specifier.imported.name}` : '';
      return `const ${specifier.local.name} = globalThis${member};`;
    })
    .join('');
}

/** Turns a module's imports and exports into what a function body can hold. */
function moduleEdits(tree: Program, code: string, lineAt: (offset: number) => number): SourceEdit[] {
  return tree.body.flatMap((statement): SourceEdit[] => {
    const { start } = statement;
    const replace = (end: number, text: string): SourceEdit[] => [
      [start, end, text + code.slice(start, end).replaceAll(/[^\n]/g, '')],
    ];
    switch (statement.type) {
      case 'ImportDeclaration':
        return replace(statement.end, importText(statement, lineAt(start)));
      case 'ExportDefaultDeclaration':
        return replace(
          code.indexOf('default', start) + 'default'.length,
          statement.declaration.type === 'FunctionDeclaration' && statement.declaration.id
            ? ''
            : `const ${DEFAULT_EXPORT} =`,
        );
      case 'ExportNamedDeclaration':
        return replace(statement.declaration?.start ?? statement.end, '');
      case 'ExportAllDeclaration':
        return replace(statement.end, '');
      default:
        return [];
    }
  });
}

/** Reads JavaScript or TypeScript without running it. Throws a `SourceError` that names the line. */
export function compile(source: string): Compiled {
  if (source.length > SANDBOX_LIMITS.sourceCharacters)
    throw fault(
      'limit',
      `The program is longer than the limit of ${grouped(SANDBOX_LIMITS.sourceCharacters)} characters. Shorten it.`,
    );
  const [code, tree] = read(source.replaceAll(/\r\n?/g, '\n').replace(/^\uFEFF?(#!.*)?/, ''));
  const nodes = listNodes(tree);
  const lineAt = lineFinder(code);
  const { entry, others } = findEntry(tree, nodes);
  if (!entry) {
    const isAsync = nodes.some((node) => 'async' in node && node.async);
    throw fault(
      'no-program',
      `There is no program. Write one as function* name({ rank, size, input, output }) { … }${isAsync ? ', without async, and with yield in place of await' : ''}.`,
    );
  }
  const [name, program] = entry;
  const [title, line] = [name === DEFAULT_EXPORT ? 'the default export' : name, lineAt(program.start)];
  if (lacksBraces(program))
    throw fault(
      'bad-argument',
      `A program is given one object, so ${title} needs braces around its parameters, as in function* main({ rank, size, input, output }).`,
      line,
    );
  checkYields(tree, nodes, lineAt);

  const isEndless = endlessLines(nodes, lineAt);
  const statements = new Set<AnyNode>(
    nodes.flatMap((node) => (node.type === 'ExpressionStatement' ? node.expression : [])),
  );
  const helpers = findHelpers(tree, nodes);
  const traps = isGenerator(program) ? inescapableBodies(nodes, helpers) : [];
  const sites: YieldSite[] = [];
  const edits = yieldMarks(tree, code, OWN_SOURCE, (text, node) => {
    const first = lineAt(node.start);
    const isTrapped = traps.some((body) => isInside(node, body));
    const dropsAnswer = statements.has(node);
    return sites.push({ text, line: first, mayBeEndless: isEndless(first), isTrapped, dropsAnswer }) - 1;
  });
  const { opening, closing } = callMarks(nodes, lineAt);
  // Edits at one place keep this order.
  const marks = [...edits, ...closing, ...loopMarks(nodes), ...opening];
  const body = applyEdits(code, [...moduleEdits(tree, code, lineAt), ...marks]);
  return {
    script: `var __ownFields = ${JSON.stringify(ownFields(nodes))};function __instantiate() {'use strict';${body}\n;return ${name};}`,
    sites,
    listsFields: listsFields(nodes),
    leastYields: leastYields(nodes, helpers, entry),
    entry: others.length > 0 ? { name: title, line, others } : undefined,
  };
}
