// Holds the source to what docs/architecture.md says of it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root } from '../scripts/lib/project.mjs';
import { TASK_SOURCES } from '../src/sources';
import { betweenFolders, findCircles, listImports, readSource } from './support/imports';

const files = readSource();
const imports = listImports(files);
const page = readFileSync(join(root, 'docs', 'architecture.md'), 'utf8');

const findLines = (pattern, isSearched) =>
  [...files]
    .filter(([path]) => isSearched(path))
    .flatMap(([path, text]) =>
      text.split('\n').flatMap((line) => (pattern.test(line) ? `${path}: ${line.trim()}` : [])),
    );

test('no file imports itself, however indirectly', () => {
  expect(imports).toContainEqual(['app/connections.ts', 'sources/index.ts']);
  expect(findCircles(imports)).toEqual([]);
});

test('no folders import each other in a circle, at any depth', () => {
  expect(betweenFolders(imports)).toContainEqual(['vault/edits', 'vault/notes']);
  expect(findCircles(betweenFolders(imports))).toEqual([]);
});

test('a circle of folders is found though no file is in one', () => {
  const tangled = [
    ['a/one/x.ts', 'a/two/deep/x.ts'],
    ['a/two/y.ts', 'a/y.ts'],
    ['a/z.ts', 'a/one/z.ts'],
  ];
  expect(findCircles(tangled)).toEqual([]);
  expect(findCircles(betweenFolders(tangled))).toEqual(['a/one → a/two → a/. → a/one']);
});

test("a folder imports only those above it in the page's tables", () => {
  const order = [...page.matchAll(/^\| `([\w/]+)\/` /gm)].map(([, folder]) => folder);
  const between = betweenFolders(imports).filter((pair) =>
    pair.every((folder) => /^(?:(?:vault|fleet|agents)\/)?\w+$/.test(folder)),
  );
  expect(order).toEqual(expect.arrayContaining(between.flat()));
  expect(between.filter(([from, to]) => order.indexOf(from) < order.indexOf(to))).toEqual([]);
});

test('every path and name on the page is in the source', () => {
  const quoted = [...page.matchAll(/`([^`\n]+)`/g)].map(([, text]) => text);
  const paths = quoted.filter((text) => /^[a-z][\w/.-]*(?:\/|\.tsx?|\.mjs)$/.test(text));
  const isThere = (path) =>
    path.includes('NAME') || ['src', ''].some((top) => existsSync(join(root, top, path)));
  expect(paths.length).toBeGreaterThan(30);
  expect(paths.filter((path) => !isThere(path))).toEqual([]);

  const words = new Set([...files.values()].join('\n').match(/\w+/g));
  const names = quoted.filter((text) => /^\w+$/.test(text));
  expect(names.filter((name) => !words.has(name))).toEqual([]);
});

test.each(TASK_SOURCES)(
  'only its folder and the table name $title',
  ({ name, title, settings, token }) => {
    const variables = [
      ...settings.map(({ variable }) => variable),
      ...(token?.variablesFor({}) ?? []),
    ];
    expect(variables.length).toBeGreaterThan(token ? settings.length : 0);
    // In lower case a name may be an ordinary word, so there it counts only where it is used as code.
    const asCode = `['"\`/.-]${name}\\b|\\b${name}(?:[A-Z:?]|\\.\\w)`;
    const naming = new RegExp([title, name.toUpperCase(), asCode, ...variables].join('|'));
    expect(findLines(naming, (path) => !path.startsWith(`sources/${name}/`))).toEqual([
      `sources/index.ts: import { row as ${name} } from './${name}/row';`,
    ]);
  },
);

test('only the table imports from the folder of the calendar, and only its row', () => {
  const isInside = (path) => path.startsWith('sources/calendar/');
  expect(imports.filter(([from, to]) => isInside(to) && !isInside(from))).toEqual([
    ['sources/index.ts', 'sources/calendar/row.ts'],
  ]);
});

test('core/ does not know the vault by name either', () => {
  const asValue = /(?:[=:(,]|case|return) ?'vault'/;
  expect(findLines(asValue, (path) => path.startsWith('vault/'))).not.toEqual([]);
  expect(findLines(asValue, (path) => path.startsWith('core/'))).toEqual([]);
});
