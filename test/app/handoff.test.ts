import { expect, test } from 'vitest';
import { readHandoff } from '../../src/changes/own-files';
import { writeHandoff } from '../support/actions';
import { undo } from '../../src/changes/undo';
import { makeVault, note } from '../support/vault';

const PATH = '.freshlist/handoff.md';

test('it keeps every entry exactly as written, and shows the newest twenty', async () => {
  const { app, read } = makeVault();
  const text = (index) => `Step ${index}\n\n## 2020-01-01T00:00:00Z\n> quoted\n  indented`;
  for (let index = 1; index <= 22; index++) await writeHandoff(app, text(index));
  expect(read(PATH).match(/^> Step \d+$/gm)).toHaveLength(22);
  expect(readHandoff(app.vaults[0]).more).toBe(2);
  expect(readHandoff(app.vaults[0]).entries).toEqual(
    Array.from({ length: 20 }, (_, index) => ({
      at: '2026-05-13T10:00:00.000Z',
      text: text(22 - index),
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
  expect(readHandoff(vault.app.vaults[0]).entries.map(({ text }) => text)).toEqual([
    'New',
    'Written\nTyped',
  ]);
  expect(vault.read(PATH)).toBe(
    stored.replace('## ', '## 2026-05-13T10:00:00.000Z\r\n\r\n> New\r\n\r\n## '),
  );
});

test('a note that was written wholly by hand is an entry, and stays one', async () => {
  const { app } = makeVault({ [PATH]: 'By hand\n' });
  expect(readHandoff(app.vaults[0]).entries).toMatchObject([{ text: 'By hand' }]);
  await writeHandoff(app, 'New');
  expect(readHandoff(app.vaults[0]).entries).toMatchObject([{ text: 'New' }, { text: 'By hand' }]);
});

test('a full note of an earlier release loses no entry, and undo gives its bytes back', async () => {
  const entries = Array.from({ length: 20 }, (_, index) => `## 2026-05-01\n\n> Old ${index}`);
  const comment = '<!-- Freshlist keeps the last 20 entries here, newest first. Format 1. -->';
  const stored = ['# Hand-off', comment, ...entries].join('\n\n');
  const { app, read } = makeVault({ [PATH]: stored });
  const { receipt } = await writeHandoff(app, 'New');
  expect(read(PATH)).toContain(`> New\n\n${entries.join('\n\n')}`);
  expect(read(PATH)).not.toContain('last 20');
  await undo(app, receipt);
  expect(read(PATH)).toBe(stored);
});
