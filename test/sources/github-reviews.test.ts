import { expect, onTestFinished, test, vi } from 'vitest';
import { briefing, freshnessReport } from '../../src/day/briefing';
import { select } from '../../src/day/select';
import { suggest } from '../../src/fleet/claiming';
import { renewClaim } from '../../src/fleet/renewing';
import { freshnessInWords } from '../../src/sources/words';
import { minutesAgo } from '../support/github';
import { withGitHub } from '../support/hub-vault';
import { titles } from '../support/vault';

const statusOf = ({ sources }) => sources.find(({ name }) => name === 'github');
const onSearch = (reply) => (url) => (url.pathname === '/search/issues' ? reply : undefined);

const passMinutes = (minutes) => passSeconds(minutes * 60);

function passSeconds(seconds) {
  const now = Date.now() + seconds * 1000;
  vi.useFakeTimers({ toFake: ['Date'] });
  vi.setSystemTime(now);
  onTestFinished(() => vi.useRealTimers());
}

test('a request is my turn until I review, whatever I comment, and again when I am asked again', async () => {
  const { hub, vault } = await withGitHub(0);
  hub.askReview(1);
  hub.comment(1, 'Dev', minutesAgo(5));
  const asked = {
    inbox: [{ id: 'team/tool#1', status: 'open', tags: ['review-requested'] }],
    next: [
      {
        verified: true,
        reasons: expect.arrayContaining([
          { code: 'your-turn', points: 12, why: 'waiting for your review' },
        ]),
      },
    ],
  };
  expect(await vault.briefing()).toMatchObject(asked);
  hub.review(1, 'Dev');
  expect(await vault.briefing()).toMatchObject({ inbox: [], next: [], logbook: [] });
  expect(await vault.briefing()).toMatchObject({ inbox: [], next: [] });
  hub.issue(1).requested_reviewers = [{ login: 'dev' }];
  passSeconds(20);
  expect(await vault.briefing()).toMatchObject(asked);
});

test.each([
  ['closed', { state: 'closed' }],
  ['a draft again', { draft: true }],
  ['asked only of my team', { requested_reviewers: [], requested_teams: [{ slug: 'core' }] }],
])('what search still finds, though it is %s, is not suggested', async (_, fields) => {
  const { hub, vault } = await withGitHub(0);
  for (let number = 1; number <= 12; number++) hub.askReview(number, fields);
  hub.askReview(13);
  expect(titles((await select(vault.app, 3)).suggestions)).toEqual(['Pull 13']);
});

test('one that is assigned too shows once, and stays when I have reviewed', async () => {
  const { hub, vault } = await withGitHub(0);
  hub.askReview(1, { assignees: [{ login: 'Dev' }] });
  expect((await vault.briefing()).inbox).toMatchObject([{ tags: ['review-requested'] }]);
  hub.review(1, 'Dev');
  expect((await vault.briefing()).inbox).toMatchObject([{ tags: [] }]);
});

test('a request that cannot be checked says so', async () => {
  const { hub, vault } = await withGitHub(0);
  hub.askReview(1);
  hub.intercept = ({ pathname }) => (pathname.endsWith('/pulls/1') ? { status: 404 } : undefined);
  expect((await select(vault.app, 3)).suggestions).toMatchObject([{ verified: false }]);
});

test('every page of the search is read, and programs that ask together share it', async () => {
  const { hub, vault } = await withGitHub(0);
  for (let number = 1; number <= 101; number++) hub.askReview(number);
  // The clock stands still, so no program gives up waiting for another's search.
  passMinutes(0);
  const answers = await Promise.all([1, 2, 3, 4].map(() => briefing(vault.open())));
  expect(answers.map(({ inbox }) => inbox.length)).toEqual([101, 101, 101, 101]);
  expect(hub.countSearches()).toBe(2);
});

test('a new request shows at once, or the answer says how old its requests are, and a minute has five searches', async () => {
  const { hub, vault } = await withGitHub(0);
  const answers = [];
  for (let second = 1; second <= 60; second++) {
    passSeconds(1);
    if (second <= 4) hub.askReview(second);
    answers.push(await briefing(vault.open()));
  }
  expect(answers.slice(0, 4).map(({ inbox }) => inbox.length)).toEqual([1, 2, 3, 3]);
  expect(answers.findIndex((answer) => statusOf(answer).older)).toBe(3);
  expect(statusOf(answers[3])).toMatchObject({
    older: { readAt: statusOf(answers[2]).readAt },
    problems: [],
  });
  expect(freshnessInWords(statusOf(answers[3]), vault.app.clock())).toMatch(
    /review requests 1 second earlier, since .*search's limit/,
  );
  expect([answers[20].inbox.length, hub.countSearches()]).toEqual([4, 5]);
});

test('however often Refresh has searched, the next search is held back for a minute at most', async () => {
  const { hub, vault } = await withGitHub(0);
  const [, source] = vault.app.sources;
  for (let press = 1; press <= 8; press++) {
    passSeconds(1);
    await source.read({ clock: vault.app.clock(), everyByte: true });
  }
  hub.askReview(1);
  passSeconds(59);
  expect((await vault.briefing()).inbox).toEqual([]);
  passSeconds(1);
  expect(titles((await vault.briefing()).inbox)).toEqual(['Pull 1']);
});

test('a search that began after a command was asked serves it, and an earlier one does not', async () => {
  const { hub, vault } = await withGitHub(0);
  passSeconds(0);
  const askedAt = Date.now();
  passSeconds(1);
  await vault.briefing();
  passSeconds(1);
  expect(statusOf(await briefing(vault.open({}, { askedAt }))).older).toBeUndefined();
  expect(hub.countSearches()).toBe(1);
  await briefing(vault.open({}, { askedAt: Date.now() }));
  expect(hub.countSearches()).toBe(2);
});

test('the last searches of a limit that other machines spend too are kept for Refresh', async () => {
  const { hub, vault } = await withGitHub(0);
  passSeconds(0);
  const headers = { 'x-ratelimit-remaining': 5, 'x-ratelimit-reset': Date.now() / 1000 + 30 };
  const json = { total_count: 0, incomplete_results: false, items: [] };
  hub.intercept = onSearch({ headers, json });
  await vault.briefing();
  hub.intercept = () => undefined;
  hub.askReview(1);
  passSeconds(20);
  expect(await vault.briefing()).toMatchObject({ inbox: [], sources: [{}, { older: {} }] });
  const [, source] = vault.app.sources;
  const refreshed = await source.read({ clock: vault.app.clock(), everyByte: true });
  expect(titles(refreshed.tasks())).toEqual(['Pull 1']);
  passSeconds(30);
  expect(statusOf(await vault.briefing()).older).toBeUndefined();
});

test('one that I have reviewed leaves the Inbox, however far from the top it is', async () => {
  const { hub, vault } = await withGitHub(12);
  for (const issue of hub.issues) issue.labels = ['P0'];
  hub.askReview(13);
  expect((await vault.briefing()).inbox).toHaveLength(13);
  hub.review(13, 'Dev');
  hub.log.length = 0;
  expect((await vault.briefing()).inbox).toHaveLength(12);
  expect(hub.log.filter(({ path }) => path.includes('/13'))).toHaveLength(1);
});

test('a renewal makes no search and uses no quota, sees a new label, and leaves the requests their age', async () => {
  const { hub, vault } = await withGitHub(0);
  hub.askReview(1);
  const { claim } = await suggest(vault.app, { claim: 'a', limit: 1, ttl: 600 });
  const renew = () => renewClaim(vault.open(), claim.id, 'a', 600);
  hub.log.length = 0;
  await renew();
  expect([hub.countSearches(), hub.log.filter(({ status }) => status !== 304)]).toEqual([0, []]);
  hub.issue(1).labels = ['blocked'];
  await expect(renew()).rejects.toThrow(/blocked/);
  hub.stop();
  const { state, readAt, older } = statusOf(await vault.briefing());
  expect([state, older.readAt < readAt]).toEqual(['cached', true]);
});

test("search's limit is obeyed by every program, and stops nothing else", async () => {
  const { hub, vault } = await withGitHub(1);
  hub.askReview(2);
  await vault.briefing();
  passMinutes(2);
  hub.intercept = onSearch({ status: 403, headers: { 'retry-after': '600' } });
  await vault.briefing();
  hub.log.length = 0;
  hub.assign(3);
  const answer = await briefing(vault.open());
  expect(statusOf(answer)).toMatchObject({
    state: 'fresh',
    problems: [{ code: 'incomplete', message: expect.stringMatching(/review.*search.*limit/) }],
  });
  expect([
    titles(answer.inbox),
    answer.next.map(({ verified }) => verified),
    hub.countSearches(),
  ]).toEqual([['Bug 1', 'Bug 3', 'Pull 2'], [true, true, true], 0]);
});

test.each([
  [{ status: 422 }, /failed.*422/],
  [{ text: '<html>' }, /failed/],
  [{ json: { total_count: 0, incomplete_results: true, items: [] } }, /incomplete/],
])('a search that gets %j is a problem, and loses no earlier find', async (reply, cause) => {
  const { hub, vault } = await withGitHub(0);
  hub.askReview(1);
  await vault.briefing();
  passMinutes(2);
  hub.intercept = onSearch(reply);
  for (const answer of [await vault.briefing(), await briefing(vault.open())])
    expect([titles(answer.inbox), statusOf(answer).problems]).toEqual([
      ['Pull 1'],
      [{ code: 'incomplete', message: expect.stringMatching(cause) }],
    ]);
  hub.intercept = () => undefined;
  passMinutes(2);
  expect(statusOf(await vault.briefing()).problems).toEqual([]);
});

test.each([
  ['secret-token', 'gist, repo', undefined],
  ['secret-token', undefined, undefined],
  ['secret-token', 'public_repo, repo:status', /only some repositories.*lacks the "repo" scope/],
  ['secret-token', '', /only some repositories.*lacks the "repo" scope/],
  ['github_pat_x', undefined, /only some repositories.*fine-grained/],
])(
  'the report alone says what the token %s with the scopes %j cannot see',
  async (token, scopes, limit) => {
    const { hub, vault } = await withGitHub(1);
    hub.token = token;
    const app = vault.open({}, { token: async () => hub.token });
    await briefing(app);
    hub.scopes = scopes;
    expect(statusOf(await freshnessReport(app)).problems).toEqual(
      limit ? [{ code: 'incomplete', message: expect.stringMatching(limit) }] : [],
    );
    expect(statusOf(await briefing(app))).toMatchObject({ state: 'fresh', problems: [] });
  },
);
