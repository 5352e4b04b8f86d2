import { renameSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { perform } from '../../src/changes/perform';
import { listActivity } from '../../src/fleet/activity';
import { releaseClaim } from '../../src/fleet/releasing';
import { renewClaim } from '../../src/fleet/renewing';
import { retryTask } from '../../src/fleet/retrying';
import { readFleetState } from '../../src/fleet/fleet-state';
import { claimNext } from '../support/claims';
import { withGitHub, withRedis } from '../support/hub-vault';
import { makeVault } from '../support/vault';

const take = (app, owner) => claimNext(app, owner, 600, 1, 'is:open');
const untilFree = (app) =>
  vi.waitFor(async () => expect(await app.claims.list()).toEqual([]), { timeout: 20_000 });
const listFailures = async (app) =>
  [...(await app.claims.owners()).failed.values()].flatMap(({ failures }) =>
    failures.map(({ owner }) => owner),
  );

/** Claims a task, and lets the lease run out. */
async function die(app, owner) {
  const { claim } = await take(app, owner);
  await app.claims.renew({ ...claim, source: 'vault' }, owner, 0.001);
  await untilFree(app);
  return claim.id;
}

describe.each([
  ['the state folder', async () => ({})],
  ['Redis', async () => (await withRedis()).options],
])('in %s', (_, optionsFor) => {
  const open = async (text = '- [ ] Fix login\n') =>
    makeVault(
      { 'TODO.md': text, '.freshlist/config.json': { claimWhere: '-#human-only' } },
      await optionsFor(),
    );

  test('each expiry counts once, with no rest, and the third parks the task until it is retried', async () => {
    const { app, open: openAnother } = await open();
    let id;
    for (const owner of 'abc') {
      id = await die(app, owner);
      await Promise.all([1, 2, 3].map(() => readFleetState(openAnother())));
    }
    expect(await listFailures(app)).toEqual(['a', 'b', 'c']);
    expect(await take(app, 'd')).toMatchObject({ claim: null, omitted: { parked: 1 } });
    expect((await readFleetState(app)).stuck[0].failures[0].reason).toMatch(/expired/);
    await retryTask(app, id);
    expect((await take(app, 'd')).suggestions[0].task.failures).toBeUndefined();
  });

  test('expiries and reported failures add up, through a rewording', async () => {
    const { app, write } = await open();
    await die(app, 'a');
    write({ 'TODO.md': '- [ ] Fix login on Safari\n' });
    const { claim } = await take(app, 'b');
    await releaseClaim(app, claim.id, 'b', { failed: 'No luck', retryIn: 0 });
    await die(app, 'c');
    expect(await listFailures(app)).toEqual(['a', 'b', 'c']);
    await retryTask(app, claim.id);
    expect(await listFailures(app)).toEqual([]);
  });

  test('a release, and a claim that was only borrowed for a write, do not count', async () => {
    const { app } = await open();
    const { claim } = await take(app, 'a');
    await releaseClaim(app, claim.id, 'a');
    await app.claims.take({ id: claim.id, source: 'vault' }, 'b', 0.001);
    await untilFree(app);
    expect(await listFailures(app)).toEqual([]);
  });

  test('a lease that runs out before its task is handed over does not count', async () => {
    const { app } = await open();
    const { claims } = app;
    const renew = claims.renew.bind(claims);
    claims.renew = async (claim, owner) => {
      claims.renew = renew;
      await renew(claim, owner, 0.001);
      await untilFree(app);
    };
    expect((await take(app, 'a')).claim).not.toBeNull();
    expect(await listFailures(app)).toEqual([]);
  });

  test('a batch that fails halfway leaves no claim that its owner never heard of', async () => {
    const { app } = await open('- [ ] Fix login\n- [ ] Fix logout\n');
    const { claims } = app;
    const renew = claims.renew.bind(claims);
    claims.renew = (claim, owner, seconds) =>
      owner === 'b' ? Promise.reject(new Error('Timed out')) : renew(claim, owner, seconds);
    const answers = await Promise.allSettled([take(app, 'a'), take(app, 'b')]);
    expect(answers.map(({ status }) => status)).toEqual(['rejected', 'rejected']);
    expect(await claims.list()).toEqual([]);
    expect((await listActivity(app)).map(({ what }) => what)).toEqual(['released', 'claimed']);
  });

  test('a late owner cannot renew or fail again, but can finish, which clears the count', async () => {
    const { app, read, write } = await open();
    const id = await die(app, 'a');
    await expect(renewClaim(app, id, 'a', 60)).rejects.toThrow(/expired/);
    await expect(releaseClaim(app, id, 'a', { failed: 'Slow' })).rejects.toThrow(/expired/);
    expect(await listFailures(app)).toEqual(['a']);
    write({ 'TODO.md': '- [ ] Fix login on Safari\n' });
    await perform(app, { action: 'done', ids: id, owner: 'a' });
    expect([read('TODO.md').slice(0, 5), await listFailures(app)]).toEqual(['- [x]', []]);
  });

  test.each([
    ['- [ ] Fix login #human-only\n', /claimWhere/],
    ['- [ ] Release #human-only\n  - [ ] Fix login\n', /claimWhere/],
    ['- [ ] Fix login on Safari #human-only\n', /claimWhere/],
    ['- [ ] Fix login #waiting\n', /waiting/],
    ['- [x] Fix login\n', /done/],
    ['- [-] Fix login\n', /cancelled/],
  ])('%j is not renewed, and its claim ends without a failure', async (text, reason) => {
    const { app, write } = await open();
    const { claim } = await take(app, 'a');
    write({ 'TODO.md': text });
    await expect(renewClaim(app, claim.id, 'a', 60)).rejects.toMatchObject({
      code: 'not-held',
      message: expect.stringMatching(reason),
    });
    expect([await app.claims.list(), await listFailures(app)]).toEqual([[], []]);
    expect((await listActivity(app))[0].what).toMatch(/released|finished/);
  });

  test('a note in the middle of a save withdraws nothing', async () => {
    const { app, write } = await open();
    const { claim } = await take(app, 'a');
    write({ 'TODO.md': '' });
    // The save ends at the first moment at which the renewal waits.
    const finishSave = () => void setTimeout(() => write({ 'TODO.md': '- [ ] Fix login\n' }));
    expect((await renewClaim(app, claim.id, 'a', 60, finishSave)).claims).toHaveLength(1);
  });
});

test('a vault that is away withdraws nothing', async () => {
  const { app, root } = makeVault({ 'TODO.md': '- [ ] Fix login\n' });
  const { claim } = await take(app, 'a');
  renameSync(root, `${root}-away`);
  expect((await renewClaim(app, claim.id, 'a', 60)).claims).toHaveLength(1);
});

test.each([
  [{ state: 'closed', closed_at: new Date().toISOString() }, /closed/],
  [{ state: 'closed' }, /closed/],
  [{ assignees: [] }, /reassigned/],
])('an issue is not renewed after %j', async (change, reason) => {
  const { hub, vault } = await withGitHub(1);
  const { claim } = await take(vault.app, 'a');
  await renewClaim(vault.app, claim.id, 'a', 600);
  Object.assign(hub.issue(1), change);
  await expect(renewClaim(vault.app, claim.id, 'a', 600)).rejects.toThrow(reason);
  expect(await vault.app.claims.list()).toEqual([]);
});

test('an issue is renewed while GitHub is down, or is not turned on', async () => {
  const { hub, vault } = await withGitHub(1);
  const { claim } = await take(vault.app, 'a');
  await hub.stop();
  for (const app of [vault.app, vault.open({ github: undefined })])
    expect((await renewClaim(app, claim.id, 'a', 600)).claims).toHaveLength(1);
});
