import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { briefing } from '../../src/day/briefing';
import { findToken } from '../../src/app/connections';
import { select } from '../../src/day/select';
import { readPriority } from '../../src/sources/github/labels';
import { row } from '../../src/sources/github/row';
import { setStatus } from '../support/actions';
import { minutesAgo, startGitHub } from '../support/github';
import { withGitHub } from '../support/hub-vault';
import { serve } from '../support/mcp';
import { addProgram, titles } from '../support/vault';

const numbers = ({ suggestions }) => suggestions.map(({ task }) => Number(task.id.split('#')[1]));
const statusOf = ({ sources }) => sources.find(({ name }) => name === 'github');
const waiting = ({ suggestions }) =>
  titles(suggestions.filter(({ reasons }) => reasons.some(({ points }) => points === 12)));
const upTo = (last, first = 1) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

test('issues are sorted into Today, Inbox and Logbook, over all pages', async () => {
  const { hub, vault } = await withGitHub(205);
  hub.issue(1).milestone = { due_on: '2020-02-02T08:00:00Z' };
  Object.assign(hub.issue(2), {
    state: 'closed',
    closed_at: minutesAgo(0),
    state_reason: 'not_planned',
  });
  Object.assign(hub.issue(3), {
    state: 'closed',
    closed_at: minutesAgo(3000),
    updated_at: minutesAgo(0),
  });
  expect(await vault.briefing()).toMatchObject({
    today: [{ id: 'team/tool#1', due: '2020-02-02' }],
    logbook: [{ id: 'team/tool#2', status: 'cancelled' }],
    inbox: { length: 202 },
  });
});

test('with nothing changed, a decision an hour later is ten checks, the pages and a search, and none costs quota', async () => {
  // A new day asks for another fortnight of closed issues, so the hour must lie within one day.
  const noon = new Date().setHours(12);
  vi.useFakeTimers({ toFake: ['Date'], now: noon, shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const { hub, vault } = await withGitHub(150);
  await select(vault.app, 3);
  hub.log.length = 0;
  vi.setSystemTime(noon + 3_600_000);
  await select(vault.open(), 3);
  expect(hub.log.filter(({ status }) => status !== 304)).toEqual([]);
  expect(hub.log).toHaveLength(10 + 3 + 1);
});

test('the top is checked, ranked again and checked again, until all of it is verified', async () => {
  const { hub, vault } = await withGitHub(30);
  await select(vault.app, 3);
  hub.takeChecked();
  for (const number of upTo(11)) hub.comment(number, 'dev');
  hub.comment(12, null);
  const selection = await select(vault.app, 3);
  expect([numbers(selection), selection.suggestions.map(({ verified }) => verified)]).toEqual([
    [12, 13, 14],
    [true, true, true],
  ]);
  expect(hub.takeChecked()).toEqual(upTo(21));
  await select(vault.open(), 15);
  expect(hub.takeChecked()).toEqual(upTo(26, 12));
});

test('an answer is remembered until the issue changes, however long that is, and offline', async () => {
  const { hub, vault } = await withGitHub(2);
  for (const number of [1, 2]) hub.comment(number, 'Dev', minutesAgo(500));
  const checked = async () => (await select(vault.app, 3), hub.takeChecked());
  expect([await checked(), await checked()]).toEqual([[1, 2], []]);
  hub.issue(2).updated_at = minutesAgo(0);
  expect(await checked()).toEqual([2]);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 30 * 86_400_000 });
  onTestFinished(() => vi.useRealTimers());
  expect([await checked(), await checked()]).toEqual([[], []]);
  hub.stop();
  expect(waiting(await select(vault.app, 3))).toEqual([]);
});

test('a full page that has not changed hides no new one, of issues or of comments', async () => {
  const { hub, vault } = await withGitHub(100);
  for (let count = 0; count < 100; count++) hub.comment(1, 'other');
  await vault.briefing();
  hub.assign(101);
  hub.comment(1, 'Dev');
  expect(await vault.briefing()).toMatchObject({
    inbox: { length: 101 },
    next: [{ task: { id: 'team/tool#2' } }, {}, {}],
  });
});

test('--no-verify uses the remembered list, and says so', async () => {
  const { hub, vault } = await withGitHub(1);
  await vault.json('next');
  hub.log.length = 0;
  const selection = await vault.json('next', '--no-verify');
  expect([hub.log, selection.suggestions[0].verified]).toEqual([[], false]);
  expect(statusOf(selection)).toMatchObject({
    state: 'cached',
    problems: [{ message: expect.stringContaining('--no-verify') }],
  });
});

test.each([301, 404, 410, 500])(
  'a check that gets %d leaves the issue unverified',
  async (status) => {
    const { hub, vault } = await withGitHub(2);
    hub.intercept = ({ pathname }) => (pathname.endsWith('/1/comments') ? { status } : undefined);
    const selection = await select(vault.app, 2);
    expect(selection.suggestions.map(({ verified }) => verified)).toEqual([false, true]);
    expect(statusOf(selection).problems).toMatchObject([
      { message: expect.stringMatching(`team/tool#1.*${status}`) },
    ]);
  },
);

test.each([
  ['signed out', { status: 401 }, /Sign in/],
  ['a sign-in page', { text: '<html>Hotel wifi secret-token</html>' }, /not GitHub's/],
  ['other JSON', { json: [{ hello: 1 }] }, /not GitHub's/],
  ['a server error', { status: 502 }, /502/],
  [
    'a spent quota',
    { status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '99999999999' } },
    /rate limit/,
  ],
])(
  'given %s, it shows the last list with its age and the cause, or fails aloud',
  async (_, reply, cause) => {
    const { hub, vault } = await withGitHub(1);
    const { readAt } = statusOf(await vault.briefing());
    hub.intercept = () => reply;
    const problems = [{ code: expect.any(String), message: expect.stringMatching(cause) }];
    const cached = await vault.briefing();
    expect([statusOf(cached), cached.next[0].verified]).toEqual([
      { name: 'github', state: 'cached', readAt, problems },
      false,
    ]);
    const failed = await briefing(vault.open({ stateFolder: join(vault.home, 'other') }));
    expect(statusOf(failed)).toEqual({ name: 'github', state: 'failed', readAt: null, problems });
    expect(JSON.stringify([cached, failed])).not.toContain('secret-token');
  },
);

test('offline or hung, the vault still answers', async () => {
  const { hub, vault } = await withGitHub(1, { 'Inbox.md': '- [ ] Local' });
  hub.intercept = () => new Promise(() => {});
  const hung = await vault.briefing();
  hub.stop();
  const offline = await vault.briefing();
  expect(
    [hung, offline].map((each) => [titles(each.inbox), statusOf(each).problems[0].message]),
  ).toEqual([
    [['Local'], expect.stringContaining('timed out')],
    [['Local'], expect.stringContaining('Cannot reach')],
  ]);
});

test('every process waits out a rate limit', async () => {
  const { hub, vault } = await withGitHub(1);
  await vault.briefing();
  hub.intercept = () => ({ status: 429, headers: { 'retry-after': '600' } });
  await vault.briefing();
  await sleep(200);
  hub.log.length = 0;
  expect(statusOf(await vault.json('list')).problems[0].message).toMatch(/10 more minutes/);
  expect(hub.log).toEqual([]);
});

test.each(['link', 'location'])(
  'the token does not follow a %s to another origin, and is stored nowhere',
  async (header) => {
    const { hub, vault } = await withGitHub(1);
    const other = await startGitHub();
    onTestFinished(other.stop);
    await vault.briefing();
    const reply =
      header === 'link'
        ? { status: 200, json: [], headers: { link: `<${other.url}/issues>; rel="next"` } }
        : { status: 302, headers: { location: other.url } };
    hub.intercept = () => reply;
    expect([statusOf(await vault.briefing()).state, other.log]).toEqual(['cached', []]);
    const stored = readdirSync(vault.stateFolder, { recursive: true }).filter((path) =>
      path.endsWith('.json'),
    );
    expect(stored).not.toEqual([]);
    expect(
      stored.map((path) => path + readFileSync(join(vault.stateFolder, path))).join(),
    ).not.toContain('secret-token');
  },
);

test('organisations hidden by single sign-on are owned up to', async () => {
  const { hub, vault } = await withGitHub(0);
  hub.intercept = ({ pathname }) =>
    pathname === '/issues'
      ? { json: [], headers: { 'x-github-sso': 'partial-results; organizations=1' } }
      : undefined;
  expect(await vault.problems()).toEqual([
    { code: 'incomplete', message: expect.stringContaining('single sign-on') },
  ]);
});

test('no more than three requests are in flight', async () => {
  const { hub, vault } = await withGitHub(10);
  hub.intercept = () => sleep(50);
  await select(vault.app, 3);
  expect(hub.mostAtOnce).toBeLessThanOrEqual(3);
});

test('with no token in the environment, gh is asked for the same host', async () => {
  const { hub, vault } = await withGitHub(1);
  delete vault.env.GH_ENTERPRISE_TOKEN;
  addProgram(
    vault,
    'gh',
    `[ "$*" = "auth token --hostname ${new URL(hub.url).host}" ] && echo secret-token`,
  );
  expect(statusOf(await vault.json('list')).state).toBe('fresh');
  addProgram(vault, 'gh', 'exit 1');
  expect(statusOf(await vault.json('list')).problems[0].message).toMatch(/Not signed in/);
});

test.each(['GH_TOKEN', 'GITHUB_TOKEN'])(
  "%s reaches no other server, not even through gh's answer",
  async (variable) => {
    const { hub, vault } = await withGitHub(1);
    delete vault.env.GH_ENTERPRISE_TOKEN;
    vault.env[variable] = 'secret-token';
    addProgram(vault, 'gh', 'echo "$GH_TOKEN$GITHUB_TOKEN"');
    expect(statusOf(await vault.json('list')).problems[0].message).toMatch(/GH_ENTERPRISE_TOKEN/);
    expect(hub.log).toEqual([]);
    vault.env.GITHUB_ENTERPRISE_TOKEN = 'secret-token';
    expect(statusOf(await vault.json('list')).state).toBe('fresh');
  },
);

test.each([
  [{}, 'cloud', 'github'],
  [{ apiUrl: 'https://API.github.com/' }, 'cloud', 'github'],
  [{ host: 'team.ghe.com' }, 'cloud', undefined],
  [{ host: 'code.test' }, 'own', 'github-enterprise'],
  [{ host: 'notghe.com' }, 'own', undefined],
  [{ host: 'other.test/.ghe.com' }, 'own', undefined],
  [{ apiUrl: 'https://api.github.com.other.test' }, 'own', undefined],
  [{ apiUrl: 'https://other.test/api.github.com', host: 'github.com' }, 'own', undefined],
])('the settings %j choose the %s token, and the sign-in %s', async (settings, token, provider) => {
  const env = { GH_TOKEN: 'cloud', GH_ENTERPRISE_TOKEN: 'own' };
  expect(await findToken({ row, settings }, env)).toBe(token);
  expect(row.token.signIn.providerFor(settings, () => 'https://code.test')).toBe(provider);
});

test('a line that is only a link to an issue is that issue, and GitHub is never written', async () => {
  const url = 'https://github.com/Team/Tool/issues';
  const { vault } = await withGitHub(3, {
    'Inbox.md': `- [ ] [Fix](${url}/1)\n- [ ] See ${url}/2\n- [ ] https://example.com/team/tool/issues/3`,
  });
  expect(await vault.briefing()).toMatchObject({
    inbox: { length: 5 },
    omitted: [{ task: { line: 1 }, reason: 'superseded' }],
  });
  await expect(setStatus(vault.app, 'team/tool#1', 'done')).rejects.toThrow(/only reads/);
});

test('it is my turn when a person spoke last, in a comment or a review, or nobody has on their issue', async () => {
  const { hub, vault } = await withGitHub(7);
  for (const number of [1, 2, 5, 6]) hub.comment(number, 'Dev', minutesAgo(3000));
  hub.comment(1, 'other');
  hub.comment(2, 'ci[bot]');
  hub.issue(4).user = { login: 'dev' };
  for (const number of [5, 6, 7]) hub.issue(number).pull_request = {};
  hub.pulls = {
    '5/comments': [{ user: { login: 'other' }, created_at: minutesAgo(5) }],
    '5/reviews': [{ user: { login: 'Dev' } }],
    '7/reviews': [{ user: { login: 'Dev' }, submitted_at: minutesAgo(2) }],
  };
  const selection = await select(vault.app, 7);
  expect([waiting(selection), numbers(selection).at(-1)]).toEqual([['Bug 1', 'Bug 3', 'Bug 5'], 7]);
});

test.each([
  [['P0'], 'highest'],
  [['bug', 'Priority: High'], 'high'],
  [['low-priority', 'priority/P2'], 'medium'],
  [['🔥 urgent'], 'highest'],
  [['P3-nice-to-have'], 'low'],
  [['not urgent', 'high', 'critical-css', 'p2p'], undefined],
])('the labels %j give the priority %s', (labels, priority) =>
  expect(readPriority(labels)).toBe(priority),
);

test('a duplicate and an unmerged pull request are cancelled', async () => {
  const { hub, vault } = await withGitHub(0);
  const ends = [
    { state_reason: 'duplicate' },
    { pull_request: { merged_at: null } },
    { pull_request: { merged_at: minutesAgo(0) } },
  ];
  ends.forEach((end, index) =>
    hub.assign(index + 1, { state: 'closed', closed_at: minutesAgo(0), ...end }),
  );
  expect((await vault.briefing()).logbook.map(({ status }) => status)).toEqual([
    'cancelled',
    'cancelled',
    'done',
  ]);
});

test.each([[{ status: 502 }], ['reset']])(
  'a passing failure, %j, is tried again',
  async (failure) => {
    const { hub, vault } = await withGitHub(1);
    const failures = [failure, failure];
    hub.intercept = ({ pathname }) => (pathname === '/user' ? failures.pop() : undefined);
    expect(statusOf(await vault.briefing())).toMatchObject({ state: 'fresh', problems: [] });
  },
);

test('an issue that closes between two pages loses no other', async () => {
  const { hub, vault } = await withGitHub(150);
  hub.intercept = ({ searchParams }) => {
    if (searchParams.get('page') === '2') hub.issue(1).state = 'closed';
  };
  expect(titles((await vault.briefing()).inbox)).toEqual(
    upTo(150, 2).map((number) => `Bug ${number}`),
  );
});

test('an issue is put off and brought back on the command line and over MCP', async () => {
  const { hub, vault } = await withGitHub(1);
  hub.askReview(2);
  const { receipt } = await vault.json('postpone', 'team/tool#1', 'in 20 days');
  const { call } = await serve(vault);
  await call('postpone_task', { id: 'team/tool#2', when: 'today' });
  expect(await vault.json('list')).toMatchObject({ today: [{ title: 'Pull 2' }], inbox: [] });
  await call('undo');
  await vault.json('undo', receipt);
  expect(titles((await vault.json('list')).inbox)).toEqual(['Bug 1', 'Pull 2']);
});

test('doctor says when the token sees only some repositories', async () => {
  const { hub, vault } = await withGitHub(1);
  hub.scopes = 'public_repo';
  expect(statusOf(await vault.json('doctor')).problems).toMatchObject([
    { message: expect.stringContaining('only some repositories') },
  ]);
});
