import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { listActivity } from '../../src/fleet/activity';
import { releaseClaim } from '../../src/fleet/releasing';
import { readFleetState } from '../../src/fleet/fleet-state';
import { perform } from '../../src/changes/perform';
import { claimNext } from '../support/claims';
import { setStatus } from '../support/actions';
import { withGitHub, withRedis } from '../support/hub-vault';
import { makeVault, note, titles, TODAY } from '../support/vault';

const take = (vault, owner = 'a', where?) => claimNext(vault.app, owner, 60, 1, where);
const story = async (vault) =>
  (await listActivity(vault.app))
    .map(({ what, owner, title }) => [what, owner, title].filter(Boolean).join(' '))
    .reverse();

describe.each(['the state folder', 'Redis'])('in %s', (store) => {
  const open = async (files) =>
    makeVault(files, store === 'Redis' ? (await withRedis()).options : {});

  test('claimWhere narrows every claim and widens none, and a key that is not known stops them', async () => {
    const vault = await open({
      'Inbox.md': '- [ ] Call home #human-only\n',
      'Backlog.md': note('- [ ] Keys #agent #human-only', '- [ ] Docs #agent'),
      '.freshlist/config.json': { claimWhere: '-#human-only' },
    });
    expect(await take(vault)).toMatchObject({
      claim: null,
      retryAfter: undefined,
      fallback: [],
      omitted: { 'not-allowed': 1 },
    });
    expect(titles((await take(vault, 'a', '#agent')).suggestions)).toEqual(['Docs #agent']);
    vault.write({ '.freshlist/config.json': { claimwhere: '-#human-only' } });
    await expect(take(vault)).rejects.toThrow(/Nothing was claimed.*"claimwhere"/);
    expect(await vault.problems()).toMatchObject([{ path: '.freshlist/config.json' }]);
  });

  test('a task rests for 10 minutes, then an hour, and is then parked, through a change of its id', async () => {
    const vault = await open({ 'Inbox.md': '- [ ] Flaky\n' });
    const fail = async (failed, retryIn?) =>
      releaseClaim(vault.app, (await take(vault)).claim.id, 'a', { failed, retryIn });
    await fail('One', 0);
    vault.write({ 'Inbox.md': '- [ ] Flaky #ci\n' });
    const { restingUntil, failures } = await fail('Two');
    expect(Date.parse(restingUntil) - Date.parse(failures[1].at)).toBe(3_600_000);
    expect(await take(vault)).toMatchObject({
      omitted: { resting: 1 },
      retryAfter: expect.closeTo(3600, -2),
    });

    await vault.json('retry', await vault.idOf('Flaky #ci'));
    for (const reason of ['A', 'B', 'C']) await fail(reason, 0);
    expect(await take(vault)).toMatchObject({
      claim: null,
      retryAfter: undefined,
      omitted: { parked: 1 },
    });
    expect((await vault.run('claims')).stdout).toMatch(
      /Flaky #ci {2}parked after 3 failures[^]+a: C/,
    );
    await setStatus(vault.app, await vault.idOf('Flaky #ci'), 'done');
    expect((await vault.app.claims.owners()).failed.size).toBe(0);
  });

  test('an agent whose lease ran out cannot change the task, and the record tells who did what', async () => {
    const vault = await open({ 'Inbox.md': '- [ ] Job 🆔 j\n', 'Twin.md': '- [ ] Twin 🆔 j\n' });
    const { claim } = await claimNext(vault.app, 'slow', 0.05, 1);
    await sleep(100);
    await expect(releaseClaim(vault.app, claim.id, 'slow', { failed: 'Late' })).rejects.toThrow(
      /not recorded/,
    );
    await take(vault, 'heir');
    for (const ids of [claim.id, await vault.idOf('Twin')])
      await expect(perform(vault.app, { action: 'done', ids, owner: 'slow' })).rejects.toThrow(
        /held by heir/,
      );
    expect((await readFleetState(vault.app)).claims).toMatchObject([
      { owner: 'heir', title: 'Job', since: expect.any(String) },
    ]);
    await vault.json('done', claim.id, '--owner', 'heir');
    expect(await story(vault)).toEqual([
      'claimed slow Job',
      'expired slow Job',
      'claimed heir Job',
      'finished heir Job',
    ]);
    expect((await vault.json('activity', '--since', '2999-01-01T00:00Z')).events).toEqual([]);
  });

  test('an agent does not finish what the user has cancelled', async () => {
    const vault = await open({ 'Inbox.md': '- [ ] Job\n' });
    const { id } = (await take(vault)).claim;
    await setStatus(vault.app, id, 'cancelled');
    await expect(perform(vault.app, { action: 'done', ids: id, owner: 'a' })).rejects.toThrow(
      /cancelled/,
    );
    expect(await story(vault)).toEqual(['claimed a Job', 'finished Job']);
  });

  test('a write with an owner leaves no claim on a task that nobody held', async () => {
    const vault = await open({ 'Inbox.md': '- [ ] Job\n' });
    await vault.json('priority', await vault.idOf('Job'), 'high', '--owner', 'a');
    expect((await readFleetState(vault.app)).claims).toEqual([]);
  });

  test('two hundred claims at once get a task each, from a few reads', async () => {
    const vault = await open({
      [TODAY]: note(...Array.from({ length: 190 }, (_, index) => `- [ ] Job ${index}`)),
    });
    const answers = await Promise.all(
      Array.from({ length: 200 }, (_, index) => take(vault, `agent ${index}`)),
    );
    expect(new Set(answers.flatMap(({ claim }) => claim?.id ?? [])).size).toBe(190);
    expect(new Set(answers.map(({ sources }) => sources[0].readAt)).size).toBe(1);
  });
});

test('a take that times out is given back', async () => {
  const { redis, options } = await withRedis();
  const { claims } = makeVault({}, options).app;
  await claims.list();
  redis.freeze();
  await expect(claims.take({ id: 'job', source: 'things' }, 'a', 600)).rejects.toThrow(/Redis/);
  await sleep(300);
  redis.thaw();
  expect(await claims.list()).toEqual([]);
});

test('an outage is "ask again", even with nothing else to read, and a deleted issue is not', async () => {
  const { hub, vault } = await withGitHub(1);
  const answer = () => claimNext(vault.open({ vaults: [] }), 'a', 60, 1);
  hub.intercept = () => ({ status: 502 });
  expect(await answer()).toMatchObject({ claim: null, retryAfter: 15 });
  for (const [status, retryAfter] of [
    [502, 15],
    [410, undefined],
  ]) {
    hub.intercept = ({ pathname }) => (pathname.endsWith('/comments') ? { status } : undefined);
    expect(await answer()).toMatchObject({ claim: null, retryAfter });
  }
});
