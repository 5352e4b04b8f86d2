import { existsSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { checklist, TODAY, until, useWorkbench } from '../../support/workbench-suite';

const { openFolder } = useWorkbench();
const [WORK, HOME] = [`work/${TODAY}`, `home/${TODAY}`];
const CONFIG = '.freshlist/config.json';
const SHED = '---\nstatus: active\n---\n- [ ] Saw\n';
const toWorkspace = (...paths) => ({ folders: paths.map((path) => ({ path })) });

test('two vaults make one day, and each write goes to the right one', async () => {
  const window = await openFolder(
    {
      'both.code-workspace': toWorkspace('work', 'home'),
      [`work/${CONFIG}`]: {},
      [WORK]: checklist(['Call Sam', 'Send the figures for the quarter to the auditors']),
      'work/Projects/Launch.md': SHED,
      'home/.obsidian/daily-notes.json': { folder: 'Daily' },
      [HOME]: checklist(['Call Sam', 'Water the beans']),
      'home/Projects/Shed.md': SHED,
      'home/Recipes.md': 'Soup\n',
    },
    'both.code-workspace',
  );
  const { read, row } = window;
  const title = () => window.sidebar.locator('.title-label').innerText();
  async function capture(vault, text) {
    await window.command('Freshlist: Capture');
    await window.answer(`Capture in ${vault}`, text);
    await row(`${text}, ${vault}`).last().waitFor();
  }
  await row('Water the beans, home').last().waitFor();
  await until(title).toMatch(/work, home/i);

  await capture('work', 'With no note open');
  await window.openNote('Recipes.md');
  await capture('home', 'Private');
  // A page is no note, so the note behind it still decides.
  await window.command('Freshlist: Freshness Report');
  await window.webview.getByRole('heading', { name: /home.*read at/ }).waitFor();
  await capture('home', 'From a page');
  expect(read(WORK)).toContain('With no note open');
  expect(read(WORK)).not.toMatch(/Private|From a page/);
  expect(read(HOME)).toMatch(/From a page\n- Private/);

  await window.finishReads();
  await row('Call Sam, home').last().getByRole('checkbox').click();
  await window.moveAway();
  await until(() => read(HOME)).toContain('[x] Call Sam');
  expect(read(WORK)).toContain('[ ] Call Sam');
  await window.command('Freshlist: Refresh');
  await row('Call Sam, work').last().click();
  await window.moveAway();
  await until(() => window.editor.innerText()).toContain('auditors');
  await window.photograph('several');

  await window.command('Freshlist: Move');
  await window.answer('Move', 'beans', 'Water the beans');
  await window.quickInput.getByText('Move to: Water').waitFor();
  await window.offer('Shed').waitFor();
  expect(await window.offer('Launch').count()).toBe(0);
  await window.answer('Move to: Water', 'Shed', 'Shed');
  await until(() => read('home/Projects/Shed.md')).toContain('Water the beans');
  await window.finishReads();

  await window.command('Freshlist: Choose Vault');
  await window.offer('work').getByRole('checkbox').click();
  await window.quickInput.getByRole('button', { name: 'OK' }).click();
  await window.answer('Choose Vault', 'Only', 'Only in this window');
  await until(title).toMatch(/: home$/i);
  await row(/^Private$/)
    .last()
    .waitFor();
  const settings = join(dirname(window.stateFolder), 'data/Machine/settings.json');
  expect(existsSync(settings) ? readFileSync(settings, 'utf8') : '').not.toContain('freshlist');
});

async function openBoth(files = {}) {
  const window = await openFolder(
    {
      'both.code-workspace': toWorkspace('work', 'home'),
      [`work/${CONFIG}`]: {},
      [WORK]: checklist(['Send the figures']),
      [`home/${CONFIG}`]: {},
      [HOME]: checklist(['Water the beans']),
      ...files,
    },
    'both.code-workspace',
  );
  await window.row('Water the beans, home').last().waitFor();
  return window;
}

test("a change's diff and a note behind a page are in view, and the note still is after a reload", async () => {
  const window = await openBoth({ 'home/Recipes.md': 'Soup\n' });
  const { page, read } = window;
  async function capture(text) {
    await window.command('Freshlist: Capture');
    await window.answer('Capture in home', text);
    await until(() => read(HOME)).toContain(text);
  }
  await window.command('Freshlist: Finish Task');
  await window.answer('Finish', 'beans', 'Water the beans');
  await until(() => read(HOME)).toContain('[x]');
  await window.command('Freshlist: Recent Changes');
  await window.webview.getByRole('link', { name: 'Water the beans' }).press('Enter');
  await page.locator('.editor.modified .view-line', { hasText: 'beans' }).first().waitFor();
  await capture('From a diff');

  await window.command('View: Close All Editors');
  await window.openNote('Recipes.md');
  await window.command('Freshlist: Recent Changes');
  await window.webview.getByRole('link', { name: 'From a diff' }).waitFor();
  await window.reload();
  await window.row('From a diff, home').last().waitFor({ timeout: 120_000 });
  await capture('After a reload');
  expect(read(WORK)).toBe(checklist(['Send the figures']));
});

test('a marked folder that goes missing is reported, hides no other, and comes back', async () => {
  const window = await openBoth();
  const [home, away] = [join(window.folder, 'home'), join(window.folder, 'away')];
  renameSync(home, away);
  await window.command('Freshlist: Refresh');
  await window.statusBar.getByText('Vault home failed').waitFor();
  await window.row('Send the figures, work').last().waitFor();
  await until(() => window.row('Water the beans').count()).toBe(0);

  renameSync(away, home);
  await window.command('Freshlist: Refresh');
  await window.row('Water the beans, home').last().waitFor();
});

test('a window that chooses just its marked folders counts one that is marked later', async () => {
  const window = await openBoth({
    'both.code-workspace': toWorkspace('work', 'home', 'club'),
    [`club/${TODAY}`]: checklist(['Book the hall']),
  });
  await window.command('Freshlist: Choose Vault');
  await window.offer('home').waitFor();
  await window.quickInput.getByRole('button', { name: 'OK' }).click();
  await window.answer('Choose Vault', 'Only', 'Only in this window');
  await window.sidebar.locator('.monaco-list:focus').waitFor();
  window.write({}, `club/${CONFIG}`);
  await window.command('Freshlist: Refresh');
  await window.row('Book the hall, club').last().waitFor();
});

test('two vaults with one name are refused, until one is given another', async () => {
  const window = await openFolder(
    {
      'both.code-workspace': toWorkspace('a/notes', 'b/notes'),
      [`a/notes/${CONFIG}`]: {},
      'b/notes/.obsidian/daily-notes.json': { folder: 'Daily' },
      [`b/notes/${TODAY}`]: checklist(['Mow']),
    },
    'both.code-workspace',
  );
  await window.sidebar.getByText('have the same name').waitFor();
  await window.photograph('same-name');
  await window.row('Open Configuration').click();
  await window.offer('/b/notes').click();
  await until(() => window.editor.innerText()).toContain('"name"');
  await window.page.keyboard.type('garden');
  await window.page.keyboard.press('ControlOrMeta+s');
  await until(() => existsSync(join(window.folder, 'b/notes', CONFIG))).toBe(true);
  await window.command('Freshlist: Refresh');
  await window.row('Mow, garden').last().waitFor();

  window.write({ name: 'yard' }, `b/notes/${CONFIG}`);
  await window.command('Freshlist: Refresh');
  await window.row('Mow, yard').last().waitFor();
});
