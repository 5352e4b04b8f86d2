// A rewording moves a claim in several steps. Each test lets another process act between two of them.
import { describe, expect, test } from 'vitest';
import { releaseClaim } from '../../src/fleet/releasing';
import { renewClaim } from '../../src/fleet/renewing';
import { perform } from '../../src/changes/perform';
import { claimNext } from '../support/claims';
import { withRedis } from '../support/hub-vault';
import { makeVault, TODAY } from '../support/vault';

/** Runs `job` once, just before the app's first such call to its real claim store or vault. */
function interrupt({ claims, vaults: [vault] }, step, job) {
  const part = step in claims ? claims : vault;
  const original = part[step];
  part[step] = async (...args) => {
    part[step] = original;
    await job();
    return original.apply(part, args);
  };
}

describe.each([
  ['the state folder', async () => ({})],
  ['Redis', async () => (await withRedis()).options],
])('in %s', (_, optionsFor) => {
  async function claimed() {
    const vault = makeVault({ [TODAY]: '- [ ] Sand\n' }, await optionsFor());
    const [agent, user] = [vault.app, vault.open()];
    const { id } = (await claimNext(agent, 'agent', 600, 1)).claim;
    const reword = () => perform(user, { action: 'edit', ids: id, values: { title: 'Oil' } });
    return { vault, agent, user, id, reword, held: () => user.claims.list() };
  }

  test.each([
    ['read', 'old'],
    ['take', 'old'],
    ['take', 'new'],
    ['release', 'old'],
    ['release', 'new'],
  ])("a release before the rewording's %s, by the %s id, stays", async (step, which) => {
    const { vault, agent, user, id, reword, held } = await claimed();
    const seen = [];
    interrupt(user, step, async () => {
      const named = which === 'old' ? id : await vault.idOf('Oil');
      seen.push((await releaseClaim(agent, named, 'agent')).released?.owner, await held());
    });
    await reword();
    expect([...seen, await held()]).toEqual(['agent', [], []]);
  });

  test.each([
    ['release', {}],
    ['renew', { failed: 'No paper' }],
    ['release', { failed: 'No paper' }],
  ])("a rewording before the release's %s does not save the claim: %j", async (step, how) => {
    const { agent, id, reword, held } = await claimed();
    interrupt(agent, step, reword);
    const { released } = await releaseClaim(agent, id, 'agent', how);
    expect([released?.owner, await held()]).toEqual(['agent', []]);
  });

  test('a claim that its owner takes anew meanwhile is left alone', async () => {
    const { agent, user, id, reword, held } = await claimed();
    interrupt(user, 'release', async () => {
      await releaseClaim(agent, id, 'agent');
      await claimNext(agent, 'agent', 600, 1);
    });
    await reword();
    expect(await held()).toMatchObject([{ title: 'Oil', former: [] }]);
  });

  test('a renewal follows a claim that has just moved', async () => {
    const { agent, id, reword, held } = await claimed();
    interrupt(agent, 'renew', reword);
    const [{ expiresAt }] = (await renewClaim(agent, id, 'agent', 6000)).claims;
    expect(await held()).toMatchObject([{ title: 'Oil', expiresAt }]);
  });

  test.each(['take', 'release'])("a renewal before the rewording's %s lasts", async (step) => {
    const { agent, user, id, reword, held } = await claimed();
    interrupt(user, step, () => renewClaim(agent, id, 'agent', 6000));
    await reword();
    const [moved, ...others] = await held();
    expect([moved.title, others]).toEqual(['Oil', []]);
    expect(Date.parse(moved.expiresAt)).toBeGreaterThan(Date.now() + 3_000_000);
  });

  test('a rewording just after a renewal does not make its owner give up', async () => {
    const { agent, id, reword } = await claimed();
    interrupt(agent, 'log', reword);
    expect((await renewClaim(agent, id, 'agent', 6000)).claims[0]).toMatchObject({
      owner: 'agent',
    });
  });
});
