import { describe, expect, onTestFinished, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { clockAt } from '../../src/core/clock';
import { DAY_MS, utcDay, weekdayName } from '../../src/core/day';
import { allTasks } from '../../src/day/briefing';
import { cutReview, fitReview } from '../../src/day/cut-review';
import { review } from '../../src/day/review';
import { listActivity } from '../../src/fleet/activity';
import { releaseClaim } from '../../src/fleet/releasing';
import { printReview } from '../../src/terminal/print-reports';
import { act } from '../support/actions';
import { claimNext } from '../support/claims';
import { startGitHub } from '../support/github';
import { withRedis } from '../support/hub-vault';
import { makeRepository } from '../support/repository';
import { gate, open as openGate, startRun, until } from '../support/runner';
import { CONFIG, makeTwoVaults } from '../support/two-vaults';
import { makeVault, note, titles } from '../support/vault';

const take = async (app, where = 'is:open') => (await claimNext(app, 'bot', 600, 1, where)).claim;
const finish = (app, ids, text?, owner = 'bot') =>
  perform(app, { action: 'done', ids, owner, values: { note: text } });
const work = async (app, where, text?) => finish(app, (await take(app, where)).id, text);
const listOutcomes = async (app, options?) =>
  (await review(app, options)).agents?.finished.map(({ title, note }) => [title, note]);
const daysLater = (vault, days) => vault.open({}, { now: Date.now() + days * DAY_MS });

const print = async (app) => printReview(await review(app), app.clock()).join('\n');

async function park(app, where, failed) {
  for (let tries = 0; tries < 3; tries++)
    await releaseClaim(app, (await take(app, where)).id, 'bot', { failed, retryIn: 0 });
}

describe.each([
  ['the state folder', async () => ({ now: null })],
  ['Redis', async () => ({ now: null, ...(await withRedis()).options })],
])('in %s', (_, chooseStore) => {
  const open = async (...lines) => makeVault({ 'TODO.md': note(...lines) }, await chooseStore());

  test("the next morning's review says what agents finished, and what is parked", async () => {
    const vault = await open('- [ ] Schema', '- [ ] Docs', '- [ ] Doomed', '- [ ] Mine');
    expect(await review(vault.app)).not.toHaveProperty('agents');
    await work(vault.app, 'Schema', 'Three tables\n\x1b[31mone index');
    await work(vault.app, 'Docs');
    await park(vault.app, 'Doomed', 'No luck');
    await act(vault, 'done', 'Mine', { note: 'By me' });

    const morning = daysLater(vault, 1);
    expect(await listOutcomes(morning)).toEqual([
      ['Docs', undefined],
      ['Schema', 'Three tables\none index'],
    ]);
    const whole = await review(morning);
    const text = printReview(whole, morning.clock()).join('\n');
    expect(text).toMatch(
      /agents since .* \(2\)[^]*Schema {2}bot.*\n {4}Three tables\n {4}one index/,
    );
    expect(text).toMatch(/Parked by agents \(1\)\n.*Doomed\n.*bot: No luck/);
    expect(cutReview(whole, 1).cut).toMatchObject({ 'agents.finished': 2 });
    expect((await listActivity(vault.app))[0]).toMatchObject({ note: 'By me', owner: undefined });

    const later = daysLater(vault, 4);
    const { finished, earlier, parked } = (await review(later)).agents;
    expect([finished, earlier, titles(parked)]).toEqual([[], 2, ['Doomed']]);
    expect(await print(later)).toContain('Agents finished 2 tasks earlier');
    expect(await listOutcomes(later, { week: true })).toHaveLength(2);
  });

  test('what was undone, reopened or cancelled is no outcome, and a repeat counts once', async () => {
    const vault = await open('- [ ] Undone', '- [ ] Reopened', '- [ ] Cancelled', '- [ ] Twice');
    const { app } = vault;
    await undo(app, (await work(app, 'Undone', 'Wrong')).receipt);
    await work(app, 'Reopened', 'Wrong');
    await act(vault, 'reopen', 'Reopened');
    await perform(app, { action: 'cancel', ids: (await take(app, 'Cancelled')).id, owner: 'bot' });
    await finish(app, (await work(app, 'Twice', 'Once')).task.id, 'Once');
    expect(await listOutcomes(app)).toEqual([['Twice', 'Once']]);
    await work(app, 'Undone', 'Right');
    expect((await listOutcomes(app))[0]).toEqual(['Undone', 'Right']);
    expect(await listOutcomes(app)).toHaveLength(2);
  });

  test('each instance of a repeat, each equal line and each task of one change is an outcome', async () => {
    const due = utcDay(Date.now() - 9 * DAY_MS);
    const lines = [`- [ ] Back up 🔁 every day 📅 ${due}`, '- [ ] Run', '- [ ] Run', '- [ ] Run'];
    const vault = await open(...lines, '- [ ] Held', '- [ ] Free');
    for (const where of ['Back', 'Run'])
      for (const text of 'abc') await work(vault.app, where, text);
    await finish(
      vault.app,
      `${(await take(vault.app, 'Held')).id},${await vault.idOf('Free')}`,
      'd',
    );
    expect((await listOutcomes(vault.app)).map(String).sort()).toEqual([
      ...['Back up,a', 'Back up,b', 'Back up,c', 'Free,d', 'Held,d'],
      ...['Run,a', 'Run,b', 'Run,c'],
    ]);
  });

  test('an outcome outlasts its line, and is hidden once its note is excluded', async () => {
    const vault = await open('- [ ] Secret plan', '- [ ] Secret flop');
    await work(vault.app, 'plan', 'Secret result');
    await park(vault.app, 'flop', 'Secret reason');
    vault.write({ 'TODO.md': '- [ ] Secret flop\n' });
    expect(await listOutcomes(vault.app)).toEqual([['Secret plan', 'Secret result']]);
    vault.write({ [CONFIG]: { exclude: ['TODO.md'] } });
    const events = await listActivity(vault.app);
    expect(events).toHaveLength(8);
    expect(JSON.stringify([await review(vault.app), events])).not.toContain('Secret');
  });

  test('work in another worktree is there before its tick is, and after', async () => {
    const { main, addTree } = makeRepository(
      { 'TODO.md': note('- [ ] Schema 🆔 s', '- [ ] Doomed', '- [ ] Import ⛔ s') },
      await chooseStore(),
    );
    const tree = addTree('tree');
    await work(tree.app, 'Schema', 'Three tables');
    await park(tree.app, 'Doomed', 'No luck');
    expect((await review(main.app)).agents).toMatchObject({
      finished: [{ note: 'Three tables', finishedElsewhere: true }],
      blocked: [{ title: 'Import', waitsFor: ['Schema'] }],
      parked: [{ title: 'Doomed' }],
    });
    main.write({ 'TODO.md': tree.read() });
    expect((await review(main.app)).agents).toMatchObject({
      finished: [{ finishedElsewhere: undefined }],
      blocked: [],
    });
  });

  test('a failure that has parked nothing is in the review for a day or a weekend', async () => {
    const vault = await open('- [ ] Flaky');
    const { id } = await take(vault.app);
    await releaseClaim(vault.app, id, 'bot', { failed: 'No network', retryIn: 0 });
    expect(await print(daysLater(vault, 1))).toMatch(/again \(1\)\n.*Flaky\n.*bot: No network/);
    expect(await review(daysLater(vault, 4))).not.toHaveProperty('agents');
    await take(vault.app);
    expect(await review(vault.app)).not.toHaveProperty('agents');
  });

  test('what waits for a parked task is listed once, through chains, parents and circles', async () => {
    const { app } = await open(
      ...['- [ ] Last 🆔 l ⛔ n,d', '- [ ] Next 🆔 n ⛔ d,l', '  - [ ] Part', '- [ ] Far ⛔ l'],
      ...['- [ ] Doomed 🆔 d', '- [ ] Free 🆔 f', '- [ ] Patient ⛔ f'],
    );
    await park(app, 'Doomed', 'No luck');
    const { blocked } = (await review(app)).agents;
    expect(Object.fromEntries(blocked.map(({ title, waitsFor }) => [title, waitsFor]))).toEqual({
      Last: ['Doomed', 'Next'],
      Next: ['Doomed', 'Last'],
      Part: ['Doomed', 'Last'],
      Far: ['Last'],
    });
    expect(await print(app)).toMatch(/tasks \(4\)[^]*Far {2}waits for “Last”/);
  });

  test("a run's work on issues is in the review, whether or not it closed them", async () => {
    const hub = await startGitHub(2);
    onTestFinished(() => hub.stop());
    const vault = makeVault({}, { ...(await chooseStore()), github: { apiUrl: hub.url } });
    const command = `${gate('go')}; echo "Looked at $title"`;
    const { report, list } = startRun(vault, command, { where: 'source:github', agents: 2 });
    await until(() => list('started')).toHaveLength(2);
    Object.assign(hub.issues[1], { state: 'closed', closed_at: new Date().toISOString() });
    openGate(vault, 'go');
    await report;
    const { finished } = (await review(vault.app)).agents;
    expect(finished.sort((a, b) => a.title.localeCompare(b.title))).toMatchObject([
      { note: 'Looked at Bug 1', stillOpen: true },
      { note: 'Looked at Bug 2', stillOpen: undefined },
    ]);
    const events = (await listActivity(vault.app)).filter(({ title }) => title === 'Bug 1');
    expect(events).toMatchObject([
      { what: 'released', note: 'Looked at Bug 1' },
      { what: 'claimed' },
    ]);
  });

  test('a task that its expired leases have parked is in the review', async () => {
    const { app } = await open('- [ ] Poison');
    await expect
      .poll(async () => (await claimNext(app, 'bot', 1, 1, 'is:open')).omitted.parked, {
        timeout: 60_000,
        interval: 300,
      })
      .toBe(1);
    expect((await review(app)).agents.parked).toMatchObject([
      { title: 'Poison', failures: [{}, {}, {}] },
    ]);
  }, 90_000);

  test('a read that finds the tick before the claim has ended hides no outcome', async () => {
    const { app } = await open('- [ ] Schema');
    const { task } = await work(app, 'Schema', 'Three tables');
    await app.claims.activity.log(task, 'finished', {
      reason: 'Outside Freshlist, while bot held it.',
    });
    expect(await listOutcomes(app)).toEqual([['Schema', 'Three tables']]);
  });

  test('each vault has its own outcomes, however it was opened', async () => {
    const files = { 'TODO.md': '- [ ] Sand\n' };
    const { work: first, home, open } = makeTwoVaults(files, files, await chooseStore());
    await work(open(home), 'Sand', 'At home');
    await work(open(first, home), 'Sand', 'At work');
    expect((await review(open(first, home))).agents.finished).toMatchObject([
      { vault: 'work', note: 'At work' },
      { vault: 'home', note: 'At home' },
    ]);
    expect((await review(open(first))).agents.finished).toMatchObject([{ note: 'At work' }]);
  });
});

test('no number of later events pushes an outcome out of Redis', async () => {
  const { redis, options } = await withRedis();
  const vault = makeVault({ 'TODO.md': '- [ ] Schema\n' }, { now: null, ...options });
  await work(vault.app, 'Schema', 'Three tables');
  const stream = redis.ask('KEYS', '*/activity').trim();
  expect(redis.ask('XTRIM', stream, 'MAXLEN', '0').trim()).toBe('2');
  expect(await listOutcomes(vault.app)).toEqual([['Schema', 'Three tables']]);
  expect(await listActivity(vault.app)).toMatchObject([{ note: 'Three tables' }]);
});

test('a review says so when the store is down', async () => {
  const { redis, options } = await withRedis();
  const vault = makeVault({ 'TODO.md': '- [ ] Schema\n' }, { now: null, ...options });
  await redis.stop();
  const text = printReview(await review(vault.app), clockAt(Date.now())).join('\n');
  expect(text).toContain('What agents did is unknown.');
});

test("Monday's and Sunday's reviews go back to Friday, and the others to yesterday", async () => {
  const vault = makeVault({ 'TODO.md': '- [ ] Doomed\n' }, { now: null });
  await park(vault.app, 'Doomed', 'No luck');
  const since = {};
  for (let days = 0; days < 7; days++) {
    const { day, agents } = await review(daysLater(vault, days));
    since[weekdayName(day)] = weekdayName(agents.since);
  }
  expect(since).toMatchObject({
    Saturday: 'Friday',
    Sunday: 'Friday',
    Monday: 'Friday',
    Tuesday: 'Monday',
  });
});

test('a long night is printed once, and an agent gets what fits, with the full lengths', async () => {
  const jobs = Array.from({ length: 200 }, (_, index) => `- [ ] Job ${index}`);
  const vault = makeVault({ 'TODO.md': note(...jobs, '- [ ] Mine') }, { now: null });
  const ids = (await allTasks(vault.app)).tasks.slice(0, 200).map(({ id }) => id);
  await finish(vault.app, ids.join(), 'It is merged, and 41 tests pass.');
  await act(vault, 'done', 'Mine');
  const text = await print(vault.app);
  expect(text.match(/Job 7 /g)).toHaveLength(1);
  expect(text).toMatch(/Done today, not by agents \(1\)\n.*Mine/);

  const fitted = fitReview(await review(vault.app));
  expect([fitted.agents.finished.length, fitted.cut]).toEqual([200, { done: 201 }]);
  await finish(vault.app, ids.join(), 'x'.repeat(2000));
  const longer = fitReview(await review(vault.app));
  expect(longer.cut).toEqual({ done: 201, 'agents.finished': 200 });
  expect(JSON.stringify(longer).length).toBeLessThan(66_000);
});
