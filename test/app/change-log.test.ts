import * as fs from 'node:fs';
import { join, relative, sep } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { actAs } from '../../src/changes/context';
import { compareChange, showChange } from '../../src/changes/difference';
import { listChanges } from '../../src/changes/list';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { briefing } from '../../src/day/briefing';
import { Journal } from '../../src/disk/journal';
import { listActivity, parseSince } from '../../src/fleet/activity';
import { suggest } from '../../src/fleet/claiming';
import { act, capture, excludeFolder } from '../support/actions';
import { makeVault, note, TODAY } from '../support/vault';

const TASKS = note('# Jobs', '- [ ] Oil', '- [ ] Paint', '- [ ] Sand', '- [ ] Wax');
const EDITOR = { by: 'you', via: 'editor' };
const client = (connection) => ({ by: 'client', via: 'mcp', connection });

const finish = async (vault, title, app) =>
  perform(app, { action: 'done', ids: await vault.idOf(title) });
const listOpen = (vault) => vault.read().match(/(?<=\[ \] )\w+/g) ?? [];
const listRecords = (vault) => fs.readdirSync(join(vault.app.logs[0].writer.folder, 'receipts'));

test("a bare undo takes back only its caller's own, and marks the entry", async () => {
  const vault = makeVault({ [TODAY]: TASKS });
  const open = (actor) => vault.open({}, { actor });
  const { receipt } = await finish(vault, 'Oil', open(EDITOR));
  await finish(vault, 'Paint', vault.app);
  await finish(vault, 'Sand', open(client('first')));
  await finish(vault, 'Wax', actAs(vault.app, 'bot'));
  for (const stranger of [open(client('second')), actAs(vault.app, 'other bot')])
    await expect(undo(stranger)).rejects.toThrow('nothing to undo');

  await undo(open(EDITOR));
  expect(listOpen(vault)).toEqual(['Oil']);
  await undo(vault.app);
  await expect(undo(vault.app)).rejects.toThrow('nothing to undo');
  await expect(undo(vault.app, receipt)).rejects.toThrow('undone already');
  await undo(actAs(vault.app, 'bot'));
  expect(listOpen(vault)).toEqual(['Oil', 'Paint', 'Wax']);
  expect(
    (await listChanges(vault.app)).map(({ by, via, undoneBy }) => [by, via, undoneBy]),
  ).toEqual([
    ['bot', 'terminal', 'bot'],
    ['client', 'mcp', undefined],
    ['you', 'terminal', 'you'],
    ['you', 'editor', 'you'],
  ]);
});

test('two bare undos at once take back two changes', async () => {
  const vault = makeVault({ [TODAY]: TASKS });
  for (const title of ['Oil', 'Wax']) await finish(vault, title, vault.app);
  await Promise.all([undo(vault.app), undo(vault.open())]);
  expect(vault.read()).toBe(TASKS);
});

test("a person's done is not put down to the agent that held the task", async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Oil') });
  await suggest(vault.app, { claim: 'bot', limit: 1, ttl: 600 });
  await finish(vault, 'Oil', vault.app);
  const events = await listActivity(vault.app);
  expect(events.find(({ what }) => what === 'finished').owner).toBeUndefined();
  expect(await listChanges(vault.app)).toMatchObject([{ by: 'you' }]);
});

test('a summary names the first tasks, and counts the rest', async () => {
  const vault = makeVault({ [TODAY]: TASKS });
  await act(vault, 'done', ['Oil', 'Paint', 'Sand', 'Wax']);
  expect((await listChanges(vault.app))[0].summary).toMatch(/: “Oil”, “Paint”, “Sand” and 1 more$/);
});

test('"since" a day starts when that day does for the user', () => {
  const timekeeping = { timeZone: 'Pacific/Kiritimati', dayStartsAt: '4:00' };
  expect(parseSince('2020-03-10', { timekeeping })).toBe(Date.parse('2020-03-10T04:00+14:00'));
});

describe('a difference', () => {
  test('is the whole note while the lines are in it, and else those lines', async () => {
    const vault = makeVault({ [TODAY]: TASKS });
    const { receipt } = await act(vault, 'edit', 'Paint', { title: 'Paint twice' });
    vault.write({ [TODAY]: `${vault.read()}Later\n` });
    expect(await compareChange(vault.app, receipt)).toMatchObject([
      { path: TODAY, before: `${TASKS}Later\n`, after: vault.read() },
    ]);
    fs.rmSync(vault.file(TODAY));
    expect(await compareChange(vault.app, receipt)).toMatchObject([
      {
        before: note('- [ ] Oil', '- [ ] Paint', '- [ ] Sand'),
        after: note('- [ ] Oil', '- [ ] Paint twice', '- [ ] Sand'),
      },
    ]);
  });

  test('shows a new note whole, and a filed one by its two paths', async () => {
    const vault = makeVault({ 'Inbox/Idea.md': 'An idea\n' });
    const created = await capture(vault.app, 'Hello');
    const [{ label, before, after }] = await compareChange(vault.app, created.receipt);
    expect([label, before, after]).toEqual([`${created.path} (new)`, '', vault.read(created.path)]);
    const { receipt } = await act(vault, 'move', 'Idea', { target: 'Archive/' });
    expect(showChange(vault.app, receipt).differences).toMatchObject([
      { label: 'Inbox/Idea.md → Archive/Idea.md' },
    ]);
  });
});

test('nothing is shown of a note that is excluded now, or may be', async () => {
  const vault = makeVault({ [TODAY]: TASKS, 'Clinic/Visits.md': note('- [ ] Biopsy') });
  const { receipt } = await act(vault, 'done', 'Biopsy');
  const show = async () =>
    JSON.stringify([
      (await listChanges(vault.app)).at(-1),
      showChange(vault.app, receipt),
      await compareChange(vault.app, receipt),
    ]);
  expect(await show()).toContain('Biopsy');
  await excludeFolder(vault.app, 'Clinic');
  expect(await show()).not.toMatch(/Biopsy|Clinic|Visits/);
  vault.write({ '.freshlist/config.json': '{ "exclude": ' });
  expect(await show()).not.toMatch(/Biopsy|Clinic|Visits/);
});

test('the records are private', async () => {
  const vault = makeVault({ [TODAY]: TASKS });
  await undo(vault.app, (await act(vault, 'done', 'Oil')).receipt);
  const folder = join(vault.app.logs[0].writer.folder, 'receipts');
  const modes = ['', ...listRecords(vault)].map((name) => fs.statSync(join(folder, name)).mode);
  expect(modes.map((mode) => mode & 0o077)).toEqual([0, 0, 0, 0]);
});

test.each([
  ['stay for a week', [6], 1],
  ['go after a week', [8], 0],
  ['outlast a clock that jumps a year and back', [365, 366, 1], 1],
  ['go at once after a month away', [30], 0],
  ['go once the clock has kept to its jump', [365, 373], 0],
])('with only reads, entries %s', async (_, days, left) => {
  const vault = makeVault({ [TODAY]: TASKS });
  await act(vault, 'done', 'Oil');
  const start = Date.now();
  onTestFinished(() => vi.useRealTimers());
  for (const day of days) {
    vi.setSystemTime(start + day * 86_400_000);
    await briefing(vault.app);
  }
  expect(listRecords(vault)).toHaveLength(2 * left);
  expect(await listChanges(vault.app)).toHaveLength(left);
});

test("opening the app deletes every vault's old entries, activity and index", async () => {
  const others = Array.from({ length: 100 }, (_, index) => [`Notes/${index}.md`, 'Text\n']);
  const vault = makeVault({ ...Object.fromEntries(others), [TODAY]: note('- [ ] Biopsy') });
  await suggest(vault.app, { claim: 'bot', limit: 1, ttl: 600 });
  await act(vault, 'done', 'Biopsy');
  const findHolders = () =>
    fs
      .readdirSync(vault.stateFolder, { recursive: true, withFileTypes: true })
      .map((entry) => entry.isFile() && join(entry.parentPath, entry.name))
      .filter((file) => file && fs.readFileSync(file).includes('Biopsy'))
      .map((file) => relative(vault.stateFolder, file).split(sep)[0]);
  await vi.waitFor(() =>
    expect(new Set(findHolders())).toEqual(new Set(['activity', 'changes', 'saved-work'])),
  );
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 20 * 86_400_000);
  vault.open({ vaults: [] });
  expect(findHolders()).toEqual([]);
});

test('a change that a killed writer made whole is listed, and is the one to undo', async () => {
  const vault = makeVault({ [TODAY]: TASKS });
  await act(vault, 'done', 'Oil');
  const killAtTheEnd = async (title) => {
    vi.spyOn(Journal.prototype, 'close').mockImplementationOnce(() => {
      throw new Error('killed');
    });
    await expect(act(vault, 'done', title)).rejects.toThrow('killed');
  };
  onTestFinished(() => vi.restoreAllMocks());
  await killAtTheEnd('Paint');
  expect((await listChanges(vault.open()))[0].summary).toContain('Paint');
  await killAtTheEnd('Sand');
  await undo(vault.open());
  expect(listOpen(vault)).toEqual(['Sand', 'Wax']);
});

test('a summary has both titles of a reworded task, and the text where there is no task', async () => {
  const vault = makeVault({ [TODAY]: TASKS });
  await act(vault, 'edit', 'Oil', { title: 'Varnish' });
  await perform(vault.app, { action: 'log', values: { text: 'Bled the\nradiators' } });
  expect((await listChanges(vault.app)).map(({ summary }) => summary)).toEqual([
    `Logged in ${TODAY}: “Bled the radiators”`,
    'Reworded: “Oil” → “Varnish”',
  ]);
});
