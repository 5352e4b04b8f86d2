import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { briefing } from '../../src/day/briefing';
import { releaseClaim } from '../../src/fleet/releasing';
import { renewClaim } from '../../src/fleet/renewing';
import { readFleetState } from '../../src/fleet/fleet-state';
import { select } from '../../src/day/select';
import { claimNext } from '../support/claims';
import { capture, postpone, setStatus } from '../support/actions';
import { withGitHub, withRedis } from '../support/hub-vault';
import { makeVault, note, titles, TODAY } from '../support/vault';

const backlog = (size) => ({
  [TODAY]: note(...Array.from({ length: size }, (_, index) => `- [ ] Job ${index}`)),
});
const fleet = (size, work) =>
  Promise.all(Array.from({ length: size }, (_, index) => work(`agent ${index}`)));
const claim = async (app, owner) => (await claimNext(app, owner, 60, 3)).claim;

describe.each(['the state folder', 'Redis'])('in %s', (store) => {
  const open = async (files) =>
    makeVault(files, store === 'Redis' ? (await withRedis()).options : {});

  test('thirty processes share twenty tasks, one owner each', async () => {
    const vault = await open(backlog(20));
    const won = (await fleet(30, (owner) => vault.json('next', '--claim', owner))).filter(
      (answer) => answer.claim,
    );
    expect(won).toHaveLength(20);
    expect(
      new Map((await vault.briefing()).today.map(({ id, claimedBy }) => [id, claimedBy])),
    ).toEqual(new Map(won.map(({ claim, suggestions }) => [suggestions[0].task.id, claim.owner])));
  });

  test('processes that claim and finish do each task once, and leave no claim', async () => {
    const vault = await open(backlog(15));
    const finished = [];
    await fleet(5, async (owner) => {
      for (let held; (held = (await vault.json('next', '--claim', owner)).claim);)
        finished.push(await vault.json('done', held.id));
    });
    expect(finished.map(({ changed }) => changed)).toEqual(Array(15).fill(true));
    expect(await vault.json('claims')).toEqual({ claims: [] });
  });

  test('a recurring task keeps its owner when a new date gives it a new id', async () => {
    const vault = await open({ 'A.md': '- [ ] Water 🔁 every week ⏳ 2026-05-11\n' });
    const { id } = await claim(vault.app, 'first');
    const { task } = await postpone(vault.app, id, 'today');
    expect(task.id).not.toBe(id);
    expect(await claim(vault.app, 'second')).toBeNull();
    expect((await readFleetState(vault.app)).claims).toMatchObject([
      { id: task.id, owner: 'first' },
    ]);
  });

  test.each([
    ['a new tag', { [TODAY]: note('## Acme', '- [ ] Bill #work') }],
    ['a namesake above it', { [TODAY]: note('## Bolt', '- [ ] Bill 🔽', '## Acme', '- [ ] Bill') }],
    [
      'a new date',
      { [TODAY]: note('## Acme', '- [ ] Bill 🔁 every week 📅 2026-05-11') },
      '🔁 every week 📅 2026-05-12',
    ],
    ["a 🆔 line's rewording", { [TODAY]: note('## Acme', '- [ ] Send the bill 🆔 b') }, '🆔 b'],
  ])('a claim follows its task through %s', async (_, edited, fields = '') => {
    const vault = await open({ [TODAY]: note('## Acme', `- [ ] Bill ${fields}`) });
    const { id } = await claim(vault.app, 'first');
    vault.write(edited);
    const held = (await vault.briefing()).today.filter(({ claimedBy }) => claimedBy);
    expect(held).toMatchObject([
      { claimedBy: 'first', line: vault.read().trim().split('\n').length },
    ]);
    expect((await claim(vault.app, 'second'))?.id).not.toBe(held[0].id);
    for (const each of [id, held[0].id]) await renewClaim(vault.app, each, 'first', 60);
    await setStatus(vault.app, id, 'done');
    expect(vault.read()).toMatch(/\[x\].*\n$/);
    expect((await readFleetState(vault.app)).claims.map(({ owner }) => owner)).not.toContain(
      'first',
    );
  });

  test('a claim follows a rolled-over copy', async () => {
    const vault = await open({ 'Daily/2026-05-12.md': '- [ ] Bill\n' });
    await claim(vault.app, 'first');
    vault.write({ [TODAY]: '- [ ] Bill\n' });
    expect(await claim(vault.app, 'second')).toBeNull();
    await releaseClaim(vault.app, await vault.idOf('Bill'), 'first');
    expect(await claim(vault.app, 'second')).not.toBeNull();
  });

  test("a deleted task's claim cannot be renewed, and does not pass to its namesake", async () => {
    const vault = await open({ [TODAY]: note('## Acme', '- [ ] Bill', '## Bolt', '- [ ] Bill') });
    const { id } = await claim(vault.app, 'first');
    vault.write({ [TODAY]: note('## Acme', '## Bolt', '- [ ] Bill') });
    expect(await claim(vault.app, 'second')).not.toBeNull();
    await expect(renewClaim(vault.app, id, 'first', 60)).rejects.toThrow(/cannot be found/);
  });

  test('capturing a finished title again makes a new task', async () => {
    const vault = await open({});
    const { task: first } = await capture(vault.app, 'Call the vet');
    await setStatus(vault.app, first.id, 'done');
    const { task: second } = await capture(vault.app, 'Call the vet');
    expect(await setStatus(vault.app, first.id, 'done')).toMatchObject({ changed: false });
    expect(await claim(vault.app, 'mine')).toMatchObject({ id: second.id });
  });

  test('a claimed task stays listed, is not suggested, and answers only to its owner', async () => {
    const vault = await open(backlog(2));
    const { id, expiresAt } = await claim(vault.app, 'mine');
    expect(await select(vault.app, 3)).toMatchObject({
      suggestions: [{ task: { title: 'Job 1' } }],
      omitted: { claimed: 1 },
    });
    for (const command of ['renew', 'release']) {
      expect(await vault.run(command, id, '--owner', 'other')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('held by mine'),
      });
    }
    const { claims } = await vault.json(
      'renew',
      id.slice(0, 8),
      '--owner',
      'mine',
      '--ttl',
      '3600',
    );
    expect(Date.parse(claims[0].expiresAt) - Date.parse(expiresAt)).toBeGreaterThan(3_000_000);
    await vault.json('release', id, '--owner', 'mine');
    expect((await claim(vault.app, 'other')).id).toBe(id);
  });

  test('an expired lease cannot be renewed, and has one heir', async () => {
    const vault = await open(backlog(1));
    const { id } = (await claimNext(vault.app, 'dead', 0.05, 1)).claim;
    await sleep(100);
    await expect(renewClaim(vault.app, id, 'dead', 60)).rejects.toThrow(/expired/);
    expect(
      (await fleet(6, (owner) => vault.json('next', '--claim', owner))).filter(
        (answer) => answer.claim,
      ),
    ).toHaveLength(1);
  });

  test('a task that is finished between the ranking and the taking is not handed out', async () => {
    const vault = await open(backlog(2));
    const { claims } = vault.app;
    const take = claims.take.bind(claims);
    claims.take = (...args) => (
      vault.write({ [TODAY]: note('- [x] Job 0', '- [ ] Job 1') }),
      take(...args)
    );
    expect(titles((await claimNext(vault.app, 'late', 60, 3)).suggestions)).toEqual(['Job 1']);
    expect(await claims.list()).toHaveLength(1);
  });

  test('a claim holds for every line with the 🆔, and ends when the task is ticked by hand', async () => {
    const vault = await open({ 'A.md': '- [ ] Job 🆔 j 📅 2020-01-01' });
    const { id } = await claim(vault.app, 'first');
    vault.write({ [TODAY]: '- [ ] Job 🆔 j' });
    expect(await claim(vault.app, 'second')).toBeNull();
    vault.write({ 'A.md': '- [x] Job 🆔 j 📅 2020-01-01' });
    await expect(renewClaim(vault.app, id, 'first', 60)).rejects.toThrow(/finished/);
    expect((await readFleetState(vault.app)).claims).toEqual([]);
  });

  test('a reopened task can be claimed again; an inbox note never; another vault has its own', async () => {
    const vault = await open({ ...backlog(1), 'Inbox/Note.md': '' });
    const { id } = await claim(vault.app, 'a');
    expect(await claimNext(vault.app, 'b', 60, 3)).toMatchObject({
      claim: null,
      suggestions: [],
      omitted: { claimed: 1, 'inbox-note': 1 },
    });
    const other = makeVault(backlog(1), { name: 'other' });
    expect((await claim(vault.open({ vaults: [other.root] }), 'c')).id).toBe(id);
    await setStatus(vault.app, id, 'done');
    await setStatus(vault.app, id, 'open');
    expect((await claim(vault.app, 'b')).id).toBe(id);
  });
});

test('copies of a vault share claims by name, and a finished task stays so while the note syncs', async () => {
  const { options } = await withRedis();
  const files = { ...backlog(2), '.freshlist/config.json': { name: 'team' } };
  const [here, there] = ['a', 'b'].map((name) => makeVault(files, { ...options, name }));
  const { id } = await claim(here.app, 'here');
  await setStatus(here.app, id, 'done');
  expect(await claimNext(there.app, 'there', 60, 3)).toMatchObject({
    suggestions: [{ task: { title: 'Job 1' } }],
    omitted: { finished: 1 },
  });
  expect(await claim(here.app, 'here')).toBeNull();
});

test.each(['stop', 'freeze'])(
  'after Redis is made to %s, claiming fails without the password, and reads own up',
  async (how) => {
    const { redis, options } = await withRedis();
    const vault = makeVault(backlog(1), options);
    await redis[how]();
    const [claiming, listing] = await Promise.all([
      vault.run('next', '--claim', 'a'),
      vault.run('list'),
    ]);
    expect(claiming).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Redis at 127.0.0.1'),
    });
    expect(listing).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(
        /Job 0.*Vault: read at [^,]+ · Redis: failed, so owners are unknown/s,
      ),
      stderr: expect.stringContaining('Owners are unknown'),
    });
    expect(JSON.stringify([claiming, listing])).not.toContain(redis.password);
    expect(
      (await briefing(vault.open({ redisUrl: undefined }))).today[0].claimedBy,
    ).toBeUndefined();
  },
);

test('a wrong password is named, and not shown', async () => {
  const { redis } = await withRedis();
  const { app } = makeVault(backlog(1), {
    redisUrl: redis.url.replace(redis.password, 'mistaken'),
  });
  await expect(claim(app, 'a')).rejects.toThrow(/^(?!.*mistaken).*password or the user is wrong/);
});

test('an issue is verified and still open however far down it was, and one in hand is passed over', async () => {
  const { hub, vault } = await withGitHub(16);
  for (let count = 0; count < 11; count++) await claim(vault.app, 'busy');
  const { claims } = vault.app;
  const take = claims.take.bind(claims);
  claims.take = (...args) => {
    hub.comment(12, 'Dev');
    hub.issue(13).state = 'closed';
    hub.issue(14).assignees = [];
    hub.intercept = ({ pathname }) =>
      pathname.endsWith('/15/comments') ? { status: 404 } : undefined;
    return take(...args);
  };
  expect(await claimNext(vault.app, 'last', 60, 3)).toMatchObject({
    suggestions: [{ task: { id: 'team/tool#16', claimedBy: 'last' }, verified: true }],
    omitted: { claimed: 11, 'in-hand': 1, unverified: 1 },
  });
  expect(await claims.list()).toHaveLength(12);
});

test('offline, no issue is claimed unless verifying is turned off', async () => {
  const { hub, vault } = await withGitHub(1);
  await vault.briefing();
  hub.stop();
  expect(await vault.json('next', '--claim', 'a')).toMatchObject({
    claim: null,
    omitted: { unverified: 1 },
  });
  expect(await vault.json('next', '--claim', 'a', '--no-verify')).toMatchObject({
    claim: { id: 'team/tool#1' },
    suggestions: [{ verified: false }],
  });
});

test("a line that links an issue shares the issue's claim, and its doubt", async () => {
  const { hub, vault } = await withGitHub(1, {
    'Inbox.md': '- [ ] https://github.com/team/tool/issues/1',
  });
  const { id } = await claim(vault.app, 'first');
  expect(await claim(vault.open({ github: undefined }), 'second')).toBeNull();
  hub.stop();
  const blind = vault.open({ stateFolder: vault.file('../other') });
  expect([id, await claimNext(blind, 'second', 60, 3)]).toMatchObject([
    'team/tool#1',
    { claim: null, omitted: { unverified: 1 } },
  ]);
});
