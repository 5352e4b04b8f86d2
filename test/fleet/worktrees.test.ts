import * as fs from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { connect } from '../../src/app/connections';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { DAY_MS } from '../../src/core/day';
import { allTasks } from '../../src/day/briefing';
import { LiveReads } from '../../src/day/live-reads';
import { readAll } from '../../src/day/read';
import { showTask } from '../../src/day/show';
import { toRecord } from '../../src/disk/records';
import { mapToOwnWorktree } from '../../src/disk/worktrees';
import { listActivity } from '../../src/fleet/activity';
import { releaseClaim } from '../../src/fleet/releasing';
import { renewClaim } from '../../src/fleet/renewing';
import { retryTask } from '../../src/fleet/retrying';
import { readFleetState } from '../../src/fleet/fleet-state';
import { openLocalStore } from '../../src/fleet/store/local';
import { openRedisStore } from '../../src/fleet/store/redis';
import { claimNext } from '../support/claims';
import { withRedis } from '../support/hub-vault';
import { makeRepository } from '../support/repository';
import { makeVault, note, titles } from '../support/vault';

const ONE = { 'TODO.md': '- [ ] Schema\n' };
const ask = ({ app }, owner = 'agent') => claimNext(app, owner, 600, 1, 'is:open');
const take = async (copy, owner?) => (await ask(copy, owner)).claim;
const act = ({ app }, action, ids, owner?) => perform(app, { action, ids, owner });
const listIds = async ({ app }) => (await allTasks(app)).tasks.map(({ id }) => id);

const listDay = ({ app }) => readAll(app);

function commit({ git }) {
  git('commit', '-am', 'Work');
  return String(git('rev-parse', 'HEAD')).trim();
}

afterEach(() => vi.useRealTimers());

function travel(days) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * DAY_MS, shouldAdvanceTime: true });
}

describe.each([
  ['the state folder', async () => ({})],
  ['Redis', async () => (await withRedis()).options],
])('in %s', (_, chooseStore) => {
  async function open(files = ONE) {
    const options = await chooseStore();
    const repository = makeRepository(files, options);
    return { ...repository, ...options, tree: repository.addTree('tree') };
  }

  test('worktrees share claims, failures and activity', async () => {
    const { main, tree, addTree } = await open();
    const { id } = await take(tree, 'first');
    expect(await ask(main)).toMatchObject({ claim: null, omitted: { claimed: 1 } });
    await releaseClaim(main.app, id, 'first', { failed: 'No luck' });
    const third = addTree('third');
    expect((await readFleetState(third.app)).stuck).toMatchObject([{ id }]);
    expect(await listActivity(third.app)).toMatchObject([{ what: 'failed' }, { what: 'claimed' }]);
  });

  test('a claim from the main folder is renewed, shown and finished in a worktree', async () => {
    const { main, tree } = await open({
      'TODO.md': note('- [ ] Schema 🆔 s', '- [ ] Import ⛔ s'),
    });
    const { id } = await take(main);
    await renewClaim(tree.app, id, 'agent', 600);
    expect((await showTask(tree.app, id)).task.claimedBy).toBe('agent');
    await act(tree, 'done', id, 'agent');
    expect(main.read()).not.toContain('[x]');
    const waiting = await ask(main);
    expect(waiting).toMatchObject({ claim: null, omitted: { finished: 1, blocked: 1 } });
    expect(waiting.retryAfter).toBeUndefined();
    main.write({ 'TODO.md': tree.read() });
    expect((await showTask(main.app, id)).task.finishedElsewhere).toBeUndefined();
    expect((await take(main)).title).toBe('Import');
  });

  test('a task that is unticked where it was finished is handed out, and then free everywhere', async () => {
    const { main, tree } = await open();
    const [id] = await listIds(tree);
    await act(tree, 'done', id);
    tree.write(ONE);
    expect(await take(main)).toBeNull();
    expect((await take(tree)).id).toBe(id);
    await releaseClaim(tree.app, id, 'agent');
    expect((await take(main)).id).toBe(id);
  });

  test('a merged task that is unticked by hand is handed out there, and then free everywhere', async () => {
    const { main, tree, addTree } = await open();
    const stale = addTree('stale');
    await act(tree, 'done', (await take(tree)).id);
    main.git('merge', commit(tree));
    await listDay(main);
    main.write(ONE);
    expect(await take(stale)).toBeNull();
    const { id } = await take(main);
    await releaseClaim(main.app, id, 'agent');
    expect((await take(stale)).id).toBe(id);
  });

  test('reopening a merged task frees it under its old wording too', async () => {
    const { main, tree, addTree } = await open();
    const stale = addTree('stale');
    await act(tree, 'done', (await take(tree)).id);
    main.write({ 'TODO.md': tree.read().replace('Schema', 'Schema #db') });
    await listDay(main);
    await act(main, 'reopen', (await listIds(main))[0]);
    expect((await take(stale)).title).toBe('Schema');
  });

  test('a tick that was only seen on another branch, or in an aborted merge, frees nothing', async () => {
    const { main, tree } = await open();
    await act(tree, 'done', (await take(tree)).id);
    const work = commit(tree);
    for (const [there, back] of [
      [`checkout ${work}`, 'checkout main'],
      [`merge --no-ff --no-commit ${work}`, 'merge --abort'],
    ]) {
      main.git(...there.split(' '));
      await listDay(main);
      main.git(...back.split(' '));
      expect(await ask(main)).toMatchObject({ claim: null, omitted: { finished: 1 } });
    }
  });

  test('a task that is finished in two checkouts can be unticked in either', async () => {
    const { main, tree } = await open();
    const [id] = await listIds(tree);
    for (const copy of [tree, main, main]) await act(copy, 'done', id);
    for (const copy of [tree, main]) {
      copy.write(ONE);
      expect((await showTask(copy.app, id)).task.finishedElsewhere).toBeUndefined();
    }
  });

  test('a task that is unticked and finished again is marked anew', async () => {
    const { main, tree } = await open();
    const [id] = await listIds(tree);
    for (const copy of [tree, main]) {
      await act(copy, 'done', id);
      copy.write(ONE);
    }
    await act(main, 'done', id);
    expect(await take(tree)).toBeNull();
  });

  test.each(['seen', 'unseen'])(
    'an old tick that was %s ends no claim on the reopened task',
    async (kind) => {
      const { main, tree } = await open();
      await act(tree, 'done', (await take(tree)).id);
      const ticked = { 'TODO.md': tree.read() };
      main.write(ticked);
      fs.utimesSync(join(main.root, 'TODO.md'), 1e9, 1e9);
      if (kind === 'seen') await listDay(main);
      tree.write(ONE);
      const { id } = await take(tree);
      if (kind === 'seen') main.write(ticked);
      await ask(main);
      expect((await readFleetState(main.app)).claims).toMatchObject([{ id }]);
      await renewClaim(tree.app, id, 'agent', 600);
      await releaseClaim(main.app, id, 'agent');
      expect((await take(tree)).id).toBe(id);
    },
  );

  test.each([
    ['the next claim', ask],
    ['listing the claims', ({ app }) => readFleetState(app)],
  ])('a tick by hand whose claim has expired is marked by %s', async (_, look) => {
    const { main, tree } = await open();
    const { id } = await take(tree);
    tree.replace('[ ]', '[x]');
    await tree.app.claims.renew({ id, source: 'vault' }, 'agent', 0.01);
    await expect.poll(() => tree.app.claims.list()).toEqual([]);
    await look(tree);
    expect(await ask(main)).toMatchObject({ claim: null, omitted: { finished: 1 } });
  });

  test.each([
    ['mark', (copy, id) => act(copy, 'done', id)],
    ['failure', ({ app }, id) => releaseClaim(app, id, 'agent', { failed: 'No luck' })],
  ])("a %s does not pass to a like task that takes its task's place", async (_, end) => {
    const { main, tree } = await open({ 'TODO.md': '- [ ] Write tests for the parser\n' });
    await end(tree, (await take(tree)).id);
    main.replace('the parser', 'the new parser');
    fs.utimesSync(join(main.root, 'TODO.md'), new Date(), new Date(Date.now() + 1000));
    expect(await take(main)).toBeNull();
    main.replace('new parser', 'lexer');
    expect((await take(main)).title).toBe('Write tests for the lexer');
  });

  test('a task file that is renamed and then put away keeps its owner, and is marked', async () => {
    const path = 'backlog/tasks/task-1 - Design.md';
    const { main, tree } = await open({
      'backlog/config.yml': 'statuses: ["To Do", "Done"]\n',
      [path]: '---\nid: task-1\ntitle: Design\nstatus: To Do\n---\n',
    });
    const { id } = await take(tree);
    tree.git('mv', path, 'backlog/tasks/task-1 - Plan.md');
    expect(await ask(tree, 'other')).toMatchObject({ claim: null, omitted: { claimed: 1 } });
    await renewClaim(tree.app, id, 'agent', 600);
    tree.git('mv', 'backlog/tasks', 'backlog/completed');
    await releaseClaim(tree.app, id, 'agent');
    expect(await ask(main)).toMatchObject({ claim: null, omitted: { finished: 1 } });
  });

  test('an agent can release its claim after its worktree was removed', async () => {
    const { main, tree } = await open();
    const { id } = await take(tree);
    main.git('worktree', 'remove', '--force', tree.root);
    expect((await releaseClaim(tree.app, id, 'agent')).released?.id).toBe(id);
    expect((await take(main)).id).toBe(id);
  });

  test('a mark outlasts its worktree, and holds in a new one at the same path', async () => {
    const { main, tree, addTree } = await open();
    await act(tree, 'done', (await take(tree)).id);
    main.git('worktree', 'remove', '--force', tree.root);
    expect(await ask(addTree('tree'))).toMatchObject({ claim: null, omitted: { finished: 1 } });
  });

  test('undo takes back only its own mark, and reopen any', async () => {
    const { main, tree } = await open();
    const [id] = await listIds(tree);
    await undo(tree.app, (await act(tree, 'done', id)).receipt);
    expect((await showTask(main.app, id)).task.finishedElsewhere).toBeUndefined();
    await act(tree, 'done', id);
    await undo(main.app, (await act(main, 'start', id)).receipt);
    main.replace('Schema', 'Schema #db');
    expect(await take(main)).toBeNull();
    await act(main, 'reopen', (await listIds(main))[0]);
    expect((await take(main)).title).toBe('Schema #db');
  });

  test('a mark hides neither a namesake nor the next instance', async () => {
    const { main, tree } = await open({
      'TODO.md': note(
        '- [ ] Test',
        '- [ ] Test',
        '- [ ] Water 🔁 every day 📅 2020-01-01 🏁 delete',
      ),
    });
    const { tasks } = await allTasks(tree.app);
    const [first, second] = tasks.filter(({ title }) => title === 'Test');
    for (const { id } of [first, tasks.find(({ recurrence }) => recurrence)])
      await act(tree, 'done', id);
    expect([(await take(main)).id, await take(main)]).toEqual([second.id, null]);
    main.write({ 'TODO.md': tree.read() });
    expect((await take(main)).title).toBe('Water');
  });

  test('a task that was retitled while it was held is marked under its old title too', async () => {
    const { main, tree } = await open();
    const { id } = await take(tree);
    await perform(tree.app, { action: 'edit', ids: id, values: { title: 'Tables' } });
    await act(tree, 'done', id, 'agent');
    expect(await ask(main)).toMatchObject({ claim: null, omitted: { finished: 1 } });
  });

  test('a held task that is ticked by hand is marked once its agent calls', async () => {
    const { main, tree } = await open();
    const { id } = await take(tree);
    tree.replace('[ ]', '[x]');
    await expect(renewClaim(tree.app, id, 'agent', 600)).rejects.toThrow(/finished/);
    expect(await ask(main)).toMatchObject({ claim: null, omitted: { finished: 1 } });
  });

  test('a held task that is ticked by hand is marked by the next claim there', async () => {
    const { main, tree } = await open();
    const { id } = await take(tree);
    tree.replace('[ ]', '[x]');
    await ask(tree);
    await releaseClaim(main.app, id, 'agent');
    expect(await ask(main)).toMatchObject({ claim: null, omitted: { finished: 1 } });
  });

  test('a claim on a task of one branch alone is not ended from another worktree', async () => {
    const { main, tree } = await open();
    tree.write({ 'TODO.md': '- [ ] Benchmark the parser\n' });
    const { id } = await take(tree);
    await renewClaim(main.app, id, 'agent', 600);
    expect((await readFleetState(main.app)).claims).toMatchObject([{ id }]);
    expect((await take(main, 'other')).title).toBe('Schema');
    expect(await take(tree, 'other')).toBeNull();
  });

  test('a mark follows a task that was reworded elsewhere while it was held', async () => {
    const { main, tree } = await open({ 'TODO.md': note('- [x] A', '- [ ] Fix login', '- [x] B') });
    const { id } = await take(main);
    main.replace('Fix login', 'Fix login on Safari');
    await act(tree, 'done', id, 'agent');
    expect(await ask(main)).toMatchObject({ claim: null, omitted: { finished: 1 } });
  });

  test('a vault in a sub-folder is shared, apart from the one beside it', async () => {
    const { main, tree, at } = await open({
      'a/TODO.md': ONE['TODO.md'],
      'b/TODO.md': ONE['TODO.md'],
    });
    await take(at(join(tree.root, 'a')));
    expect(await take(at(join(main.root, 'a')))).toBeNull();
    expect(await take(at(join(main.root, 'b')))).not.toBeNull();
  });

  test("a bare repository's worktrees share, even through relative links", async () => {
    const { vault, main, addTree } = await open();
    const bare = join(vault.home, 'bare.git');
    main.git('clone', '--bare', '.', bare);
    const [one, other] = [addTree('one', bare), addTree('other', bare)];
    other.write({ '.git': 'gitdir: ../bare.git/worktrees/other\n' });
    fs.writeFileSync(join(bare, 'worktrees/other/gitdir'), '../../../other/.git\n');
    expect([await take(one), await take(other)]).toMatchObject([{ title: 'Schema' }, null]);
  });

  test('a submodule shares with its own worktree, and with its place in another', async () => {
    const { vault, main, tree, at, addTree } = await open();
    const submodule = (copy, ...args) =>
      copy.git('-c', 'protocol.file.allow=always', 'submodule', ...args);
    main.git('clone', '.', join(vault.home, 'library'));
    for (const copy of [main, tree]) submodule(copy, 'add', join(vault.home, 'library'), 'lib');
    await take(at(join(main.root, 'lib')));
    expect(await take(at(join(tree.root, 'lib')))).toBeNull();
    expect(await take(addTree('of-lib', join(main.root, 'lib')))).toBeNull();
  });

  test('a name that is not committed yet does not part the worktrees', async () => {
    const { main, tree } = await open();
    main.write({ '.freshlist/config.json': { name: 'team' } });
    expect([await take(main), await take(tree)]).toMatchObject([{ title: 'Schema' }, null]);
  });

  test('what release 0.2.0 stored for a linked worktree still opens there', async () => {
    const { vault, tree, redisUrl } = await open({ 'TODO.md': note('- [ ] A', '- [ ] B') });
    const store = redisUrl ? await openRedisStore(redisUrl) : openLocalStore(vault.stateFolder);
    const scope = `vault ${redisUrl ? 'tree' : tree.root}`;
    const [held, failed] = await listIds(tree);
    const at = new Date().toISOString();
    const failures = [{ at, owner: 'old', reason: 'No luck' }];
    const record = { id: failed, title: 'B', failures, restsUntil: Date.now() + DAY_MS };
    await store.take({ scope, id: held }, 'old', DAY_MS, toRecord({ former: [] }));
    await store.setFailures({ scope, id: failed }, toRecord(record));
    await store.log(scope, toRecord({ at, what: 'failed', id: failed, title: 'B' }));
    store.close();

    expect((await ask(tree)).omitted).toMatchObject({ claimed: 1, resting: 1 });
    expect(await listActivity(tree.app)).toMatchObject([{ id: failed }]);
    await renewClaim(tree.app, held, 'old', 600);
    await act(tree, 'done', held, 'old');
    await retryTask(tree.app, failed);
    expect(await readFleetState(tree.app)).toMatchObject({ claims: [], stuck: [] });
  });
});

test("the sidebar's read of a merged tick lets it be unticked", async () => {
  const { main, addTree } = makeRepository(ONE);
  const tree = addTree('tree');
  await act(tree, 'done', (await take(tree)).id);
  main.write({ 'TODO.md': tree.read() });
  await new LiveReads(main.app, () => undefined).refresh('decision').all;
  main.write(ONE);
  expect(await take(main)).not.toBeNull();
});

test('a mark lasts for seven days in the state folder', async () => {
  const { main, addTree } = makeRepository(ONE);
  const tree = addTree('tree');
  await act(main, 'done', (await take(main)).id);
  travel(6.9);
  expect(await take(tree)).toBeNull();
  travel(0.2);
  expect(await take(tree)).not.toBeNull();
});

test('a mark lasts for seven days in Redis', async () => {
  const { redis, options } = await withRedis();
  const { main } = makeRepository(ONE, options);
  const { id } = await take(main);
  await act(main, 'done', id);
  const left = Number(redis.ask('PTTL', `freshlist:1:{vault app}/finished:${id}`));
  expect(left / DAY_MS).toBeCloseTo(7, 1);
});

test('separate clones share nothing locally, even inside worktrees', async () => {
  const { main, at, addTree } = makeRepository(ONE);
  for (const copy of [main, addTree('tree')]) {
    copy.git('clone', main.root, 'clone');
    expect(await take(at(join(copy.root, 'clone')))).not.toBeNull();
  }
});

test('a worktree inside the main folder is no part of its vault', async () => {
  const { main, addTree } = makeRepository(ONE);
  const tree = addTree('app/trees/one');
  expect(titles((await allTasks(main.app)).tasks)).toEqual(['Schema']);
  expect([await take(tree), await take(main)]).toMatchObject([{ title: 'Schema' }, null]);
});

test("a vault that was found in the main folder gives way to the worktree's own, if it has one", () => {
  const { main, addTree } = makeRepository(ONE);
  const tree = addTree('tree');
  main.write({ 'private/TODO.md': '' });
  const vaults = [main.root, join(main.root, 'private')];
  expect(vaults.map((each) => mapToOwnWorktree(each, tree.root))).toEqual([tree.root, vaults[1]]);
});

test("a worktree with no configuration follows the main folder's", async () => {
  const { main, addTree } = makeRepository({ 'TODO.md': '- [ ] Rotate keys #human-only\n' });
  main.write({ '.freshlist/config.json': { claimWhere: '-#human-only' } });
  expect(await ask(addTree('tree'))).toMatchObject({ claim: null, omitted: { 'not-allowed': 1 } });
});

test('an id that was handed out beside another vault works in a worktree', async () => {
  const { vault, main, addTree } = makeRepository(ONE);
  const [tree, other] = [addTree('tree'), makeVault({}, { name: 'notes' })];
  const beside = (...copies) => ({ app: vault.open({ vaults: copies.map(({ root }) => root) }) });
  const { id } = await take(beside(main, other));
  for (const { app } of [tree, beside(tree, other)]) await renewClaim(app, id, 'agent', 600);
  expect(await take(beside(main, tree))).toBeNull();
  expect(await listActivity(beside(main, tree).app)).toMatchObject([{ id }]);
  await act(tree, 'done', id, 'agent');
  expect(tree.read()).toContain('[x]');
});

describe('a process that has lost the Redis address', () => {
  const LOST = { code: 'misconfigured', message: expect.stringContaining('FRESHLIST_REDIS_URL') };

  async function lose() {
    const { redis, options } = await withRedis();
    const { vault, main, addTree } = makeRepository(ONE, options);
    const { id } = await take(main);
    const { root } = addTree('tree');
    const open = (FRESHLIST_REDIS_URL?) => {
      const { redisUrl, declinesRedis } = connect(
        { vaults: [], isOn: () => false },
        { FRESHLIST_REDIS_URL },
      );
      return { app: vault.open({ vaults: [root], redisUrl, declinesRedis }) };
    };
    return { redis, vault, id, open };
  }

  test('is told so in any worktree, for seven days, and can still read', async () => {
    const { redis, vault, id, open } = await lose();
    await expect(take(open(''))).rejects.toMatchObject(LOST);
    await expect(renewClaim(open().app, id, 'agent', 600)).rejects.toMatchObject(LOST);
    await expect(releaseClaim(open().app, id, 'agent')).rejects.toMatchObject(LOST);
    await expect(retryTask(open().app, id)).rejects.toMatchObject(LOST);
    expect(await listIds(open())).toEqual([id]);
    const { receipt, notices } = await act(open(), 'done', id, 'agent');
    expect(notices).toEqual([LOST.message]);
    await undo(open().app, receipt);
    for (const entry of fs.readdirSync(vault.stateFolder, { recursive: true, withFileTypes: true }))
      if (entry.isFile())
        expect(fs.readFileSync(join(entry.parentPath, entry.name), 'latin1')).not.toContain(
          redis.password,
        );
    travel(7.1);
    expect(await take(open())).not.toBeNull();
  });

  test('returns to local claims with "none"', async () => {
    const { open } = await lose();
    expect(await take(open('none'))).not.toBeNull();
    expect((await ask(open())).omitted).toMatchObject({ claimed: 1 });
  });
});
