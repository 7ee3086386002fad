import { readFileSync } from 'node:fs';
import type { AnyNode, Comment } from 'acorn';
import { format } from 'prettier';
import { rolldown } from 'rolldown';
import type { Plugin } from 'vite';
import { parseModule, withoutTypes } from '../src/programs/javascript/parsing.ts';
import { applyEdits, listNodes, type SourceEdit } from '../src/programs/javascript/syntax.ts';

const QUERY = '?editable';
const API_FILE = /\/(engine\/api|arithmetic)\.ts$/;

interface Declaration {
  node: AnyNode;
  name: string;
  value: AnyNode | null | undefined;
  comment: string;
}

/** The top-level functions and constants, each with the comment just above it. */
function listDeclarations(code: string): Declaration[] {
  const comments: Comment[] = [];
  return parseModule(code, { onComment: comments }).body.flatMap((statement): Declaration[] => {
    const above = comments.find(({ end }) => end === statement.start - 1);
    const comment = above ? code.slice(above.start, statement.start) : '';
    const node = statement.type === 'ExportNamedDeclaration' ? statement.declaration : statement;
    if (node?.type === 'FunctionDeclaration') return [{ node, comment, name: node.id.name, value: node }];
    if (node?.type !== 'VariableDeclaration') return [];
    const [{ id, init }] = node.declarations;
    return [{ node, comment, name: code.slice(id.start, id.end), value: init }];
  });
}

function findProgram(node: AnyNode | null | undefined): AnyNode | undefined {
  if (node?.type !== 'ObjectExpression') return undefined;
  for (const field of node.properties)
    if (field.type === 'Property' && field.key.type === 'Identifier' && field.key.name === 'program')
      return field.value;
  return undefined;
}

/** A file as JavaScript, with nothing of each algorithm but its program: the bundler does not shake fields. */
function readPrograms(path: string): string {
  const code = withoutTypes(readFileSync(path, 'utf8'));
  const edits = listNodes(parseModule(code)).flatMap((node): SourceEdit[] => {
    const program = findProgram(node);
    return program ? [[node.start, node.end, `{ program: ${code.slice(program.start, program.end)} }`]] : [];
  });
  return applyEdits(code, edits);
}

/** The bundler rewrites code and drops line comments, so each declaration carries its own text through it. */
function withOriginals(code: string): string {
  const edits = listDeclarations(code).map(({ node, comment }): SourceEdit => {
    const lineStart = code.lastIndexOf('\n', node.start) + 1;
    const original = comment + code.slice(node.start, node.end);
    return [lineStart, lineStart, `/**${encodeURIComponent(original)}*/\n`];
  });
  return applyEdits(code, edits);
}

/** Where two files use one name, the bundler writes `ring$1` for one of them. Here that becomes `ring2`. */
function restoreOriginal({ node, comment }: Declaration, bundled: string): string {
  const original = decodeURIComponent(comment.slice('/**'.length, -'*/\n'.length));
  const renamed = [...bundled.slice(node.start, node.end).matchAll(/(\w+)\$(\d+)/g)];
  const edits = listNodes(parseModule(original)).flatMap((use): SourceEdit[] => {
    const suffix = renamed.find(([, name]) => use.type === 'Identifier' && use.name === name)?.[2];
    return suffix ? [[use.end, use.end, `${Number(suffix) + 1}`]] : [];
  });
  return applyEdits(original, edits);
}

/** One export of a file, with all that it uses apart from the API. */
async function bundle(path: string, name: string): Promise<string> {
  const build = await rolldown({
    input: QUERY,
    external: API_FILE,
    tsconfig: false,
    treeshake: { moduleSideEffects: false },
    optimization: { inlineConst: false },
    plugins: {
      name: 'programs',
      resolveId: (id) => (id === QUERY ? id : undefined),
      load: (id) =>
        id === QUERY ? `export { ${name} } from ${JSON.stringify(path)};` : withOriginals(readPrograms(id)),
    },
  });
  const [{ code }] = (await build.generate({ minify: false })).output;
  await build.close();
  return listDeclarations(code)
    .map((declaration) => restoreOriginal(declaration, code))
    .join('\n\n');
}

/** Puts the algorithm's program first, as the default export, and each function before those that it calls. */
function arrange(code: string, algorithm: string): string {
  const text = ({ start, end }: AnyNode): string => code.slice(start, end);
  const parts = listDeclarations(code);
  const declared = parts.find(({ name }) => name === algorithm);
  const program = findProgram(declared?.value);
  const named = parts.find(({ name }) => program && name === text(program));
  const main = named?.value ?? program;
  const rest = parts.filter((part) => !main || !('params' in main) || (part !== declared && part !== named));
  const isFunction = ({ node }: Declaration): boolean => node.type === 'FunctionDeclaration';
  // Constants are not hoisted, so they stay in the bundler's order.
  const helpers = [...rest.filter(isFunction).toReversed(), ...rest.filter((part) => !isFunction(part))];

  const callTo = (name: string): string => `export default (call) => ${name}(call, parameters);\n\n`;
  let start = callTo(`${algorithm}.program`);
  if (main && 'params' in main) {
    if (main.params.length <= 1) start = `${named?.comment ?? ''}export default ${text(main)}`;
    else if (named) start = callTo(named.name) + named.comment + text(named.node);
    else start = `${callTo(algorithm)}const ${algorithm} = ${text(main)};`;
  }
  return [start, ...helpers.map(({ comment, node }) => comment + text(node))].join('\n\n');
}

/** `algorithms/x/index.ts?editable` gives, by export, each algorithm as JavaScript that needs nothing but the API. */
export function editableCopies(): Plugin {
  return {
    name: 'editable-copies',
    enforce: 'pre',
    async load(id) {
      if (!id.endsWith(QUERY)) return undefined;
      const path = id.slice(0, -QUERY.length);
      const names = listNodes(parseModule(withoutTypes(readFileSync(path, 'utf8')))).flatMap((node) =>
        node.type === 'ExportSpecifier' && node.exported.type === 'Identifier' ? node.exported.name : [],
      );
      const style = { parser: 'babel', singleQuote: true, printWidth: 80, objectWrap: 'collapse' } as const;
      const copies = names.map(async (name) => [
        name,
        await format(arrange(await bundle(path, name), name), style),
      ]);
      return `export default ${JSON.stringify(Object.fromEntries(await Promise.all(copies)))};`;
    },
  };
}
