import type { AnyNode, Function as FunctionNode } from 'acorn';
import { isGenerator, type NamedNode } from './entry.ts';
import { findChanges, isExit, isLocal } from './loops.ts';
import { listNodes, nameOf } from './syntax.ts';

/*
 * How often every rank is sure to yield, as far as loops such as `for (let i = 1; i < size; i++)` show it. Whatever
 * is not plain counts as nothing, so the number is never too high.
 */

const CALL = 'call';
/** What is known of a function's parameters and outermost constants. `CALL` stands for the program's argument. */
type Known = Map<string, number | typeof CALL>;

/** How many calls are followed. */
const MOST_FOLLOWED = 64;
const OPERATORS: Record<string, ((a: number, b: number) => number) | undefined> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
};
const COMPARISONS: Record<string, ((a: number, b: number) => boolean) | undefined> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '==': (a, b) => a === b,
  '===': (a, b) => a === b,
};

/** The parts of a statement or an expression that always run when it does. */
function sureParts(node: AnyNode): AnyNode[] {
  switch (node.type) {
    case 'ExpressionStatement':
      return [node.expression];
    case 'VariableDeclaration':
      return node.declarations.flatMap(({ init }) => init ?? []);
    case 'AssignmentExpression':
      return node.operator === '=' ? [node.right] : [];
    case 'CallExpression':
      return node.arguments;
    default:
      return [];
  }
}

/** The yields of one pass through a statement, outside its loops. */
function sureYields(node: AnyNode | null | undefined): number {
  if (!node) return 0;
  if (node.type === 'YieldExpression') return Number(!node.delegate);
  if (node.type === 'IfStatement') return Math.min(sureYields(node.consequent), sureYields(node.alternate));
  const parts = node.type === 'BlockStatement' ? node.body : sureParts(node);
  return parts.reduce((sum, part) => sum + sureYields(part), 0);
}

class Counter {
  private followed = 0;
  private readonly size: number;
  private readonly helpers: Map<string, AnyNode>;
  private readonly changes: ReturnType<typeof findChanges>;

  constructor(size: number, helpers: Counter['helpers'], changes: Counter['changes']) {
    this.size = size;
    this.helpers = helpers;
    this.changes = changes;
  }

  inFunction(node: AnyNode | undefined, args: (number | typeof CALL)[]): number {
    if (!node || !('params' in node) || node.async || this.followed++ > MOST_FOLLOWED) return 0;
    const { params, body } = node as FunctionNode;
    const known: Known = new Map();
    params.forEach((param, place) => this.bind(param, args[place] ?? NaN, known));
    if (body.type !== 'BlockStatement') return this.inCall(body, known);
    // A function's own functions hide its parameters.
    for (const statement of body.body)
      if (statement.type === 'FunctionDeclaration') known.delete(statement.id.name);
    let count = 0;
    for (const statement of isGenerator(node) ? body.body : []) {
      if (statement.type === 'IfStatement' && !statement.alternate && this.isFalse(statement.test, known))
        continue;
      if (listNodes(statement).some(({ type }) => type === 'ReturnStatement')) break;
      count += this.inStatement(statement, known);
    }
    return count;
  }

  private inStatement(statement: AnyNode, known: Known): number {
    if (statement.type === 'ForStatement')
      return listNodes(statement.body).some((node) => isExit(node) || node.type === 'ContinueStatement')
        ? 0
        : this.laps(statement, known) * sureYields(statement.body);
    if (statement.type === 'VariableDeclaration')
      for (const { id, init } of statement.declarations) this.bind(id, this.value(init, known), known);
    const delegated = sureParts(statement).map((part) =>
      part.type === 'YieldExpression' && part.delegate ? this.inCall(part.argument, known) : 0,
    );
    return delegated.reduce((a, b) => a + b, sureYields(statement));
  }

  private inCall(node: AnyNode | null | undefined, known: Known): number {
    if (node?.type !== 'CallExpression' || node.arguments.some(({ type }) => type === 'SpreadElement'))
      return 0;
    const args = node.arguments.map((given) => this.value(given, known));
    return this.inFunction(this.helpers.get(nameOf(node.callee)), args);
  }

  private laps({ init, test, update }: AnyNode & { type: 'ForStatement' }, known: Known): number {
    if (init?.type !== 'VariableDeclaration' || !isLocal(init) || init.declarations.length > 1) return 0;
    const [{ id, init: first }] = init.declarations;
    const counter = nameOf(id);
    const countsUp =
      update?.type === 'UpdateExpression' && update.operator === '++' && nameOf(update.argument) === counter;
    if (!countsUp || known.has(counter) || !this.isFixed(counter)) return 0;
    if (test?.type !== 'BinaryExpression' || nameOf(test.left) !== counter) return 0;
    const laps = Number(this.value(test.right, known)) - Number(this.value(first, known));
    return ['<', '<='].includes(test.operator) && laps > 0 ? Math.floor(laps) : 0;
  }

  private isFalse(test: AnyNode, known: Known): boolean {
    if (test.type !== 'BinaryExpression') return false;
    const [a, b] = [test.left, test.right].map((side) => Number(this.value(side, known)));
    return !Number.isNaN(a + b) && COMPARISONS[test.operator]?.(a, b) === false;
  }

  /** NaN if it is not known. */
  private value(node: AnyNode | null | undefined, known: Known): number | typeof CALL {
    switch (node?.type) {
      case 'Literal':
        return typeof node.value === 'number' ? node.value : NaN;
      case 'Identifier':
        return known.get(node.name) ?? NaN;
      case 'MemberExpression':
        return node.computed ? NaN : this.field(this.value(node.object, known), nameOf(node.property));
      case 'BinaryExpression': {
        const [a, b] = [node.left, node.right].map((side) => Number(this.value(side, known)));
        return OPERATORS[node.operator]?.(a, b) ?? NaN;
      }
      default:
        return NaN;
    }
  }

  private field(owner: number | typeof CALL, name: string): number {
    return owner === CALL && name === 'size' && this.isFixed(name) ? this.size : NaN;
  }

  private bind(pattern: AnyNode, value: number | typeof CALL, known: Known): void {
    if (pattern.type === 'Identifier' && this.isFixed(pattern.name)) known.set(pattern.name, value);
    for (const part of pattern.type === 'ObjectPattern' ? pattern.properties : [])
      if (part.type === 'Property' && !part.computed)
        this.bind(part.value, this.field(value, nameOf(part.key)), known);
  }

  /** Only a for loop that declares the name steps it. */
  private isFixed(name: string): boolean {
    return (this.changes.get(name) ?? []).every(Boolean);
  }
}

/** The result takes the number of ranks. */
export function leastYields(
  nodes: AnyNode[],
  helpers: Map<string, AnyNode>,
  [name, entry]: NamedNode,
): (size: number) => number {
  return (size) => {
    const changes = findChanges(nodes);
    return changes.has(name) ? 0 : new Counter(size, helpers, changes).inFunction(entry, [CALL]);
  };
}
