import { existsSync, readFileSync } from 'node:fs';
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
  await row(/^Private$/).last().waitFor();
  const settings = join(dirname(window.stateFolder), 'data/Machine/settings.json');
  expect(existsSync(settings) ? readFileSync(settings, 'utf8') : '').not.toContain('freshlist');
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
