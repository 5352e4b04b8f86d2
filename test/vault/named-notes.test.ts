import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { findNoteVault } from '../../src/day/notes';
import { cutReview } from '../../src/day/cut-review';
import { review as reviewForPerson, reviewForAgent } from '../../src/day/review';
import { writeFiles } from '../support/files';
import { DAY, makeVault, note, NOW, tempFolder, TODAY } from '../support/vault';

const read = (vault, name, more = {}) => vault.app.vaults[0].lookUpNote({ name, ...more }, DAY);

test('a name means the same note to a read and to an edit', async () => {
  const vault = makeVault({
    [TODAY]: 'x',
    'today.md': 'x',
    'Projects/Shed/_project.md': 'x',
    'Area/Café v1.2.md': note('## Log'),
    'A/Plan.md': 'x',
    'Deep/B/Plan.md': 'x',
    'Attic/Plan.md': 'x',
    '.freshlist/config.json': { exclude: ['Attic/**'] },
  });
  const append = (path) =>
    perform(vault.app, { action: 'editNote', values: { path, append: 'y' } });
  for (const [name, path] of [
    ['Today', TODAY],
    [`[[${DAY}]]`, TODAY],
    ['[[today]]', 'today.md'],
    ['shed', 'Projects/Shed/_project.md'],
    ['Projects/Shed', 'Projects/Shed/_project.md'],
    [vault.file('Projects/Shed'), 'Projects/Shed/_project.md'],
    ['cafe\u0301 v1.2', 'Area/Café v1.2.md'],
    ['![[Café v1.2#Log|the café]]', 'Area/Café v1.2.md'],
    ['[[B/Plan#^block]]', 'Deep/B/Plan.md'],
    [vault.file('A/Plan.md'), 'A/Plan.md'],
  ])
    expect([(await read(vault, name)).path, (await append(name)).path]).toEqual([path, path]);
  for (const ask of [(name) => read(vault, name), append])
    await expect(ask('Plan')).rejects.toMatchObject({
      code: 'ambiguous',
      message: expect.stringContaining('2 notes: "A/Plan.md" and "Deep/B/Plan.md".'),
    });
  await expect(read(vault, 'Plan.md')).rejects.toThrow('Its name also fits "A/Plan.md"');
  await expect(read(vault, 'tomorrow')).rejects.toThrow('does not exist yet');
});

test("a file's name with no folder reads the one note that has it, and never makes a second", async () => {
  const vault = makeVault({ 'Area/Move.md': 'x' });
  const edit = (values) => perform(vault.app, { action: 'editNote', values });
  expect((await read(vault, 'Move.md')).path).toBe('Area/Move.md');
  await expect(edit({ path: 'Move.md', append: 'y' })).rejects.toMatchObject({ code: 'ambiguous' });
  expect(await edit({ path: './Move.md', append: 'y' })).toMatchObject({
    path: 'Move.md',
    notices: ['Created Move.md.', 'Its name also fits "Area/Move.md".'],
  });
});

test('a name is looked for in every vault', async () => {
  const vault = makeVault({ 'Both.md': 'x' });
  const second = `${tempFolder()}/work`;
  writeFiles(second, { 'B/Both.md': 'x', 'Projects/Shed.md': 'x' });
  const app = vault.open({ vaults: [vault.root, second] });
  expect((await findNoteVault(app, 'Shed', undefined)).label).toBe('work');
  expect((await findNoteVault(app, 'Both', 'work')).label).toBe('work');
  await expect(findNoteVault(app, 'Both', undefined)).rejects.toThrow(
    '"B/Both.md" in the vault "work"',
  );
  expect((await reviewForAgent(app, false)).changedNotes).toContainEqual({
    vault: 'work',
    path: 'B/Both.md',
  });
});

test('a heading gives its section, and pages add up to the whole', async () => {
  const log = note('## Log', '### Sub', `a${'é'.repeat(140_000)}`);
  const vault = makeVault({ 'N.md': `# Title\n${log}## Risks\nNone\n` });
  const pages = [];
  for (let offset = 0; offset !== undefined;) {
    const page = await read(vault, '[[N#Log]]', { offset });
    pages.push(page.content);
    offset = page.nextOffset;
  }
  expect([pages.length, pages.join('') === log]).toEqual([3, true]);
  expect((await read(vault, '[[N#Log]]', { heading: 'risks' })).content).toBe('## Risks\nNone\n');
  await expect(read(vault, 'N', { heading: 'Plan' })).rejects.toThrow('"Log", "Sub" and "Risks"');
  await expect(read(vault, 'N', { offset: 1e6 })).rejects.toThrow('past the end');
});

test("in a journal, a day's body is that day's section", async () => {
  const [before, today] = [note('## 2026-05-11', 'Before'), note(`## ${DAY}`, '### Log', 'Now')];
  const old = note('# Journal', '## 2026-05-01', '### Log', 'Old words. '.repeat(15_000));
  const vault = makeVault({ 'Journal.md': old + before + today + note('## 2026-05-14') });
  const bodies = {
    dailyNoteBody: { content: today, truncated: false },
    previousDailyNotePath: 'Journal.md',
    previousDailyNoteBody: { content: before },
  };
  const lookUpDay = () => vault.app.vaults[0].lookUpDay(DAY, { today: true, previous: true });
  expect(await reviewForAgent(vault.app, false)).toMatchObject(bodies);
  expect(await lookUpDay()).toMatchObject(bodies);
  expect((await read(vault, 'today', { heading: 'Log' })).content).toBe('### Log\nNow\n');
  expect((await read(vault, 'Journal.md', { heading: 'Log' })).content).toBe('### Log\nNow\n');
  vault.write({ 'Journal.md': old + before + note('## 2026-05-14') });
  expect(await lookUpDay()).toMatchObject({ ...bodies, dailyNoteBody: { content: '' } });
  await expect(read(vault, 'today')).rejects.toThrow(`no heading for ${DAY}`);
});

test("the review names the notes that were written today, by the vault's timekeeping", async () => {
  const times = {
    'Late.md': NOW,
    'Early.md': '2026-05-12T15:30:00Z',
    'Yesterday.md': '2026-05-12T14:30:00Z',
    'Ahead.md': '2099-01-01T00:00:00Z',
    'Attic/Secret.md': NOW,
  };
  const vault = makeVault({
    ...Object.fromEntries(Object.keys(times).map((path) => [path, 'No tasks'])),
    '.freshlist/config.json': { exclude: ['Attic/**'], timeZone: 'Asia/Tokyo' },
  });
  for (const [path, time] of Object.entries(times))
    utimesSync(vault.file(path), new Date(time), new Date(time));
  const review = await reviewForAgent(vault.app, false);
  expect(review.changedNotes).toEqual(['Late.md', 'Early.md']);
  expect((await reviewForPerson(vault.app)).changedNotes).toEqual(review.changedNotes);
  expect(cutReview(review, 1)).toMatchObject({
    changedNotes: ['Late.md'],
    cut: { changedNotes: 2 },
  });
});
