import type { AnyNode } from 'acorn';

export type SourceEdit = [start: number, end: number, text: string];

function isNode(value: unknown): value is AnyNode {
  return typeof value === 'object' && value !== null && 'type' in value && 'start' in value;
}

/** Every node of an ESTree, with or without TypeScript's additions, each before its children. */
export function listNodes(root: object): AnyNode[] {
  const nodes: AnyNode[] = [];
  const stack: unknown[] = [root];
  while (stack.length > 0) {
    const top = stack.pop();
    if (!isNode(top)) continue;
    nodes.push(top);
    for (const child of Object.values(top).flat().toReversed()) stack.push(child);
  }
  return nodes;
}

/** Empty for anything but a name. */
export function nameOf(node: AnyNode | null | undefined): string {
  return node?.type === 'Identifier' ? node.name : '';
}

export function isInside(inner: AnyNode, outer: AnyNode): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

export function applyEdits(code: string, edits: readonly SourceEdit[]): string {
  let done = 0;
  const parts = edits
    .toSorted(([a, aEnd], [b, bEnd]) => a - b || aEnd - bEnd)
    .map(([start, end, text]) => {
      const kept = code.slice(done, start);
      done = end;
      return kept + text;
    });
  return parts.join('') + code.slice(done);
}

/** Tells the line, from 1, of any offset in `code`. */
export function lineFinder(code: string): (offset: number) => number {
  const lines = new Int32Array(code.length + 1).fill(1);
  for (let at = 0; at < code.length; at++) lines[at + 1] = lines[at] + Number(code[at] === '\n');
  return (offset) => lines[offset];
}

/**
 * The edits that wrap every `yield x` as `yield __at(site, x)`. A site is "path:first:last:top:bottom", the lines of
 * the yield and of the outermost generator around it. No line moves, so stack traces stay right.
 */
export function yieldMarks(
  tree: object,
  code: string,
  path: string,
  label: (site: string, node: AnyNode) => string | number = (site) => JSON.stringify(site),
): SourceEdit[] {
  const lineAt = lineFinder(code);
  const edits: SourceEdit[] = [];
  let outer = { start: 0, end: 0 };
  for (const node of listNodes(tree)) {
    if ('generator' in node && node.generator && (node.start >= outer.end || node.end <= outer.start))
      outer = node;
    if (node.type !== 'YieldExpression' || node.delegate || !node.argument) continue;
    const site = [path, ...[node.start, node.end, outer.start, outer.end].map(lineAt)].join(':');
    const { start, end } = node.argument;
    edits.push([start, start, `__at(${label(site, node)}, (`], [end, end, '))']);
  }
  return edits;
}
