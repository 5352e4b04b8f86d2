import { readFileSync, readdirSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { root } from '../scripts/lib/project.mjs';
import { SOURCES } from '../src/sources';

/** The text of each file in src/, by its path from there. */
const files = new Map(
  readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.ts'))
    .map((path) => [path.replaceAll(sep, '/'), readFileSync(join(root, 'src', path), 'utf8')]),
);

/** Type-only and dynamic imports count too. */
const importsOf = (path) =>
  ts
    .preProcessFile(files.get(path))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => posix.join(posix.dirname(path), fileName))
    .flatMap(
      (name) => [`${name}.ts`, posix.join(name, 'index.ts')].find((each) => files.has(each)) ?? [],
    );

test('no file imports itself, however indirectly', () => {
  const circles = [];
  const visited = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(' → '));
    if (visited.has(path)) return;
    visited.add(path);
    for (const next of importsOf(path)) visit(next, [...trail, path]);
  };
  for (const path of files.keys()) visit(path, []);
  expect(importsOf('app/connections.ts')).toContain('sources/index.ts');
  expect(circles).toEqual([]);
});

test.each(SOURCES)(
  'only its folder and the table name $title',
  ({ name, title, settings, token }) => {
    const variables = [...settings.map(({ variable }) => variable), ...(token?.variables ?? [])];
    // In lower case a name may be an ordinary word, so there it counts only where it is used as code.
    const asCode = `['"\`/.-]${name}\\b|\\b${name}(?:[A-Z:?]|\\.\\w)`;
    const naming = new RegExp([title, name.toUpperCase(), asCode, ...variables].join('|'));
    const mentions = [...files]
      .filter(([path]) => !path.startsWith(`sources/${name}/`))
      .flatMap(([path, text]) =>
        text.split('\n').flatMap((line) => (naming.test(line) ? `${path}: ${line.trim()}` : [])),
      );
    expect(mentions).toEqual([`sources/index.ts: import { row as ${name} } from './${name}/row';`]);
  },
);

test("the extension host's bundle has the rows, and neither zod nor a source's reading code", () => {
  const marks = (file) => {
    const bundle = readFileSync(join(root, 'dist', file), 'utf8');
    return ['THINGSDB', 'ZodError', 'TMTask', 'if-none-match'].filter((mark) =>
      bundle.includes(mark),
    );
  };
  expect(marks('main.cjs')).toHaveLength(4);
  expect(marks('extension.js')).toEqual(['THINGSDB']);
});
