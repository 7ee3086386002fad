import { parseAst, type Plugin } from 'vite';

/**
 * V8 treats a name as a constant only if it is a `const` that is not exported. It looks up any other function or
 * class at each use, which costs a large run about 3%. This rewrites a bundled module that is in no cycle of imports.
 */
function makeConstant(code: string): string {
  const constants = new Set<string>();
  const functions: string[] = [];
  const rest: string[] = [];
  let done = 0;
  for (const node of parseAst(code).body) {
    const comments = code.slice(done, node.start);
    const text = code.slice(node.start, (done = node.end));
    if (node.type === 'FunctionDeclaration' && node.id) {
      constants.add(node.id.name);
      functions.push(`${comments}const ${node.id.name} = ${text};`);
    } else if (node.type === 'VariableDeclaration') {
      const [{ id, init }] = node.declarations;
      const isConstant = node.kind === 'const' || init?.type === 'ClassExpression';
      if (isConstant && id.type === 'Identifier') constants.add(id.name);
      rest.push(comments + (isConstant ? text.replace(/^var/, 'const') : text));
    } else if (node.type === 'ExportNamedDeclaration' && !node.source && !node.declaration)
      for (const { local, exported } of node.specifiers) {
        const [own, as] = [local, exported].map(({ start, end }) => code.slice(start, end));
        rest.push(
          constants.has(own)
            ? `\nconst exported$${as} = ${own}; export { exported$${as} as ${as} };`
            : `\nexport { ${own} as ${as} };`,
        );
      }
    else rest.push(comments + text);
  }
  return `${[...functions, ...rest].join('')}\n`;
}

export function constantBindings(chunkName: string): Plugin {
  return {
    name: 'constant-bindings',
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle))
        if (file.type === 'chunk' && file.name === chunkName) file.code = makeConstant(file.code);
    },
  };
}
