import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { builtCli } from '../../support/build';
import { NOON_ZONE } from '../../support/workbench';
import { checklist, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();
const BOAT = 'Projects/Boat.md';

async function move(window, title, place) {
  await window.command('Freshlist: Move to');
  await window.answer('Move to', title, title);
  await window.answer(`Move to: ${title}`, place, place);
}

const answerDialog = (window, question, button) =>
  window.page
    .getByRole('dialog')
    .filter({ hasText: question })
    .getByRole('button', { name: button, exact: true })
    .click();

/** The path of each tab's file in the vault, with a star on each group's active one. */
const listTabs = ({ page, folder }) =>
  page.locator('.tabs-container .tab').evaluateAll(
    (tabs, root) =>
      tabs.map((tab) => {
        const [, path] = tab.querySelector('.tab-label').ariaLabel.split(`${root}/`);
        return `${/.*\.md/.exec(path)[0]}${tab.matches('.active') ? '*' : ''}`;
      }),
    folder,
  );

test('a task moves into an unsaved note only once that is saved, and so does its undo', async () => {
  const window = await openVault(checklist(['Grout']), { [BOAT]: checklist(['Varnish']) });
  await window.openNote('Boat.md');
  await window.typeAtEnd('- [ ] Sand');
  await move(window, 'Grout', 'Boat');
  await answerDialog(window, 'Save Boat.md first?', 'Cancel');
  await window.toast('has unsaved text').waitFor();
  expect([window.read(), window.read(BOAT)]).toEqual([
    checklist(['Grout']),
    checklist(['Varnish']),
  ]);
  await until(() => window.editor.textContent()).not.toContain('Grout');

  await move(window, 'Grout', 'Boat');
  await answerDialog(window, 'Save Boat.md first?', 'Save');
  await until(window.read).toBe('');
  await until(() => window.read(BOAT)).toMatch(/Varnish\n- \[ \] Sand\n- \[ \] Grout/);
  await window.page.locator('.tab.dirty').waitFor({ state: 'hidden' });

  await window.focusEditor();
  await window.page.keyboard.press('ControlOrMeta+Home');
  await window.page.keyboard.type('Plans\n');
  await window.command('Freshlist: Undo Last Change');
  await answerDialog(window, 'Save Boat.md first?', 'Save');
  await until(window.read).toBe(checklist(['Grout']));
  await until(() => window.read(BOAT).trim()).toBe('Plans\n- [ ] Varnish\n- [ ] Sand');
});

test('an open note is saved and filed, and its tab follows it there and back', async () => {
  const window = await openVault('', {
    'Inbox/Quote.md': 'From the yard.\n',
    [BOAT]: checklist(['Varnish']),
  });
  await window.openNote('Quote.md');
  await window.typeAtEnd('Cheap');
  await move(window, 'Quote', 'Boat');
  await answerDialog(window, 'Save Quote.md first?', 'Save');
  await until(() => listTabs(window)).toEqual(['Projects/Boat/Quote.md*']);

  // The keyboard and the cursor are where they were.
  await window.page.locator('.editor-instance .monaco-editor.focused').waitFor();
  await window.page.keyboard.type('er');
  await window.page.keyboard.press('ControlOrMeta+s');
  await until(() => window.read('Projects/Boat/Quote.md')).toBe('From the yard.\nCheaper');
  expect(existsSync(join(window.folder, 'Inbox/Quote.md'))).toBe(false);

  await window.command('Freshlist: Undo Last Change');
  await until(() => listTabs(window)).toEqual(['Inbox/Quote.md*']);
  await until(() => window.editor.textContent()).toContain('Cheaper');
});

test('the notes that link to a filed note are named and saved, and a declined undo is not skipped', async () => {
  const link = '[[Inbox/Quote]]\n';
  const window = await openVault('', {
    'Inbox/Quote.md': 'Dear.\n',
    'Costs.md': link,
    'Yard.md': link,
    [BOAT]: checklist(['Varnish']),
  });
  for (const name of ['Costs.md', 'Yard.md']) {
    await window.openNote(name);
    await window.typeAtEnd('Ask');
  }
  await move(window, 'Quote', 'Boat');
  await answerDialog(window, /Save (Costs.md and Yard.md|Yard.md and Costs.md) first/, 'Save');
  for (const name of ['Costs.md', 'Yard.md'])
    await until(() => window.read(name)).toBe('[[Projects/Boat/Quote]]\nAsk');
  await window.finishReads();

  await window.typeAtEnd(' again');
  await window.command('Freshlist: Undo Last Change');
  await answerDialog(window, 'Save Yard.md first?', 'Cancel');
  await window.toast('has unsaved text').waitFor();
  expect(await window.page.getByRole('button', { name: 'Skip This Change' }).count()).toBe(0);
});

test('a tab follows a note that the command line files, and its undo', async () => {
  const window = await openVault('', {
    'Inbox/Quote.md': 'Dear.\n',
    [BOAT]: checklist(['Varnish']),
  });
  const freshlist = (...args) =>
    execFileSync(process.execPath, [builtCli(), ...args, '--vault', window.folder], {
      env: { TZ: NOON_ZONE, FRESHLIST_STATE_DIR: window.stateFolder },
      encoding: 'utf8',
    });
  await window.openNote('Quote.md');
  const [{ id }] = JSON.parse(freshlist('--json')).inbox;
  freshlist('move', id, 'Boat');
  await window.leaveAndReturn();
  await until(() => listTabs(window)).toEqual(['Projects/Boat/Quote.md*']);
  freshlist('undo');
  await window.leaveAndReturn();
  await until(() => listTabs(window)).toEqual(['Inbox/Quote.md*']);
});

test('a pinned tab in the background follows its note, and stays so', async () => {
  const window = await openVault('', {
    'Inbox/Quote.md': 'Dear.\n',
    [BOAT]: checklist(['Varnish']),
  });
  await window.openNote('Quote.md');
  await window.page.keyboard.press('ControlOrMeta+k');
  await window.page.keyboard.press('Shift+Enter');
  await window.page.locator('.tab.sticky').waitFor();
  await window.openNote('Boat.md');
  await move(window, 'Quote', 'Boat');
  await until(() => listTabs(window)).toEqual(['Projects/Boat/Quote.md', `${BOAT}*`]);
  await window.page.locator('.tab.sticky', { hasText: 'Quote.md' }).waitFor();
});

test('a tab in another group follows its note, and Save still reaches the note with the keyboard', async () => {
  const window = await openVault('', {
    'Inbox/Quote.md': 'Dear.\n',
    'Yard.md': '',
    [BOAT]: checklist(['Varnish']),
  });
  const { page } = window;
  await window.openNote('Yard.md');
  await window.openNote('Quote.md');
  await window.command('View: Move Editor into Next Group');
  await until(() => listTabs(window)).toEqual(['Yard.md*', 'Inbox/Quote.md*']);
  await window.editor.first().click();
  const keyboard = page.locator('.editor-instance .monaco-editor.focused[data-uri$="Yard.md"]');
  await keyboard.waitFor();
  await move(window, 'Quote', 'Boat');
  await until(() => listTabs(window)).toEqual(['Yard.md*', 'Projects/Boat/Quote.md*']);

  await keyboard.waitFor();
  await page.keyboard.type('Mine');
  await page.keyboard.press('ControlOrMeta+s');
  await until(() => window.read('Yard.md')).toBe('Mine');
});

test('Process Inbox keeps the keyboard while the open note is saved and its tab follows', async () => {
  const window = await openVault('', {
    'Inbox/Quote.md': 'Dear.\n',
    'Inbox.md': checklist(['Spam']),
    [BOAT]: checklist(['Varnish']),
  });
  await window.openNote('Quote.md');
  await window.typeAtEnd('Very');
  await window.command('Freshlist: Process Inbox');
  await window.answer('Quote (1 of 2)', 'move', 'Move to');
  await window.answer('Move to: Quote', 'Boat', 'Boat');
  await answerDialog(window, 'Save Quote.md first?', 'Save');
  await window.page.getByRole('dialog').waitFor({ state: 'hidden' });
  await window.page.keyboard.type('someday\n', { delay: 40 });
  await until(() => window.read('Inbox.md')).toBe(checklist(['Spam #someday']));
  await until(() => listTabs(window)).toEqual(['Projects/Boat/Quote.md*']);
  await until(() => window.editor.textContent()).toBe('Dear.Very');
});

test("a task moves to tomorrow's note", async () => {
  const window = await openVault(checklist(['Grout']));
  await move(window, 'Grout', "Tomorrow's note");
  await until(window.read).toBe('');
  expect(window.read(`Daily/${dayAfter(1)}.md`)).toContain('- [ ] Grout\n');
});

test('one click moves the deadlines that a postponement passed, and one undo puts them back', async () => {
  const line = (title, due, scheduled) =>
    `${title}${scheduled ? ` ⏳ ${dayAfter(scheduled)}` : ''} 📅 ${dayAfter(due)}`;
  const window = await openVault(checklist([line('Rent', 0), line('Tax', 1), line('Visa', 20)]));
  await window.openTask('Rent', 1);
  await window.focusEditor();
  await window.page.keyboard.press('ControlOrMeta+a');
  await window.command('Freshlist: Postpone Task at Cursor');
  await window.answer('Postpone: 3 tasks', 'in 3 days');
  const postponed = checklist([line('Rent', 0, 3), line('Tax', 1, 3), line('Visa', 20, 3)]);
  await until(window.read).toBe(postponed);
  await window
    .toast(/Rent.*Tax/)
    .getByRole('button', { name: 'Move 2 Deadlines Too' })
    .click();
  await until(window.read).toBe(
    checklist([line('Rent', 3, 3), line('Tax', 3, 3), line('Visa', 20, 3)]),
  );
  await window.command('Freshlist: Undo Last Change');
  await until(window.read).toBe(postponed);
});
