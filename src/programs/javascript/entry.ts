import type { AnyNode, Pattern, Program } from 'acorn';
import { group } from 'd3-array';
import { API_HELP } from './help.ts';
import { isInside, nameOf } from './syntax.ts';

export const DEFAULT_EXPORT = '__default';
export const CALL_FIELDS = API_HELP.filter(({ scope }) => scope === 'call').map(({ name }) => name);
const NUMBER_FIELDS = ['rank', 'size', 'root'];

export type NamedNode = [name: string, value: AnyNode];

/** The names and functions that a statement declares. */
export function declaredFunctions(statement: AnyNode): NamedNode[] {
  if (statement.type === 'ExportNamedDeclaration')
    return statement.declaration ? declaredFunctions(statement.declaration) : [];
  if (statement.type === 'FunctionDeclaration') return statement.id ? [[statement.id.name, statement]] : [];
  if (statement.type !== 'VariableDeclaration') return [];
  return statement.declarations.flatMap(({ id, init }): NamedNode[] =>
    id.type === 'Identifier' && init?.type === 'FunctionExpression' ? [[id.name, init]] : [],
  );
}

export function isGenerator(node: AnyNode): boolean {
  return 'generator' in node && node.generator;
}

export function topGenerators(tree: Program): NamedNode[] {
  return tree.body.flatMap(declaredFunctions).filter(([, value]) => isGenerator(value));
}

/** The outermost generators whose names are only declared and called, and so mean the same everywhere. */
export function findHelpers(tree: Program, nodes: AnyNode[]): Map<string, AnyNode> {
  const callees = new Set<AnyNode>(
    nodes.flatMap((node) => (node.type === 'CallExpression' ? node.callee : [])),
  );
  const uses = group(
    nodes.filter((node) => !callees.has(node)),
    nameOf,
  );
  return new Map(topGenerators(tree).filter(([name]) => uses.get(name)?.length === 1));
}

function parametersIn(node: AnyNode): Pattern[] {
  return 'params' in node ? node.params : [];
}

/** Whether a function takes as several arguments what a program is given as one, like `main(rank, size)`. */
export function lacksBraces(node: AnyNode): boolean {
  const [first, ...rest] = parametersIn(node).map((param) => (param.type === 'Identifier' ? param.name : ''));
  return NUMBER_FIELDS.includes(first) || rest.some((name) => CALL_FIELDS.includes(name));
}

function takesCall(node: AnyNode): boolean {
  const required = parametersIn(node).filter(({ type }) => type !== 'AssignmentPattern');
  return parametersIn(node).length > 0 && required.length <= 2 && !lacksBraces(node);
}

/**
 * The default export, else `main`, else the last generator that no other code calls, if possible one that can take the
 * program's argument. `others` are the remaining generators that no other code names.
 */
export function findEntry(
  tree: Program,
  nodes: AnyNode[],
): { entry: NamedNode | undefined; others: string[] } {
  const callees = nodes.flatMap((node) =>
    node.type === 'CallExpression' ? [node.callee, ...node.arguments] : [],
  );
  const functions = tree.body.flatMap(declaredFunctions);
  const generators = topGenerators(tree);
  const absentFrom = (uses: AnyNode[]): NamedNode[] =>
    generators.filter(([name, value]) =>
      uses.every((use) => use.type !== 'Identifier' || use.name !== name || isInside(use, value)),
    );
  const uncalled = absentFrom(callees);
  const declared = new Set<AnyNode>(
    nodes.flatMap((node) => (node.type === 'VariableDeclarator' ? node.id : [])),
  );
  const unused = absentFrom(nodes.filter((node) => !declared.has(node)));
  const named = (wanted: string): NamedNode | undefined => functions.find(([name]) => name === wanted);

  const exported = tree.body.find((statement) => statement.type === 'ExportDefaultDeclaration')?.declaration;
  const entry: NamedNode | undefined = exported
    ? ((exported.type === 'Identifier' ? named(exported.name) : undefined) ?? [
        (exported.type === 'FunctionDeclaration' && exported.id?.name) || DEFAULT_EXPORT,
        exported as AnyNode,
      ])
    : (named('main') ??
      uncalled.findLast(([, value]) => takesCall(value)) ??
      uncalled.at(-1) ??
      generators.at(-1));
  return { entry, others: unused.map(([name]) => name).filter((name) => name !== entry?.[0]) };
}
