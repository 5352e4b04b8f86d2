import { expect, test } from 'vitest';
import { withRedis } from '../support/hub-vault';
import { serve } from '../support/mcp';
import { makeRepository } from '../support/repository';

test('servers in two worktrees share a backlog, and one without the Redis address is refused', async () => {
  const { options } = await withRedis();
  const { vault, main, addTree } = makeRepository({ 'TODO.md': '- [ ] Fix login\n' });
  const tree = addTree('tree');
  const start = ({ root }, env) =>
    serve({ flags: ['--vault', root], env: { ...vault.env, ...env } });
  const redis = { FRESHLIST_REDIS_URL: options.redisUrl };
  const [first, second, stripped] = await Promise.all([
    start(tree, redis),
    start(main, redis),
    start(main, {}),
  ]);
  const request = (claim) => ['suggest_next', { claim, where: 'is:open' }] as const;

  const { id } = (await first.call(...request('a'))).claim;
  tree.replace('login', 'login on Safari');
  for (const server of [first, second])
    expect(await server.call(...request('b'))).toMatchObject({ omitted: { claimed: 1 } });
  expect(await stripped.text(...request('b'))).toContain('FRESHLIST_REDIS_URL');
  const { stdout } = await vault.run('--vault', main.root, 'claims');
  expect(stdout).toMatch(/Only local claims.*FRESHLIST_REDIS_URL/);

  await first.call('complete_task', { id, owner: 'a' });
  expect(tree.read()).toContain('[x] Fix login on Safari');
  expect(await second.call(...request('b'))).toMatchObject({ omitted: { finished: 1 } });
});
