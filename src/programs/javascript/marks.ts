import type { AnyNode, ForStatement } from 'acorn';
import { declaredFunctions, isGenerator } from './entry.ts';
import { isInside, type SourceEdit } from './syntax.ts';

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

/** The counter that `i++`, `i--`, `i += 2` or `i -= 2` changes, and the comparison that then ends a loop. */
function readStep(update: AnyNode | null | undefined): [counter: AnyNode, comparison: string] | undefined {
  if (update?.type === 'UpdateExpression') return [update.argument, update.operator === '++' ? '<' : '>'];
  if (update?.type !== 'AssignmentExpression' || !['+=', '-='].includes(update.operator)) return undefined;
  const isPositive = update.right.type === 'Literal' && Number(update.right.value) > 0;
  return isPositive ? [update.left, update.operator === '+=' ? '<' : '>'] : undefined;
}

/** Whether it steps a counter towards a bound, and its body changes neither. */
function isCounted({ test, update, body }: ForStatement, changed: AnyNode[]): boolean {
  const step = readStep(update);
  if (test?.type !== 'BinaryExpression' || !step) return false;
  const { left, right, operator } = test;
  const [counter, comparison] = step;
  const names = [left, right].flatMap((side) => (side.type === 'Identifier' ? side.name : []));
  return (
    left.type === 'Identifier' &&
    counter.type === 'Identifier' &&
    left.name === counter.name &&
    operator.startsWith(comparison) &&
    !names.includes('Infinity') &&
    !changed.some((node) => node.type === 'Identifier' && names.includes(node.name) && isInside(node, body))
  );
}

/** Tells whether a yield on a line may be reached by a loop that is not plainly finite. */
export function endlessLines(
  nodes: AnyNode[],
  lineAt: (offset: number) => number,
): (line: number) => boolean {
  const changed = nodes.flatMap((node): AnyNode[] => {
    if (node.type === 'AssignmentExpression') return [node.left];
    return node.type === 'UpdateExpression' ? [node.argument] : [];
  });
  const loops = nodes.filter((node) =>
    node.type === 'ForStatement' ? !isCounted(node, changed) : node.type.endsWith('WhileStatement'),
  );
  const reachesAll = nodes.some(
    (node) => node.type === 'YieldExpression' && node.delegate && loops.some((loop) => isInside(node, loop)),
  );
  return (line) => reachesAll || loops.some(({ start, end }) => lineAt(start) <= line && line <= lineAt(end));
}
