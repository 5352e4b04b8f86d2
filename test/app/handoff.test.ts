import { expect, test } from 'vitest';
import { readHandoff, writeHandoff } from '../../src/app/handoff';
import { makeVault, note } from '../support/vault';

const PATH = '.freshlist/handoff.md';

test('it keeps the last twenty entries, each exactly as written', async () => {
  const { app } = makeVault();
  const text = (index) => `Step ${index}\n\n## 2020-01-01T00:00:00Z\n> quoted\n  indented`;
  for (let index = 1; index <= 21; index++) await writeHandoff(app, text(index));
  expect(readHandoff(app)).toEqual(
    Array.from({ length: 20 }, (_, index) => ({
      at: '2026-05-13T10:00:00.000Z',
      text: text(21 - index),
    })),
  );
});

test('a note of format 1 still opens, with what was typed into it by hand', async () => {
  const stored = note(
    '# Hand-off',
    'My own words',
    '',
    '## 2026-05-01T08:00:00.000Z',
    '',
    '> Written',
    'Typed',
  ).replaceAll('\n', '\r\n');
  const vault = makeVault({ [PATH]: stored });
  await writeHandoff(vault.app, 'New');
  expect(readHandoff(vault.app).map(({ text }) => text)).toEqual(['New', 'Written\nTyped']);
  expect(vault.read(PATH)).toBe(
    stored.replace('## ', '## 2026-05-13T10:00:00.000Z\r\n\r\n> New\r\n\r\n## '),
  );
});

test('a note that was written wholly by hand is an entry, and stays one', async () => {
  const { app } = makeVault({ [PATH]: 'By hand\n' });
  expect(readHandoff(app)).toMatchObject([{ text: 'By hand' }]);
  await writeHandoff(app, 'New');
  expect(readHandoff(app)).toMatchObject([{ text: 'New' }, { text: 'By hand' }]);
});
