import { readFileSync, readdirSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { root } from '../../scripts/lib/project.mjs';

/** The text of each file in src/, by its path from there. */
export const readSource = () =>
  new Map(
    readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })
      .filter((path) => /\.tsx?$/.test(path))
      .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(root, 'src', path), 'utf8')]),
  );

/** Lists each import between two of these files as `[from, to]`. Type-only and dynamic imports count. */
export const listImports = (files) =>
  [...files].flatMap(([path, text]) =>
    ts
      .preProcessFile(text)
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => posix.join(posix.dirname(path), fileName))
      .map((name) =>
        [`${name}.ts`, `${name}.tsx`, posix.join(name, 'index.ts')].find((each) => files.has(each)),
      )
      .flatMap((imported) => (imported ? [[path, imported]] : [])),
  );

/**
 * Turns imports between files into imports between the folders at which their paths part. A folder
 * stands for all that is in it, and `x/.` for the files that are directly in `x`.
 */
export const betweenFolders = (imports) =>
  imports.flatMap((files) => {
    const [from, to] = files.map((file) => [...file.split('/').slice(0, -1), '.']);
    const depth = from.findIndex((name, index) => name !== to[index]);
    return depth < 0 ? [] : [[from, to].map((names) => names.slice(0, depth + 1).join('/'))];
  });

export function findCircles(imports) {
  const circles = [];
  const visited = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) circles.push([...trail.slice(trail.indexOf(node)), node].join(' → '));
    if (visited.has(node)) return;
    visited.add(node);
    for (const [from, to] of imports) if (from === node) visit(to, [...trail, node]);
  };
  for (const [node] of imports) visit(node, []);
  return [...new Set(circles)];
}
