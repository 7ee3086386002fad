import type { AnyNode, ForStatement } from 'acorn';
import { isInside, listNodes, nameOf } from './syntax.ts';

/* What a program's text tells about whether its loops end. */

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

/** What a condition may be made of, if it is to depend on nothing but its names. */
const PLAIN_PART = /^(Identifier|(Binary|Logical|Unary)Expression)$/;
/** These may look inside a list or an object. So may a comparison with a text. */
const PRYING_OPERATOR = /^(in|instanceof|delete|[=!]=)$/;
const FIXED_FIELD = /^(count|bytes|blockCount)$/;
/** With these, a value can change where the text does not show it. */
const REFLECTION = /^(eval|Function|globalThis|Object|Reflect|Proxy|Symbol|valueOf|toString)$/;

function isPlainPart(node: AnyNode): boolean {
  if (node.type === 'Literal') return typeof node.value !== 'string';
  if (node.type === 'MemberExpression') return !node.computed && FIXED_FIELD.test(nameOf(node.property));
  return PLAIN_PART.test(node.type) && !('operator' in node && PRYING_OPERATOR.test(node.operator));
}

function namesIn(node: AnyNode): string[] {
  return listNodes(node).flatMap((part) => (part.type === 'Identifier' ? part.name : []));
}

/** The parts of a node whose names, of variables or of fields, may get another value. */
function targets(node: AnyNode): AnyNode[] {
  switch (node.type) {
    case 'AssignmentExpression':
      return [node.left];
    case 'UpdateExpression':
      return [node.argument];
    case 'ForInStatement':
    case 'ForOfStatement':
      return isLocal(node.left) ? [] : [node.left];
    case 'VariableDeclaration':
      return isLocal(node) ? [] : node.declarations.map(({ id }) => id);
    case 'ObjectExpression':
      return node.properties.flatMap((property) => ('key' in property ? property.key : []));
    case 'MethodDefinition':
    case 'PropertyDefinition':
      return [node.key];
    default:
      return [];
  }
}

export function isLocal(node: AnyNode): boolean {
  return node.type === 'VariableDeclaration' && node.kind !== 'var';
}

/** For each name, the for loops whose own counter it is when it changes. Undefined stands for any other change. */
export function findChanges(nodes: AnyNode[]): Map<string, (AnyNode | undefined)[]> {
  const steppers = new Map<AnyNode, ForStatement>();
  for (const node of nodes)
    if (node.type === 'ForStatement' && node.update && node.init && isLocal(node.init))
      steppers.set(node.update, node);
  const changes = new Map<string, (AnyNode | undefined)[]>();
  for (const node of nodes) {
    const loop = steppers.get(node);
    const counters = loop?.init?.type === 'VariableDeclaration' ? loop.init.declarations : [];
    for (const name of targets(node).flatMap(namesIn)) {
      const isOwn = counters.some(({ id }) => id.type === 'Identifier' && id.name === name);
      if (!changes.has(name)) changes.set(name, []);
      changes.get(name)?.push(isOwn ? loop : undefined);
    }
  }
  return changes;
}

/** Whether a statement may leave a loop around it. */
export function isExit(node: AnyNode): boolean {
  return node.type === 'ContinueStatement'
    ? Boolean(node.label)
    : /^(Break|Return|Throw)Statement$/.test(node.type);
}

/** Whether it may pass on operations that the program has drawn from a generator, which it can then abandon. */
function passesOn(node: AnyNode, helpers: Map<string, AnyNode>): boolean {
  if (node.type !== 'YieldExpression' || !node.delegate) return false;
  return node.argument?.type !== 'CallExpression' || !helpers.has(nameOf(node.argument.callee));
}

/** The bodies of the loops that can never end once they have begun: nothing leaves them, or changes their condition. */
export function inescapableBodies(nodes: AnyNode[], helpers: Map<string, AnyNode>): AnyNode[] {
  const hasHiddenExits = nodes.some(
    (node) => node.type === 'TryStatement' || passesOn(node, helpers) || REFLECTION.test(nameOf(node)),
  );
  if (hasHiddenExits) return [];
  const changes = findChanges(nodes);
  const exits = nodes.filter(isExit);
  return nodes.flatMap((loop) => {
    if (loop.type !== 'WhileStatement' && loop.type !== 'ForStatement') return [];
    const { test, body } = loop;
    const isFixed = (name: string): boolean =>
      (changes.get(name) ?? []).every((other) => other && !isInside(loop, other));
    const holds = !test || (listNodes(test).every(isPlainPart) && namesIn(test).every(isFixed));
    return holds && !exits.some((exit) => isInside(exit, body)) ? [body] : [];
  });
}
