import { describe, expect, test } from 'vitest';
import { suggest } from '../../src/fleet/claiming';
import { checkClaim, renewClaim } from '../../src/fleet/renewing';
import { releaseClaim } from '../../src/fleet/releasing';
import { retryTask } from '../../src/fleet/retrying';
import { readFleetState } from '../../src/fleet/fleet-state';
import { isBlockingLabel } from '../../src/sources/github/labels';
import { postpone } from '../support/actions';
import { minutesAgo } from '../support/github';
import { withGitHub, withRedis } from '../support/hub-vault';

const ID = 'team/tool#1';
const take = (app, where?) => suggest(app, { limit: 1, claim: 'agent', ttl: 600, where });

describe.each(['local', 'Redis'])('with %s claims', (store) => {
  test('an answered issue is in hand until somebody else speaks, or it is retried', async () => {
    const shared = store === 'Redis' ? (await withRedis()).options : undefined;
    const { hub, vault } = await withGitHub(1, {}, shared && { redisUrl: shared.redisUrl });
    const { app } = vault;
    // On Redis the person is at another machine than the agent.
    const person = shared ? vault.open({ stateFolder: `${vault.stateFolder}-other` }) : app;
    const expectInHand = async () =>
      expect(await take(app)).toMatchObject({
        claim: null,
        retryAfter: undefined,
        omitted: { 'in-hand': 1 },
      });
    const expectFree = async (release = {}) => {
      const answer = await take(app);
      expect(answer.claim?.id).toBe(ID);
      await releaseClaim(app, ID, 'agent', release);
      return answer.suggestions[0].task;
    };

    hub.speak(1, 'Dev', minutesAgo(5000));
    hub.speak(1, 'ci[bot]', minutesAgo(4000));
    await expectInHand();
    expect((await vault.briefing()).inbox).toMatchObject([{ inHand: true }]);
    expect([(await retryTask(person, ID)).changed, (await retryTask(person, ID)).changed]).toEqual([
      true,
      false,
    ]);
    expect(await expectFree({ failed: 'No luck', retryIn: 0 })).not.toHaveProperty('failures');
    await expectFree();
    hub.speak(1, 'Dev', minutesAgo(3000));
    await expectInHand();
    hub.speak(1, 'other');
    await expectFree();
  });
});

test('a blocked or postponed issue is counted and not claimed, even if the list lags or it is retried', async () => {
  const { hub, vault } = await withGitHub(4);
  hub.issue(2).labels = [{ name: 'WontFix' }];
  hub.issue(3).issue_dependencies_summary = { blocked_by: 1 };
  hub.intercept = ({ pathname }) =>
    pathname.endsWith('/issues/1') ? { json: { ...hub.issue(1), labels: ['blocked'] } } : undefined;
  await postpone(vault.app, 'team/tool#4', 'tomorrow');
  expect((await retryTask(vault.app, 'team/tool#2')).notices).toEqual([
    expect.stringMatching(/No agent gets it/),
  ]);
  for (const where of [undefined, 'source:github']) {
    const { claim, retryAfter, omitted } = await take(vault.app, where);
    expect([claim, retryAfter, omitted]).toEqual([
      null,
      undefined,
      { blocked: 3, 'not-started': 1 },
    ]);
  }
});

test('a request for a review is claimed unless a filter keeps it out, and is in hand once I comment', async () => {
  const { hub, vault } = await withGitHub(0);
  hub.askReview(1);
  hub.review(1, 'Dev', minutesAgo(60));
  hub.issue(1).requested_reviewers = [{ login: 'Dev' }];
  expect((await take(vault.app, '-#review-requested')).claim).toBeNull();
  expect((await take(vault.app)).claim?.id).toBe(ID);
  hub.comment(1, 'Dev');
  await releaseClaim(vault.app, ID, 'agent');
  expect(await take(vault.app)).toMatchObject({ claim: null, omitted: { 'in-hand': 1 } });
});

test.each([
  ['Blocked', true],
  ['status: blocked', true],
  ['🚫 blocked by upstream', true],
  ["won't fix", true],
  ['unblocked', false],
  ['not blocked', false],
  ['blocker', false],
])('whether the label %j blocks is %s', (label, blocks) =>
  expect(isBlockingLabel(label)).toBe(blocks),
);

test('my own comment does not withdraw a held issue, and a label that blocks it does', async () => {
  const { hub, vault } = await withGitHub(1);
  await take(vault.app);
  hub.speak(1, 'Dev');
  expect((await renewClaim(vault.app, ID, 'agent', 600)).claims).toHaveLength(1);
  hub.issue(1).labels = ['wontfix'];
  await expect(renewClaim(vault.app, ID, 'agent', 600)).rejects.toThrow(/blocked/);
});

test('a retry that cannot tell who spoke last says so', async () => {
  const { hub, vault } = await withGitHub(1);
  hub.intercept = ({ pathname }) => (pathname.endsWith('/comments') ? { status: 404 } : undefined);
  await expect(retryTask(vault.app, ID)).rejects.toThrow(/Nothing was freed.*404/);
});

test("the runner's frequent check sends nothing, and a closed issue's failures are forgotten", async () => {
  const { hub, vault } = await withGitHub(1);
  await take(vault.app);
  hub.log.length = 0;
  await checkClaim(vault.app, ID, 'agent');
  expect(hub.log).toEqual([]);
  await releaseClaim(vault.app, ID, 'agent', { failed: 'No luck' });
  expect((await readFleetState(vault.app)).stuck).toHaveLength(1);
  Object.assign(hub.issue(1), { state: 'closed', closed_at: minutesAgo(0) });
  expect((await readFleetState(vault.app)).stuck).toEqual([]);
});

test.each([
  ['in-hand', (hub) => hub.speak(1, 'Dev')],
  ['blocked', (hub) => (hub.issue(1).labels = ['blocked'])],
  ['someday', (_, app) => postpone(app, ID, 'someday')],
])(
  'a line that links to an issue which is %s is not handed out in its place',
  async (reason, hold) => {
    const link = 'https://github.com/team/tool/issues/1';
    const soon = minutesAgo(-3 * 24 * 60).slice(0, 10);
    const { hub, vault } = await withGitHub(1, {
      'Inbox.md': `- [ ] ${link}\n`,
      'Later.md': `- [ ] ${link}\n`,
      'Soon.md': `- [ ] ${link} 📅 ${soon}\n`,
    });
    await hold(hub, vault.app);
    for (const where of [undefined, 'is:open'])
      expect(await take(vault.app, where)).toMatchObject({ claim: null, omitted: { [reason]: 1 } });
  },
);
