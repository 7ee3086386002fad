import type { AnyNode } from 'acorn';
import { declaredFunctions, isGenerator } from './entry.ts';
import type { SourceEdit } from './syntax.ts';

/* What the sandbox adds to a program, and learns from its text, in order to name its faults. No line moves. */

/** QuickJS places an interrupted loop at the last variable named before it, so each is made to follow one on its own line. */
export function loopMarks(nodes: AnyNode[]): SourceEdit[] {
  const labelled = new Set<AnyNode>(
    nodes.flatMap((node) => (node.type === 'LabeledStatement' ? node.body : [])),
  );
  return nodes
    .filter((node) => /^(While|DoWhile|For|Labeled)Statement$/.test(node.type) && !labelled.has(node))
    .flatMap(({ start, end }): SourceEdit[] => [
      [start, start, '{__at;'],
      [end, end, '}'],
    ]);
}

/** What the inner loops of programs call. None makes an operation or a generator, and a mark would cost as much as it does. */
const PLAIN_CALL = /^(mod|block|blocks|slice|push|min|max|floor|ceil)$/;

/** The links of `a?.b().c()`, which cannot be wrapped without cutting the chain. */
function chainLinks(node: AnyNode): AnyNode[] {
  if (node.type === 'CallExpression') return [node, ...chainLinks(node.callee)];
  return node.type === 'MemberExpression' ? chainLinks(node.object) : [];
}

/**
 * Wraps each call that is not yielded on the spot in `__called`, and each generator function that is an argument in
 * `__passed`. So the guest knows the line that made whatever is never yielded.
 */
export function callMarks(
  nodes: AnyNode[],
  lineAt: (offset: number) => number,
): { opening: SourceEdit[]; closing: SourceEdit[] } {
  const generators = new Set(
    nodes.flatMap((node) => {
      if (node.type === 'Property' || node.type === 'MethodDefinition')
        return isGenerator(node.value) && node.key.type === 'Identifier' ? node.key.name : [];
      return declaredFunctions(node).flatMap(([name, value]) => (isGenerator(value) ? name : []));
    }),
  );
  const isPlain = (callee: AnyNode): boolean => {
    const [name = ''] = callee.type === 'Identifier' ? [callee.name] : fieldName(callee);
    return PLAIN_CALL.test(name) && !generators.has(name);
  };
  const [skipped, passed] = [new Set<AnyNode>(), new Set<AnyNode>()];
  const [opening, closing]: SourceEdit[][] = [[], []];
  const wrap = ({ start, end }: AnyNode, wrapper: string, at: number): void => {
    opening.push([start, start, ` ${wrapper}(${lineAt(at)},`]);
    closing.push([end, end, ')']);
  };
  for (const node of nodes) {
    if (node.type === 'YieldExpression' && node.argument) skipped.add(node.argument);
    if (node.type === 'ChainExpression') for (const link of chainLinks(node.expression)) skipped.add(link);
    const call = node.type === 'ChainExpression' ? node.expression : node;
    if (call.type === 'CallExpression') {
      if (!skipped.has(node) && !isPlain(call.callee)) wrap(node, '__called', call.callee.end);
      for (const given of call.arguments) passed.add(given);
    } else if (
      passed.has(node) &&
      (isGenerator(node) || (node.type === 'Identifier' && generators.has(node.name)))
    )
      wrap(node, '__passed', node.start);
  }
  return { opening, closing };
}

function fieldName(node: AnyNode): string[] {
  if (node.type !== 'MemberExpression' && node.type !== 'Property') return [];
  const key = node.type === 'Property' ? node.key : node.property;
  return !node.computed && key.type === 'Identifier' ? [key.name] : [];
}

/**
 * The fields that a program assigns, adds to a spread or gives a default. Reading one before it is set is not a
 * mistake.
 */
export function ownFields(nodes: AnyNode[]): string[] {
  return nodes.flatMap((node) => {
    if (node.type === 'AssignmentExpression') return fieldName(node.left);
    if (node.type === 'LogicalExpression' && node.operator === '??') return fieldName(node.left);
    if (node.type === 'Property' && node.value.type === 'AssignmentPattern') return fieldName(node);
    if (node.type === 'ObjectExpression' && node.properties.some(({ type }) => type === 'SpreadElement'))
      return node.properties.flatMap(fieldName);
    return [];
  });
}

/** Whether a program might go through an object's own fields, whatever their names, or set one that a wait replaces. */
export function listsFields(nodes: AnyNode[]): boolean {
  if (ownFields(nodes).some((name) => /^(source|tag|bytes)$/.test(name))) return true;
  return nodes.some((node) => {
    if (node.type === 'ObjectExpression' || node.type === 'ObjectPattern')
      return node.properties.some(({ type }) => type !== 'Property');
    if (node.type === 'Identifier') return /^(Object|Reflect|globalThis|hasOwnProperty)$/.test(node.name);
    return node.type === 'ForInStatement' || (node.type === 'BinaryExpression' && node.operator === 'in');
  });
}
