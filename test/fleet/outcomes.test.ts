import { describe, expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { clockAt } from '../../src/core/clock';
import { DAY_MS, utcDay } from '../../src/core/day';
import { cutReview, review } from '../../src/day/review';
import { listActivity } from '../../src/fleet/activity';
import { releaseClaim } from '../../src/fleet/held-claims';
import { printReview } from '../../src/terminal/print-reports';
import { act } from '../support/actions';
import { claimNext } from '../support/claims';
import { withRedis } from '../support/hub-vault';
import { makeRepository } from '../support/repository';
import { CONFIG, makeTwoVaults } from '../support/two-vaults';
import { makeVault, note, titles } from '../support/vault';

const take = async (app, where = 'is:open') => (await claimNext(app, 'bot', 600, 1, where)).claim;
const finish = (app, ids, text?, owner = 'bot') =>
  perform(app, { action: 'done', ids, owner, values: { note: text } });
const work = async (app, where, text?) => finish(app, (await take(app, where)).id, text);
const listOutcomes = async (app, options?) =>
  (await review(app, options)).agents?.finished.map(({ title, note }) => [title, note]);
const daysLater = (vault, days) => vault.open({}, { now: Date.now() + days * DAY_MS });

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
      /since yesterday \(2\)[^]*Schema {2}bot.*\n {4}Three tables\n {4}one index/,
    );
    expect(text).toMatch(/Parked by agents \(1\)\n.*Doomed\n.*bot: No luck/);
    expect(cutReview(whole, 1).cut).toMatchObject({ 'agents.finished': 2 });
    expect((await listActivity(vault.app))[0]).toMatchObject({ note: 'By me', owner: undefined });

    const later = daysLater(vault, 3);
    const { finished, parked } = (await review(later)).agents;
    expect([finished, titles(parked)]).toEqual([[], ['Doomed']]);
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
      { 'TODO.md': note('- [ ] Schema', '- [ ] Doomed') },
      await chooseStore(),
    );
    const tree = addTree('tree');
    await work(tree.app, 'Schema', 'Three tables');
    await park(tree.app, 'Doomed', 'No luck');
    expect((await review(main.app)).agents).toMatchObject({
      finished: [{ note: 'Three tables', task: { status: 'open', finishedElsewhere: true } }],
      parked: [{ title: 'Doomed' }],
    });
    main.write({ 'TODO.md': tree.read() });
    expect((await review(main.app)).agents.finished).toMatchObject([{ task: { status: 'done' } }]);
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
      { vault: 'work', note: 'At work', task: { vault: 'work', status: 'done' } },
      { vault: 'home', note: 'At home', task: { vault: 'home', status: 'done' } },
    ]);
    expect((await review(open(first))).agents.finished).toMatchObject([
      { note: 'At work', task: { status: 'done' } },
    ]);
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
