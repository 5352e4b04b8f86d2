import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { undo } from '../../src/changes/undo';
import { act } from '../support/actions';
import { makeVault, note } from '../support/vault';

const SPACED = note('# Plan', '', '## Now', '', '- [ ] Call', '', '## Later', '', '- [ ] Paint');
const TIGHT = note('## Now', '- [ ] Above', '- [ ] Call', '- [ ] Below', '## Later', '- [ ] Paint');
const NESTED = note('- [ ] Above', '  - [ ] Call', '- [ ] Below');
const FRONT = note('---', 'tags: [a]', 'status: x', 'area: y', 'owner: z', '---');

async function moveAndEdit(text, edit) {
  const vault = makeVault({ 'A.md': text, 'B.md': '- [ ] Other\n' });
  const { receipt } = await act(vault, 'move', 'Call', { target: 'B.md' });
  vault.write({ 'A.md': edit(vault.read('A.md')) });
  return { vault, receipt, undoMove: () => undo(vault.app, receipt) };
}

describe('the undo of a move', () => {
  test.each([
    ['front matter', SPACED, (text) => FRONT + text],
    ['front matter, and no other line', note('- [ ] Call'), (text) => FRONT + text],
    ['a section after its own', SPACED, (text) => text.replace('## Later', '## Soon\n\n## Later')],
    ['a renamed heading', SPACED, (text) => FRONT + text.replace('## Now', '## Today')],
    ['both neighbours ticked', TIGHT, (text) => FRONT + text.replace(/\[ \](?= [AB])/g, '[x]')],
    ['a sub-task of the task above', TIGHT, (text) => text.replace('Above', 'Above\n  - [ ] Part')],
    [
      'both neighbours ticked, and a sub-task of the one above',
      TIGHT,
      (text) => text.replace(/\[ \](?= [AB])/g, '[x]').replace('Above', 'Above\n  - [ ] Part'),
    ],
    ['a spaced sub-task above', TIGHT, (text) => text.replace('Above', 'Above\n\n  - [ ] Part')],
    ['a task after its parent', NESTED, (text) => text.replace('- [ ] Below', '- [ ] New\n$&')],
    [
      'the task above moved to another section',
      TIGHT,
      (text) => `${text.replace('- [ ] Above\n', '')}- [ ] Above\n`,
    ],
  ])('finds its place in a note with %s', async (_, text, edit) => {
    const { vault, undoMove } = await moveAndEdit(text, edit);
    await undoMove();
    expect([vault.read('A.md'), vault.read('B.md')]).toEqual([edit(text), '- [ ] Other\n']);
  });

  test.each([
    ['code', (text) => `\`\`\`\n${text}\`\`\`\n`],
    ['a comment', (text) => `%%\n${text}%%\n`],
    ['front matter', (text) => `---\n${text}---\n`],
  ])('is refused if its place has become %s', async (_, edit) => {
    const { vault, undoMove } = await moveAndEdit(TIGHT, edit);
    const edited = vault.read('A.md');
    await expect(undoMove()).rejects.toThrow('would not be read as one');
    expect([vault.read('A.md'), vault.read('B.md')]).toEqual([edited, '- [ ] Other\n- [ ] Call\n']);
  });

  test('does not split a table that has taken the place of its neighbours', async () => {
    const table = note('## Now', '| Day |', '| --- |', '| Mon |');
    const { vault, undoMove } = await moveAndEdit(TIGHT, () => table);
    await undoMove();
    expect(vault.read('A.md')).toBe(`${table}- [ ] Call\n`);
  });

  test('is refused if the task has gained a sub-task, which would fall to another', async () => {
    const { vault, undoMove } = await moveAndEdit(TIGHT, (text) => text);
    const grown = `${vault.read('B.md')}  - [ ] Part\n`;
    vault.write({ 'B.md': grown });
    await expect(undoMove()).rejects.toThrow('its lines in B.md have been edited');
    expect(vault.read('B.md')).toBe(grown);
  });

  test('finds its place by a receipt that names only the blank lines beside it', async () => {
    const { vault, receipt, undoMove } = await moveAndEdit(SPACED, (text) => FRONT + text);
    const file = join(vault.app.logs[0].writer.folder, 'receipts', `${receipt}.json`);
    const stored = JSON.parse(readFileSync(file, 'utf8'));
    const hunk = stored.receipt.files.find(({ path }) => path === 'A.md').hunks[0];
    const blank = { ...hunk.gap.above, text: '', among: 4 };
    hunk.gap = {
      above: { ...blank, position: 1, above: '## Now', below: '' },
      below: { ...blank, position: 2, above: '', below: '## Later' },
      index: 4,
    };
    delete hunk.firstItem;
    writeFileSync(file, JSON.stringify(stored));
    await undoMove();
    expect(vault.read('A.md')).toBe(FRONT + SPACED);
  });
});
