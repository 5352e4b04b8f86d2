// A writer was killed in the middle of a move, and the user edited a note before anything read it.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { leaveJournal } from '../support/journal';
import { backdate } from '../support/snapshot';
import { makeVault, note } from '../support/vault';

const TO = [note('- [ ] Sand'), note('- [ ] Sand', '- [ ] Call')];
const FROM = [note('- [ ] Above', '- [ ] Call', '- [ ] Below'), note('- [ ] Above', '- [ ] Below')];
const typed = (text) => `${text}Typed\n`;
const ticked = (text, title) => text.replace(`[ ] ${title}`, `[x] ${title}`);

async function settle([to, from], { steps = [TO, FROM], isRecorded = false } = {}) {
  const vault = makeVault({ 'To.md': to, 'From.md': from });
  const receipt = join(vault.app.logs[0].writer.folder, 'receipt');
  leaveJournal(vault, { 'To.md': steps[0], 'From.md': steps[1] }, { receipt: '' });
  if (isRecorded) fs.writeFileSync(receipt, '');
  backdate(vault.root);
  const rescues = await vault.app.logs[0].writer.recover();
  return {
    notes: ['To.md', 'From.md'].map((path) => fs.existsSync(vault.file(path)) && vault.read(path)),
    hasReceipt: fs.existsSync(receipt),
    reported: rescues.map(({ name }) => name).sort(),
  };
}

test.each([
  ['the old note has a new line', typed(FROM[0])],
  ['the old note has another task ticked', ticked(FROM[0], 'Below')],
])('it is taken back in silence if %s', async (_, from) => {
  expect(await settle([TO[1], from])).toEqual({
    notes: [TO[0], from],
    hasReceipt: false,
    reported: [],
  });
});

test.each([
  ['the new note was edited first', [typed(TO[1]), FROM[0]], [typed(TO[1]), FROM[1]]],
  ['both were written and edited', [typed(TO[1]), typed(FROM[1])], [typed(TO[1]), typed(FROM[1])]],
  ['the padding is still there', [TO[1], typed(`${FROM[1]}          \n`)], [TO[1], typed(FROM[1])]],
])('it is finished if %s', async (_, left, notes) => {
  expect(await settle(left)).toEqual({ notes, hasReceipt: true, reported: [] });
});

test.each([
  ['the task was ticked in the old note', [TO[1], ticked(FROM[0], 'Call')], ['From.md', 'To.md']],
  ['both were edited half way', [typed(TO[1]), typed(FROM[0])], ['To.md']],
  ['the new note was half written', [typed(`${TO[0]}- [ ] C   \n`), FROM[0]], ['To.md']],
])('both notes are left, and it is reported, if %s', async (_, notes, reported) => {
  expect(await settle(notes)).toEqual({ notes, hasReceipt: false, reported });
});

test('a task that had left its note returns if it is not found in the new one', async () => {
  const to = typed(TO[0]);
  expect(await settle([to, FROM[1]])).toMatchObject({ notes: [to, FROM[0]], reported: ['To.md'] });
});

test('a change that has its receipt stays made, whatever was edited', async () => {
  const notes = [ticked(TO[1], 'Call'), FROM[1]];
  expect(await settle(notes, { isRecorded: true })).toEqual({
    notes,
    hasReceipt: true,
    reported: [],
  });
});

test.each([
  ['the original', ['Idea\n', typed('Idea\n')], [false, typed('Idea\n')]],
  ['the copy', [typed('Idea\n'), 'Idea\n'], [typed('Idea\n'), false]],
])('of a note that was being filed, only %s stays if it was edited', async (_, left, notes) => {
  const steps = [
    [undefined, 'Idea\n'],
    ['Idea\n', undefined],
  ];
  expect(await settle(left, { steps })).toMatchObject({ notes, reported: [] });
});
