import { expect, test } from 'vitest';
import { selectBriefing } from '../../src/day/briefing';
import { SharedRuns } from '../../src/core/shared-runs';
import { LiveReads } from '../../src/day/live-reads';
import { withGitHub } from '../support/hub-vault';
import { titles } from '../support/vault';

function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open: () => open() });
}

test('a lane runs one job at a time, queues one, and answers with a run that began later', async () => {
  const [started, finish] = [gate(), gate()];
  let runs = 0;
  const shared = new SharedRuns();
  const job = async () => {
    runs++;
    started.open();
    await finish;
  };
  const lane = { run: () => shared.run('job', job) };
  void lane.run();
  await started;
  const waiting = [lane.run(), lane.run(), lane.run()];
  expect(runs).toBe(1);
  finish.open();
  await Promise.all(waiting);
  expect(runs).toBe(2);
});

test('the vault shows, and shows changes, while GitHub has not answered', async () => {
  const { hub, vault } = await withGitHub(1, { 'Inbox.md': '- [ ] First' });
  const answer = gate();
  hub.intercept = () => answer;
  const live = new LiveReads(vault.app, () => {});
  const inbox = () => titles(selectBriefing(live.view).inbox);

  const { cheap, all } = live.refresh('decision');
  await cheap;
  expect([inbox(), live.pending]).toEqual([['First'], [{ name: 'github' }]]);
  vault.write({ 'Inbox.md': '- [ ] Second' });
  await live.refresh('hint').cheap;
  expect(inbox()).toEqual(['Second']);

  answer.open();
  await all;
  expect([inbox(), live.pending, selectBriefing(live.view).next[0].verified]).toEqual([
    ['Second', 'Bug 1'],
    [],
    true,
  ]);
});

test('a hint leaves GitHub its rest, yet verifies an issue that a tick lifts into the top', async () => {
  const urgent = Array.from(
    { length: 10 },
    (_, index) => `- [ ] Urgent ${index} 🔺 📅 ${new Date().toISOString().slice(0, 10)}`,
  ).join('\n');
  const { hub, vault } = await withGitHub(1, { 'A.md': urgent });
  const live = new LiveReads(vault.app, () => {});
  const requests = async (reason) => (
    await live.refresh(reason).all,
    hub.log.splice(0).map(({ path }) => path)
  );
  expect(await requests('hint')).toContain('/issues');
  expect(await requests('hint')).toEqual([]);
  vault.write({ 'A.md': '' });
  expect(await requests('hint')).toEqual(['/repos/team/tool/issues/1/comments']);
  expect(await requests('decision')).toContain('/issues');
});

test('a hint that comes too soon for GitHub is made up once, when its minute is over', async () => {
  const { hub, vault } = await withGitHub(1);
  let now = 0;
  const jobs = new Set();
  const after = (ms, run) => {
    const job = { at: now + ms, run: () => (jobs.delete(job), run()) };
    jobs.add(job);
    return () => jobs.delete(job);
  };
  let onChange = () => {};
  const live = new LiveReads(vault.app, () => onChange(), { now: () => now, after });
  const isMyTurn = () => selectBriefing(live.view).next[0].score > 0;
  await live.refresh('hint').all;
  expect([isMyTurn(), jobs.size]).toEqual([true, 0]);

  hub.comment(1, 'Dev');
  for (now of [20_000, 30_000]) await live.refresh('hint').all;
  expect([isMyTurn(), [...jobs].map(({ at }) => at)]).toEqual([true, [60_000]]);
  const answered = gate();
  onChange = () => isMyTurn() || answered.open();
  now = 60_000;
  [...jobs][0].run();
  await answered;
  expect(jobs.size).toBe(0);

  await live.refresh('hint').all;
  expect(jobs.size).toBe(1);
  await live.refresh('decision').all;
  expect(jobs.size).toBe(0);
});

test("looking ahead verifies tomorrow's top, and a later read does so only if asked again", async () => {
  const urgent = Array.from({ length: 10 }, (_, index) => `- [/] Sinks tomorrow ${index} 🔺\n`);
  const { hub, vault } = await withGitHub(1, { '.freshlist/config.json': { carryOverDays: 0 } });
  vault.write({ [`Daily/${vault.app.clock().day}.md`]: urgent.join('') });
  const live = new LiveReads(vault.app, () => {});
  await live.refresh('decision').all;
  expect(hub.takeChecked()).toEqual([]);
  live.lookAhead();
  await live.refresh('hint').all;
  expect(hub.takeChecked()).toEqual([1]);
  await live.refresh('decision').all;
  expect(hub.takeChecked()).toEqual([]);
});
