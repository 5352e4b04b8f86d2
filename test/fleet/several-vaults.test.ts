import * as fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { briefing } from '../../src/day/briefing';
import { listActivity } from '../../src/fleet/activity';
import { releaseClaim } from '../../src/fleet/releasing';
import { renewClaim } from '../../src/fleet/renewing';
import { retryTask } from '../../src/fleet/retrying';
import { readFleetState } from '../../src/fleet/fleet-state';
import { claimNext } from '../support/claims';
import { writeFiles } from '../support/files';
import { withGitHub, withRedis } from '../support/hub-vault';
import { CONFIG, makeTwoVaults } from '../support/two-vaults';
import { note, TODAY } from '../support/vault';

const SAME = { [TODAY]: '- [ ] Sand\n' };
const claim = async (app, owner, where?) => (await claimNext(app, owner, 600, 1, where)).claim;
const listHolders = async (app) =>
  Object.fromEntries((await briefing(app)).today.map((task) => [task.vault, task.claimedBy]));

async function claimAll(app) {
  const won = [];
  for (let next; (next = await claim(app, 'agent'));) won.push(`${next.vault}: ${next.title}`);
  return won.sort();
}

describe.each([
  ['the state folder', async () => ({})],
  ['Redis', async () => (await withRedis()).options],
])('in %s', (_, chooseStore) => {
  test('a claim holds however its vault is opened, and leaves an equal line free', async () => {
    const { work, home, open } = makeTwoVaults(SAME, SAME, await chooseStore());
    const { id } = await claim(open(home), 'first');
    for (const app of [open(work, home), open(home, work)])
      expect(await listHolders(app)).toEqual({ work: undefined, home: 'first' });
    const both = open(home, work);
    expect((await renewClaim(both, id, 'first', 600)).claims[0]).toMatchObject({
      id: `${id}@home`,
    });
    expect(await claim(both, 'second')).toMatchObject({ id: `${id}@work`, vault: 'work' });
    expect([await claim(both, 'third'), await claim(open(work), 'third')]).toEqual([null, null]);

    await expect(releaseClaim(both, id, 'first')).rejects.toThrow(/@home or \w+@work|@work or/);
    expect((await releaseClaim(open(work), `${id}@home`, 'second')).released).toBe(null);
    expect((await releaseClaim(open(work), `${id}@work`, 'second')).released).toMatchObject({ id });
    expect(await listHolders(both)).toEqual({ work: undefined, home: 'first' });
  });

  test('failures and activity are kept by vault, and shown under the ids of the moment', async () => {
    const { work, home, open } = makeTwoVaults(SAME, SAME, await chooseStore());
    const both = open(work, home);
    const { id } = await claim(both, 'first', 'vault:home');
    const [local] = id.split('@');
    await releaseClaim(both, id, 'first', { failed: 'No paper' });
    expect((await readFleetState(both)).stuck).toMatchObject([{ id, vault: 'home' }]);
    expect((await readFleetState(open(home))).stuck).toMatchObject([{ id: local }]);
    expect(await listActivity(both)).toMatchObject([
      { what: 'failed', id },
      { what: 'claimed', id },
    ]);
    expect(await listActivity(open(home))).toMatchObject([{ id: local }, { id: local }]);
    expect(await listActivity(open(work))).toEqual([]);
    expect(await retryTask(both, `${local}@work`)).toMatchObject({ changed: false });
    expect(await retryTask(open(home), id)).toMatchObject({ changed: true });
  });

  test('a rewording moves, and finishing ends, only the claim in that vault', async () => {
    const { work, home, open } = makeTwoVaults(SAME, SAME, await chooseStore());
    const both = open(work, home);
    await claim(both, 'first', 'vault:work');
    const { id } = await claim(both, 'second');
    await perform(both, { action: 'edit', ids: id, values: { title: 'Oil' } });
    const [moved] = await open(home).claims.list();
    expect(moved).toMatchObject({ title: 'Oil', owner: 'second', former: [id.split('@')[0]] });
    await perform(both, { action: 'done', ids: id, owner: 'second' });
    expect(await both.claims.list()).toMatchObject([{ vault: 'work', owner: 'first' }]);
  });

  test("a vault whose configuration is wrong hides none of the other's claims", async () => {
    const { work, home, open } = makeTwoVaults(SAME, SAME, await chooseStore());
    await claim(open(work), 'first');
    writeFiles(home, { [CONFIG]: '{' });
    expect(await listHolders(open(home, work))).toEqual({ work: 'first' });
  });
});

test("each vault's claimWhere governs its own tasks", async () => {
  const files = { [TODAY]: note('- [ ] Sand #rough', '- [ ] Oil #fine') };
  const { work, home, open } = makeTwoVaults(
    { ...files, [CONFIG]: { claimWhere: '#rough' } },
    { ...files, [CONFIG]: { claimWhere: '#fine' } },
  );
  expect(await claimAll(open(work, home))).toEqual(['home: Oil #fine', 'work: Sand #rough']);
});

test.each([
  ['a misspelt key', (root) => writeFiles(root, { [CONFIG]: { claimWere: '#fine' } })],
  ['a wrong filter', (root) => writeFiles(root, { [CONFIG]: { claimWhere: 'due:whenever' } })],
  ['broken JSON', (root) => writeFiles(root, { [CONFIG]: '{' })],
  ['no folder', (root) => fs.rmSync(root, { recursive: true })],
])('a first vault with %s keeps back its tasks and the issues, and says so', async (_, spoil) => {
  const { hub } = await withGitHub(1);
  const { work, home, open } = makeTwoVaults(SAME, SAME, { github: { apiUrl: hub.url } });
  spoil(work);
  const app = open(work, home);
  expect(await claimAll(app)).toEqual(['home: Sand']);
  const { sources } = await claimNext(app, 'agent', 600, 1);
  expect(sources.map(({ problems }) => problems.length > 0)).toEqual([true, false, false]);
  expect(await claimAll(open(home, work))).toEqual(['undefined: Bug 1']);
});
