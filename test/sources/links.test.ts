import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { selectBriefing } from '../../src/day/briefing';
import { LiveReads } from '../../src/day/live-reads';
import { minutesAgo } from '../support/github';
import { withGitHub } from '../support/hub-vault';
import { startThings, uuidOf } from '../support/things';
import { NOW, TODAY, makeVault, note, tempFolder, titles } from '../support/vault';

const link = (number) => `https://github.com/team/tool/issues/${number}`;
const lines = (...numbers) => note(...numbers.map((number) => `- [ ] ${link(number)}`));
function closed(days, fields = {}) {
  const at = minutesAgo(days * 24 * 60);
  return { state: 'closed', closed_at: at, updated_at: at, ...fields };
}
const takeAsked = (hub) =>
  hub.log.splice(0).filter(({ path }) => /\/issues\/\d+$/.test(path)).length;
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
/** The time that a read's checks take passes only when a test adds to it. */
function stopTheStopwatch() {
  const stopwatch = { ms: performance.now() };
  const now = vi.spyOn(performance, 'now').mockImplementation(() => stopwatch.ms);
  onTestFinished(() => now.mockRestore());
  return stopwatch;
}
const inboxOf = async (vault) => titles((await vault.briefing()).inbox);

test('a link to an issue that closed long ago stays finished until the issue is reopened', async () => {
  const { hub, vault } = await withGitHub(0, {
    'Inbox.md': lines(1, 2, 3, 404),
    'Later.md': lines(4),
    'Soon.md': `- [ ] ${link(5)} ⏳ ${minutesAgo(-3 * 24 * 60).slice(0, 10)}`,
  });
  hub.assign(1, closed(17));
  hub.assign(2, closed(365, { assignees: [] }));
  hub.assign(3, { assignees: [] });
  for (const number of [4, 5]) hub.assign(number, closed(365));
  expect(await vault.briefing()).toMatchObject({
    inbox: [{ title: link(3) }, { title: link(404) }],
    omitted: [{ reason: 'superseded' }, { reason: 'superseded' }],
    anytime: 0,
    upcoming: [],
    sources: [{ problems: [] }, { problems: [] }],
  });
  expect(takeAsked(hub)).toBe(6);
  await vault.briefing();
  expect(hub.log.filter(({ status }) => status !== 304)).toEqual([]);
  expect(takeAsked(hub)).toBe(2);

  rmSync(join(vault.stateFolder, 'github'), { recursive: true });
  expect(await inboxOf(vault)).toEqual([link(3), link(404)]);

  for (const number of [1, 2]) hub.issue(number).state = 'open';
  Object.assign(hub.issue(3), closed(0));
  expect(await inboxOf(vault)).toEqual([link(2), link(404), 'Bug 1']);
  hub.issue(1).assignees = [];
  expect(await inboxOf(vault)).toEqual([link(1), link(2), link(404)]);
});

test('what is known of a link holds while GitHub is down, and a failed check is a problem', async () => {
  const { hub, vault } = await withGitHub(0, { 'Inbox.md': lines(1) });
  hub.assign(1, closed(2));
  await vault.briefing();
  Object.assign(hub.issue(1), closed(20));
  expect([await inboxOf(vault), takeAsked(hub)]).toEqual([[], 0]);

  vault.write({ 'Inbox.md': lines(1, 2) });
  hub.intercept = ({ pathname }) => (pathname.endsWith('/2') ? { status: 401 } : undefined);
  expect(await vault.problems()).toEqual([
    { code: 'unreachable', message: expect.stringContaining('not be checked') },
  ]);
  hub.stop();
  expect(await inboxOf(vault)).toEqual([link(2)]);
});

test("a read checks sixty links at most, says so, and sends no other server's", async () => {
  const foreign = ['https://code.test/team/tool/issues/1', 'https://github.com/../../issues/1'];
  const { hub, vault } = await withGitHub(0, {
    'Inbox.md': note(...foreign.map((url) => `- [ ] ${url}`)) + lines(...upTo(65)),
  });
  for (const number of upTo(65)) hub.assign(number, closed(100));
  stopTheStopwatch();
  expect(await vault.problems()).toEqual([
    { code: 'incomplete', message: expect.stringContaining('5 more issues') },
  ]);
  expect(takeAsked(hub)).toBe(60);
  expect([await inboxOf(vault), takeAsked(hub)]).toEqual([foreign, 5]);
  expect([await vault.problems(), takeAsked(hub)]).toEqual([[], 0]);
});

test.each([404, 500])(
  'an issue that was seen closed stays so when it answers %i',
  async (status) => {
    const { hub, vault } = await withGitHub(0, { 'Inbox.md': lines(1) });
    hub.assign(1, closed(100, { assignees: [] }));
    await vault.briefing();
    hub.intercept = ({ pathname }) => (pathname.endsWith('/1') ? { status } : undefined);
    expect([await inboxOf(vault), await inboxOf(vault)]).toEqual([[], []]);
  },
);

test("of many open links, a read checks the day's and remembers the rest", async () => {
  const { hub, vault } = await withGitHub(0, {
    'Backlog.md': lines(...upTo(40)),
    'Inbox.md': lines(41),
  });
  for (const number of upTo(41)) hub.assign(number, { assignees: [] });
  stopTheStopwatch();
  expect([await inboxOf(vault), takeAsked(hub)]).toEqual([[link(41)], 41]);
  Object.assign(hub.issue(41), closed(0));
  expect([await inboxOf(vault), takeAsked(hub)]).toEqual([[], 10]);

  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 3_600_000);
  onTestFinished(() => now.mockRestore());
  expect([await inboxOf(vault), takeAsked(hub)]).toEqual([[], 20]);
});

test('links whose checks are slow to fail hold up neither the answer nor the other links', async () => {
  const { hub, vault } = await withGitHub(0, { 'Inbox.md': lines(...upTo(4)) });
  hub.assign(4, closed(100));
  const stopwatch = stopTheStopwatch();
  hub.intercept = ({ pathname }) => {
    if (!/\/issues\/[123]$/.test(pathname)) return undefined;
    stopwatch.ms += 2000;
    return { status: 500 };
  };
  expect(await inboxOf(vault)).toContain(link(4));
  expect(await inboxOf(vault)).toEqual(upTo(3).map(link));
});

test('the editor asks about a new link at once, and never shows a finished one again', async () => {
  const { hub, vault } = await withGitHub(0, { 'Inbox.md': lines(1) });
  for (const number of [1, 2]) hub.assign(number, closed(100, { assignees: [] }));
  const shown = [];
  const live = new LiveReads(vault.app, () => shown.push(selectBriefing(live.view).inbox.length));
  await live.refresh('hint').all;
  vault.write({ 'Inbox.md': lines(1, 2) });
  await live.refresh('hint').all;
  await live.refresh('hint').all;
  expect([shown.splice(0).at(-1), takeAsked(hub)]).toEqual([0, 2]);
  await live.refresh('decision').all;
  expect(new Set(shown)).toEqual(new Set([0]));
});

test('a link to a to-do that was finished a year ago stays finished until it is reopened', async () => {
  const things = await startThings(join(tempFolder(), 'main.sqlite'));
  onTestFinished(things.stop);
  const vault = makeVault(
    { [TODAY]: `- [ ] Bank [open](things:///show?id=${uuidOf('Bank')})` },
    { things: { database: things.database } },
  );
  await things.add('Bank');
  await things.finish('Bank', Date.parse('2025-05-01'));
  expect(await vault.briefing()).toMatchObject({ today: [], omitted: [{ reason: 'superseded' }] });
  const live = new LiveReads(vault.app, () => {});
  await live.refresh('hint').cheap;
  expect(selectBriefing(live.view).today).toEqual([]);
  await things.sql('UPDATE TMTask SET status = 0');
  expect((await vault.briefing()).today).toHaveLength(1);
});

test('an issue is done at the hour of the line that links to it', async () => {
  const files = {
    '.freshlist/config.json': { timeZone: 'UTC' },
    [TODAY]: note('- [ ] Urgent 🔺', `- [ ] 09:30 - 11:00 ${link(1)}`),
  };
  const { hub, vault } = await withGitHub(0, files, { now: NOW });
  hub.assign(1);
  const [{ task, reasons }] = (await vault.briefing()).next;
  expect([task.id, task.time, reasons[0].code]).toEqual(['team/tool#1', '09:30', 'under-way']);
});
