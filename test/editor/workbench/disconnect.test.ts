import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../support/files';
import { TODAY, until, useWorkbench } from '../../support/workbench-suite';

const { openFolder } = useWorkbench();
/** A remote window keeps the settings of machine scope here. */
const SETTINGS = 'data/Machine/settings.json';
const vaultWith = (title) => ({ '.freshlist/config.json': {}, [TODAY]: `- [ ] ${title}\n` });

/** A window on a folder with these files, for a user whose setting names a vault elsewhere. */
async function openBesideOwnVault(files) {
  const window = await openFolder(files);
  const home = dirname(window.stateFolder);
  const own = join(home, 'own');
  writeFiles(own, vaultWith('My own task'));
  writeFiles(home, { [SETTINGS]: { 'freshlist.vault': own } });
  await window.reload();
  await window.showSidebar();
  return {
    ...window,
    own,
    setting: () => JSON.parse(readFileSync(join(home, SETTINGS), 'utf8'))['freshlist.vault'],
    async disconnect(source) {
      await window.command('Freshlist: Disconnect');
      await window.answer('Disconnect a Source', source, source);
    },
  };
}

test("disconnecting the demo returns to the user's vault, and disconnecting that forgets it", async () => {
  const window = await openBesideOwnVault({ 'index.js': '' });
  await until(window.labels).toContain('My own task');
  await window.command('Freshlist: Open Demo Vault');
  await window.row(/^Demo vault/).waitFor();
  await window.disconnect('Demo vault');
  await until(window.labels).toContain('My own task');
  expect(window.setting()).toBe(window.own);

  await window.disconnect('Vault');
  await window.page.getByRole('button', { name: 'Choose Vault' }).waitFor();
  expect(window.setting()).toBeUndefined();
});

test("disconnecting a window's vault keeps the setting that names another", async () => {
  const window = await openBesideOwnVault(vaultWith('At work'));
  await until(window.labels).toContain('At work');
  await window.disconnect('Vault');
  await window.toast('is still read').waitFor();
  expect(window.setting()).toBe(window.own);
});
