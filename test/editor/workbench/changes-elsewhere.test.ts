import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'vitest';
import { cli } from '../../../scripts/lib/project.mjs';
import { packed, uuidOf } from '../../support/things';
import { addProgram } from '../../support/vault';
import { NOON_ZONE } from '../../support/workbench';
import { useSources } from '../../support/workbench-sources';
import { checklist, DAY, until, useWorkbench } from '../../support/workbench-suite';

const { home, things } = await useSources();

// The watcher is on, since nothing else tells a window that has the focus about an agent's change.
const { openVault } = useWorkbench({
  settings: { 'files.watcherExclude': {} },
  env: { THINGSDB: things.database },
});

test("an agent's change to Things shows by itself, and Undo survives connecting a source", async () => {
  await things.add('Post the parcel', { startDate: packed(DAY) });
  const window = await openVault(checklist(['Mine']));
  await window.tick('Mine');
  await until(window.finished).toEqual(['Mine']);
  await window.command('Freshlist: Connect Things');
  await window.toast('is connected').waitFor();
  await window.command('Freshlist: Recent Changes');
  await window.webview.getByRole('link', { name: 'Mine' }).waitFor();

  const env = {
    PATH: process.env.PATH,
    TZ: NOON_ZONE,
    THINGSDB: things.database,
    FRESHLIST_STATE_DIR: window.stateFolder,
  };
  const standIn = join(import.meta.dirname, '../../support/osascript.mjs');
  addProgram({ home, env }, 'osascript', `exec "${process.execPath}" "${standIn}" "$@"`);
  addProgram({ home, env }, 'open', 'true');
  const flags = ['--things', '--vault', window.folder, '--owner', 'agent-7'];
  execFileSync(process.execPath, [cli, 'done', uuidOf('Post the parcel'), ...flags], { env });
  await until(window.labels).toContain('Agents made 1 change today');

  await window.webview.getByRole('link', { name: 'Post the parcel' }).press('Enter');
  await window.page
    .locator('.editor.modified .view-line', { hasText: 'status:' })
    .first()
    .waitFor();
  await window.photograph('change-things');
  await window.command('Freshlist: Undo Last Change');
  await until(window.finished).toEqual([]);
  await until(window.labels).toContain('Agents made 1 change today');
});
