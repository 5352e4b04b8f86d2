import { existsSync, rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { startRedis } from '../../support/redis';
import { packed } from '../../support/things';
import { useSources } from '../../support/workbench-sources';
import { DAY, until, useWorkbench } from '../../support/workbench-suite';

const { hub, things } = await useSources(1);
const redis = await startRedis();
afterAll(redis.stop);

const { openVault } = useWorkbench({
  settings: { 'freshlist.github.enabled': true },
  env: {
    FRESHLIST_THINGS: '1',
    THINGSDB: things.database,
    GITHUB_API_URL: hub.url,
    GH_ENTERPRISE_TOKEN: 'secret-token',
    FRESHLIST_REDIS_URL: redis.url,
  },
});

const countScripts = () => /cmdstat_eval:calls=(\d+)/.exec(redis.ask('info', 'commandstats'))[1];

test('the demo touches no source, claim or state of the user', async () => {
  await things.add('Real to-do', { startDate: packed(DAY) });
  const window = await openVault('- [ ] Real task\n');
  const real = ['Real task', 'Real to-do', 'Bug 1'];
  await until(window.labels).toEqual(expect.arrayContaining(real));
  await window.command('Freshlist: Open Demo Vault');
  await window.row(/^Demo vault/).waitFor();
  await window.finishReads();
  const before = [hub.log.length, countScripts()];
  rmSync(window.stateFolder, { recursive: true });

  await window.command('Freshlist: Finish Task');
  await window.answer('Finish Task', 'dentist', 'Call the dentist');
  await window.page.locator('.statusbar-item', { hasText: 'Call the dentist' }).waitFor();
  await window.command('Freshlist: Refresh');
  await window.finishReads();
  expect((await window.labels()).filter((label) => real.includes(label))).toEqual([]);
  expect([hub.log.length, countScripts()]).toEqual(before);
  expect(existsSync(window.stateFolder)).toBe(false);

  await window.row(/^Demo vault/).click();
  await until(window.labels).toEqual(expect.arrayContaining(real));
});
