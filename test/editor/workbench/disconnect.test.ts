import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, test } from 'vitest';
import { writeFiles } from '../../support/files';
import { TODAY, until, useWorkbench } from '../../support/workbench-suite';

const own = realpathSync(mkdtempSync(join(tmpdir(), 'freshlist-own-')));
writeFiles(own, { '.freshlist/config.json': {}, [TODAY]: '- [ ] My own task\n' });
afterAll(() => rmSync(own, { recursive: true, force: true }));

const { openFolder, openVault } = useWorkbench({ settings: { 'freshlist.vault': own } });

async function disconnect(window, source) {
  await window.command('Freshlist: Disconnect');
  await window.answer('Disconnect a Source', source, source);
}

test("disconnecting the demo returns to the user's vault, and disconnecting that forgets it", async () => {
  const window = await openFolder({ 'index.js': '' });
  await until(window.labels).toContain('My own task');
  await window.command('Freshlist: Open Demo Vault');
  await window.row(/^Demo vault/).waitFor();
  await disconnect(window, 'Demo vault');
  await until(window.labels).toContain('My own task');

  await disconnect(window, 'Vault');
  await window.page.getByRole('button', { name: 'Choose Vault' }).waitFor();
});

test("disconnecting a window's vault keeps the setting that names another", async () => {
  const window = await openVault('- [ ] At work\n');
  await disconnect(window, 'Vault');
  await window.toast('is still read').waitFor();
  rmSync(join(window.folder, '.freshlist'), { recursive: true });
  await window.command('Freshlist: Refresh');
  await until(window.labels).toContain('My own task');
});
