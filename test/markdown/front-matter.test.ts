import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFrontMatter } from '../../src/markdown/text/front-matter';
import { setFrontMatter } from '../../src/markdown/text/set-front-matter';
import { applySplices } from '../../src/markdown/text/splice';
import { findKey, parseMapping } from '../../src/markdown/text/yaml';

const set = (text, changes) => applySplices(text, setFrontMatter(text, changes));
const framed = (yaml) => `---\n${yaml}---\nBody`;
const LINE_BREAKS = ['\n', '\r\n', '\r'];
const ADD_Y = { a: { add: ['y'] } };
const REMOVE_X = { a: { remove: (entry) => entry === 'x' } };
const X_TO_Y = { a: { ...ADD_Y.a, ...REMOVE_X.a } };

test.each([
  ['a:   old  # why\nb: 1\n', { a: 'new' }, 'a:   new  # why\nb: 1\n'],
  ['"a": \'same\'\n', { a: 'same', b: undefined }, '"a": \'same\'\n'],
  ['a:\nb: # why\n', { a: 1, b: true }, 'a: 1\nb: true # why\n'],
  ['a: 1\n# end\n', { due: '2026-05-13', n: '1' }, 'a: 1\n# end\ndue: 2026-05-13\nn: "1"\n'],
  ['  a: 1\n', { b: '[[Health]]' }, '  a: 1\n  b: "[[Health]]"\n'],
  ['', { a: 'x: y\n---' }, 'a: "x: y\\n---"\n'],
  ['a: >- # why\n  x\n  y\n\nb: 1\n', { a: 'z' }, 'a: z # why\n\nb: 1\n'],
  ['a: x\n  y\nb:\n  a: 1\n', { a: 'z' }, 'a: z\nb:\n  a: 1\n'],
  ['a:\n  x: 1\n  # b\nb: 1\nc:\n', { a: undefined, c: undefined, d: 1 }, '  # b\nb: 1\nd: 1\n'],
  ['a:\n  - x\n', { b: 1, a: { add: ['y'] } }, 'a:\n  - x\n  - y\nb: 1\n'],
  [
    "a:\n- 'k' # 1\n- p: 1\n  q: 2\n# 2\nb: 1\n",
    ADD_Y,
    "a:\n- 'k' # 1\n- p: 1\n  q: 2\n- y\n# 2\nb: 1\n",
  ],
  [
    'a: # 1\n  # 2\n  - x\n\n  # 3\n  - 007 # 4\n  -\n    x\n  - [x]\n',
    REMOVE_X,
    'a: # 1\n  # 2\n\n  # 3\n  - 007 # 4\n  - [x]\n',
  ],
  ['a: # 1\n# 2\n- x\n\nb: 1\n', REMOVE_X, 'a: [] # 1\n# 2\n\nb: 1\n'],
  ['a:\n    - x\n', X_TO_Y, 'a:\n    - y\n'],
  ['a: [x] # why\n', { a: { add: ['y, z'] } }, 'a: [x, "y, z"] # why\n'],
  ['a: [ "k", 007, {p: 1}, q: 2 ]\n', ADD_Y, 'a: [ "k", 007, {p: 1}, q: 2, y ]\n'],
  ['a: [ x, "k", x,007, x, x ]\n', REMOVE_X, 'a: [ "k", 007 ]\n'],
  ['a: [x]\n', X_TO_Y, 'a: [y]\n'],
  ['a: []\n', ADD_Y, 'a: [y]\n'],
  ['a: [\n  k # 1\n  ]\n', ADD_Y, 'a: [\n  k, # 1\n  y\n  ]\n'],
  ['a: [\n  x,\n  k, # 1\n  ]\n', X_TO_Y, 'a: [\n  k, # 1\n  y,\n  ]\n'],
  ['a: [\n  k, # 1, 2\n  x\n  ]\n', REMOVE_X, 'a: [\n  k # 1, 2\n  ]\n'],
  ['a: [k,\n  x]\n', REMOVE_X, 'a: [k\n  ]\n'],
  ["a: 'k' # why\n", ADD_Y, "a: ['k', y] # why\n"],
  ['a: 007\n', ADD_Y, 'a: [007, y]\n'],
  ['a: x # why\n', REMOVE_X, 'a: [] # why\n'],
  ['a: "x, #k" # why\n', X_TO_Y, 'a: "#k, y" # why\n'],
  ['a: k x\n', X_TO_Y, 'a: k y\n'],
  ['a: # why\n', ADD_Y, 'a: [y] # why\n'],
  ['a: k\n', REMOVE_X, 'a: k\n'],
  ['b: 1\n', REMOVE_X, 'b: 1\n'],
])('%j with %j', (before, changes, after) => {
  for (const lineBreak of LINE_BREAKS) {
    const saved = (yaml) => framed(yaml).replaceAll('\n', lineBreak);
    expect(set(saved(before), changes)).toBe(saved(after));
  }
});

test('front matter is added only when there is something to put in it', () => {
  expect(set('Body\r\n', { a: { add: ['x'] } })).toBe('---\r\na: [x]\r\n---\r\nBody\r\n');
  expect(setFrontMatter('Body', { a: undefined })).toEqual([]);
});

test.each([
  ['a: [\n', /does not parse/],
  ['a: 1\na: 2\n', /does not parse/],
  ['- a\n', /does not parse/],
  ['a: &x 1\nb: *x\n', /by hand/],
])('%j is refused', (yaml, cause) => {
  expect(() => setFrontMatter(framed(yaml), { a: 3 })).toThrow(cause);
});

test('any text reads back as it was set, beside untouched keys', () => {
  const unit = fc.constantFrom(...'a1 \t\n\r:#-[]{},"\'\\|>&*!%@`~.é😀\0', '---', 'null');
  const text = fc.string({ unit });
  const old = fc.constantFrom('', 'a: x # c\n', 'a:\n  - x\n', 'a: |\n  x\n', 'a:\n');
  fc.assert(
    fc.property(old, text, (yaml, a) => {
      const after = set(framed(`${yaml}z: 1\n`), { a });
      expect(parseMapping(findFrontMatter(after).yaml)).toEqual({ a, z: 1 });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('any entry reads back as it was added, in any style of list, and its removal restores the text', () => {
  const unit = fc.constantFrom(...'b1 \t\n:#-[]{},"\'\\|>&*!%@`~.é', '---', 'null');
  const old = fc.constantFrom('a: [x] # c\n', 'a:\n  - x # c\n', 'a: [\n  x # c\n  ]\n');
  fc.assert(
    fc.property(old, fc.array(fc.string({ unit })), (yaml, add) => {
      const after = set(framed(yaml), { a: { add } });
      expect(parseMapping(findFrontMatter(after).yaml)).toEqual({ a: ['x', ...add] });
      expect(set(after, { a: { remove: (entry) => entry !== 'x' } })).toBe(framed(yaml));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['a: {x: 1}\n', /not a list/],
  ['b: &b [x]\na: *b\n', /by hand/],
  ['a: &a [x]\nb: *a\n', /by hand/],
])('%j takes no entry', (yaml, cause) => {
  expect(() => setFrontMatter(framed(yaml), ADD_Y)).toThrow(cause);
});

test('for a reader of YAML 1.1, what it would take for a date or a boolean is quoted', () => {
  const changes = { a: '2026-05-13', b: { add: ['no', 'home', '1_000'] } };
  expect(applySplices('', setFrontMatter('', changes, { isYaml11: true }))).toBe(
    '---\na: "2026-05-13"\nb: ["no", home, "1_000"]\n---\n',
  );
});

test.each(LINE_BREAKS)('values and keys are the same with %j', (lineBreak) => {
  const saved = (yaml) => yaml.replaceAll('\n', lineBreak);
  const yaml = 'a: |\n  x\n\n  y\nb: >\n  x\n  y\nc: "x\n\n  y"\nd: x\n  y # c\n';
  expect(parseMapping(saved(yaml))).toEqual({ a: 'x\n\ny\n', b: 'x y\n', c: 'x\ny', d: 'x y' });
  const template = saved('t: {{date}} b\nu: [${B}]\nkey:\n  p: 1\n\n  q: 2\nz: 1\n');
  const { start, end } = findKey(template, 'key');
  expect(template.slice(start, end)).toBe(saved('key:\n  p: 1\n\n  q: 2\n'));
});
