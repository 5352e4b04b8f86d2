// stored.json holds what 0.1.0 wrote, with <placeholders> for paths, ports and times. A user who
// updates has all of this already, so the current build must go on reading it.
import { Redis } from 'ioredis';
import { createHash } from 'node:crypto';
import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import { writeFiles } from '../support/files';
import { startRedis } from '../support/redis';
import { NOW, TOKEN, addGitHub, addThings, makeHome, titles } from './product';
import stored from './stored.json';

const HOUR_MS = 3_600_000;
const HANDOFF = '.freshlist/handoff.md';
const TASKS = { 'Home.md': '- [ ] Tax 🔺 📅 2020-01-01\n- [ ] Rent 📅 2020-01-02\n' };
const CONFIGURED = { ...TASKS, '.freshlist/config.json': { name: 'shared notes' } };

/** How 0.1.0 named a folder after a text. */
const digest = (text) => createHash('sha256').update(text).digest('hex').slice(0, 32);

function sample(recorded, { folder, vault, env }) {
  const values = {
    now: Date.now(),
    later: Date.now() + HOUR_MS,
    node: `'${process.execPath}'`,
    cli: `'${cli}'`,
    home: `'${folder}'`,
    api: env.GITHUB_API_URL,
    vaultDigest: digest(`vault ${vault}`),
    accountDigest: digest(`${env.GITHUB_API_URL}\n${TOKEN}`),
  };
  return JSON.parse(
    JSON.stringify(recorded)
      .replace(/"<(now|later)>"/g, (_, name) => values[name])
      .replace(/<(\w+)>/g, (_, name) => values[name]),
  );
}

async function addRedis(home) {
  const redis = await startRedis();
  onTestFinished(redis.stop);
  home.env.FRESHLIST_REDIS_URL = redis.url;
  const client = new Redis(redis.url);
  for (const [key, value] of Object.entries(sample(stored.redisClaims, home))) {
    if (typeof value === 'string') await client.set(key, value);
    else for (const [id, expiresAt] of Object.entries(value)) await client.zadd(key, expiresAt, id);
    await client.pexpire(key, HOUR_MS);
  }
  await client.quit();
}

test('every key of the configuration has its effect, and outlasts a change', async () => {
  const home = makeHome({
    '.freshlist/config.json': stored.configuration,
    'Forms/Day.md': '## To do\n\n## Ideas\n\n## Diary\n\n## Closing\n- [ ] Desk cleared\n',
    'Journal/2026/05-10.md': '- [ ] Carried\n',
    'Journal/2026/05-09.md': '- [ ] Too old\n',
    'Attic/Old.md': '- [ ] Excluded 📅 2020-01-01\n',
    'Tray/Quote.md': 'Oak\n',
    'Work/Kitchen.md': '---\nstatus: active\n---\n',
  });
  for (const command of ['add', 'capture', 'log']) await home.json(command, `By ${command}`);
  // In Honolulu it is midnight on the 13th, and the day has not turned yet.
  expect(home.read('Journal/2026/05-12.md')).toMatch(
    /^## To do\s+- \[ \] By add\s+## Ideas\s+- By capture\s+## Diary\s+- By log\s+## Closing/,
  );
  const review = await home.json('review');
  expect(titles(review.open).sort()).toEqual(['By add', 'Carried']);
  expect(titles(review.inbox).sort()).toEqual(['By capture', 'Quote']);
  expect(review).toMatchObject({
    projects: [{ name: 'Kitchen' }],
    endOfDayChecks: [{ label: 'Desk cleared' }],
    sources: [{ problems: [] }],
  });
  await home.json('exclude', 'Tray');
  expect(JSON.parse(home.read('.freshlist/config.json'))).toMatchObject({
    ...stored.configuration,
    exclude: ['Attic/**', 'Tray/**'],
  });
});

test('a hand-off note is read, and added to', async () => {
  const home = makeHome({ [HANDOFF]: stored.handoff });
  expect((await home.json('handoff', 'New')).entries).toMatchObject([
    { at: new Date(NOW).toISOString(), text: 'New' },
    { at: '2026-05-12T18:00:00.000Z', text: 'Two lines\n\n## 2026-01-01 is no entry' },
    { at: '2026-05-11T18:00:00.000Z', text: 'Stopped at the tiles' },
  ]);
});

test.each([
  ['the state folder', (home) => writeFiles(home.state, sample(stored.localClaims, home)), 'Rent'],
  // There, Rent is also marked as finished.
  ['Redis', addRedis, undefined],
])('claims in %s still hold, and can be renewed and released', async (_, store, free) => {
  const home = makeHome(CONFIGURED);
  await addGitHub(home);
  await store(home);
  const { today } = await home.json('list', '--github');
  const task = (title) => today.find((each) => each.title === title);
  expect([task('Tax').claimedBy, task('Bug 1').claimedBy]).toEqual(['first', 'second']);
  expect(task('Rent').finishedElsewhere).toBe(free ? undefined : true);
  expect(titles((await home.json('next', '--claim', 'third')).suggestions)[0]).toBe(free);

  const { id } = task('Tax');
  expect((await home.json('renew', id, '--owner', 'first')).claims).toMatchObject([{ id }]);
  const { released } = await home.json('release', 'team/tool#1', '--owner', 'second');
  expect(released).toMatchObject({ id: 'team/tool#1' });
});

async function withMemory(more = {}) {
  const home = makeHome();
  const hub = await addGitHub(home);
  writeFiles(home.state, sample({ ...stored.githubMemory, ...more }, home));
  return { hub, list: () => home.json('list', '--github') };
}

function expectRemembered({ sources, today, inbox, logbook, next }) {
  expect(sources.find(({ name }) => name === 'github').state).toBe('cached');
  expect([today, inbox, logbook].map(titles)).toEqual([['Bug 1'], ['Bug 2'], ['Bug 3']]);
  // Only the remembered thread knows of my comment.
  const { reasons } = next.find(({ task }) => task.title === 'Bug 2');
  expect(reasons.map(({ why }) => why).join()).toMatch(/replied|commented/);
}

test("GitHub's memory answers while GitHub is down", async () => {
  const { hub, list } = await withMemory();
  hub.intercept = () => ({ status: 503 });
  expectRemembered(await list());
});

test("GitHub's memory still has ETags that spare the quota", async () => {
  const { hub, list } = await withMemory();
  expect(titles((await list()).today)).toEqual(['Bug 1']);
  // The list itself is fetched whole once, for the fields that 0.1.0 did not keep.
  expect(new Set(hub.log.map(({ path, status }) => `${status} ${path}`))).toEqual(
    new Set(['200 /issues', '304 /repos/team/tool/issues/1/comments']),
  );
});

test("GitHub's memory of a rate limit is obeyed", async () => {
  const { hub, list } = await withMemory(stored.githubWait);
  expectRemembered(await list());
  expect(hub.log).toEqual([]);
});

test.each(['inPlace', 'keptCopy'])('an installed hook runs, and is replaced: %s', async (kind) => {
  const home = makeHome({ ...CONFIGURED, [HANDOFF]: stored.handoff });
  await Promise.all([addGitHub(home), addThings(home), addRedis(home)]);
  const released = sample(stored.hooks[kind], home);
  writeFiles(home.folder, { 'settings.json': released });
  let script = cli;
  if (kind === 'keptCopy') {
    // The old bundle is too large to keep here. An update must put its own where the hook looks.
    writeFiles(home.state, { 'bin/freshlist.cjs': 'process.exit(1)' });
    script = join(home.folder, 'freshlist.freshlist-9.0.0', 'dist', 'cli.js');
    cpSync(dirname(cli), dirname(script), { recursive: true });
  }
  const install = ['hook', 'install', '--settings', 'settings.json', '--vault', home.vault];
  await home.exec(process.execPath, [script, ...install]);
  const { theme, hooks } = JSON.parse(readFileSync(join(home.folder, 'settings.json'), 'utf8'));
  expect(theme).toBe('dark');

  for (const [event, [group]] of Object.entries(released.hooks)) {
    const commands = hooks[event].flatMap((each) => each.hooks.map(({ command }) => command));
    expect(commands).toEqual([expect.not.stringContaining('--things')]);

    const input = JSON.stringify({ hook_event_name: event });
    const text = await home.exec('sh', ['-c', group.hooks[0].command], { input });
    for (const part of ['"Tax"', '"Mow"', '"Bug 1"', 'claimed by "first"'])
      expect(text).toContain(part);
    expect(text.includes('Stopped at the tiles')).toBe(event === 'SessionStart');
  }
});
