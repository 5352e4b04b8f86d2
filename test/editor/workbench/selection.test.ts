import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { cli } from '../../../scripts/lib/project.mjs';
import { NOON_ZONE } from '../../support/workbench';
import { checklist, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();

/** Selects these rows, and runs a command from the menu of the last. */
async function runOnRows(window, rows, title) {
  for (const row of rows) {
    await row.click({ modifiers: ['ControlOrMeta'], position: { x: 110, y: 10 } });
    await row.and(window.page.locator('.selected')).waitFor();
    await window.moveAway();
  }
  await window.page.keyboard.press('Shift+F10');
  await window.page.getByRole('menuitem', { name: title }).hover();
  await window.page.keyboard.press('Enter');
  await window.moveAway();
}

test('Release Claim, Retry Task and a project command act on every selected row', async () => {
  const active = '---\nstatus: active\n---\n';
  const window = await openVault('', {
    'Backlog.md': checklist(
      ['One', 'Two', 'Three', 'Four', 'Five'].map((name) => `${name} #agent`),
    ),
    'Projects/Shed.md': active,
    'Projects/Pond.md': active,
  });
  const env = { PATH: process.env.PATH, TZ: NOON_ZONE, FRESHLIST_STATE_DIR: window.stateFolder };
  const run = (...args) =>
    JSON.parse(
      execFileSync(process.execPath, [cli, ...args, '--json', '--vault', window.folder], { env }),
    );
  const claims = ['a', 'b', 'c', 'd', 'e'].map(
    (owner) => run('next', '--claim', owner, '--where', '#agent').claim,
  );
  for (const { id, owner } of claims.slice(3))
    run('release', id, '--owner', owner, '--failed', 'No network');
  await window.leaveAndReturn();
  await window.row(/^Agents, 5/).waitFor();
  const listRows = (some) => some.map(({ title }) => window.task(title));

  await runOnRows(window, listRows(claims.slice(0, 2)), 'Release Claim');
  await window.row(/^Agents, 3/).waitFor();
  expect(run('claims').claims.map(({ owner }) => owner)).toEqual(['c']);
  await runOnRows(window, listRows(claims.slice(3)), 'Retry Task');
  await window.row(/^Agents, 1/).waitFor();

  await window.row(/^Projects/).click();
  await window.page.keyboard.press('Escape');
  await runOnRows(window, [window.row(/^Pond/), window.row(/^Shed/)], 'Set Project Status');
  await window.answer('Set Project Status: 2 projects', 'paused', 'paused');
  for (const name of ['Shed', 'Pond'])
    await until(() => window.read(`Projects/${name}.md`)).toContain('status: paused');
});

test('a refusal and a batch name tasks by title, and a title stays text', async () => {
  const tricky = '$(bug) [a [b] c](command:x) [](command:y)';
  const late = Array.from(
    { length: 19 },
    (_, index) => `Bill ${index} 📅 ${dayAfter(-40 - index)}`,
  );
  const window = await openVault(checklist([tricky]), { 'Bills.md': checklist(late) });
  const row = window.row(/bug/).last();
  await row.waitFor();
  window.write('');
  await row.getByRole('checkbox').click();
  const refusal = window.toast('was reworded, moved or deleted');
  await refusal.waitFor();
  const message = refusal.locator('.notification-list-item-message');
  expect((await message.innerText()).replaceAll('\u200b', '')).toContain(
    `“${tricky}” was reworded`,
  );
  expect(await message.locator('a, .codicon').count()).toBe(0);

  await window.command('Freshlist: Postpone All');
  await window.answer('19 tasks', 'tomorrow', 'omorrow');
  const notice = window.toast('and 16 more are scheduled for after their deadlines.');
  await notice.waitFor();
  await notice.getByRole('button', { name: 'Move 19 Deadlines Too' }).click();
  await until(() => window.read('Bills.md').split(`📅 ${dayAfter(1)}`)).toHaveLength(20);
});
