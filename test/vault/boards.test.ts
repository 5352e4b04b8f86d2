import { describe, expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { act } from '../support/actions';
import { DAY, makeVault, note, plugin, titles, TODAY } from '../support/vault';

const DMY = { 'date-format': 'DD-MM-YYYY' };

const board = (settings, cards, frontMatter = []) =>
  note(
    ...['---', 'kanban-plugin: board', ...frontMatter, '---', '', '## Next', '', ...cards, ''],
    ...['%% kanban:settings', '```', JSON.stringify(settings), '```', '%%'],
  );

describe("a card's date is read, and moves, in the board's own spelling", () => {
  test.each([
    [{}, `@{${DAY}}`, '@{2027-01-15}'],
    [DMY, '@{13-05-2026} @@{10:00}', '@{15-01-2027} @@{10:00}'],
    [DMY, '@{13.5.2026}', '@{15-01-2027}'],
    [DMY, `@{${DAY}}`, '@{15-01-2027}'],
    [DMY, '@[[13-05-2026]]', '@[[15-01-2027]]'],
    [{}, `@[${DAY}](Daily/${DAY}.md)`, '@[2027-01-15](Daily/2027-01-15.md)'],
    [
      { 'date-format': 'MMMM Do, YYYY' },
      '@[May 13th, 2026](My%20days/May%2013th%2C%202026.md)',
      '@[January 15th, 2027](My%20days/January%2015th%2C%202027.md)',
    ],
    [{ 'date-format': 'D. MMMM YYYY' }, '@{13. Mai 2026}', '@{15. Januar 2027}'],
    [{ 'date-format': 'MM/DD/YY HH:mm' }, '@{05/13/26 09:30}', '@{01/15/27 09:30}'],
    [{ ...DMY, 'date-trigger': '$' }, '${13-05-2026}', '${15-01-2027}'],
    [{ ...DMY, 'date-trigger': '📆' }, '📆[[13-05-2026]]', '📆[[15-01-2027]]'],
  ])('%j: %s', async (settings, before, after) => {
    const text = (date) => board(settings, [`- [ ] Sweep ${date} ^id`]).replaceAll('\n', '\r\n');
    const vault = makeVault({ 'B.md': text(before) });
    const [task] = (await vault.briefing()).today;
    expect(task.due).toBe(DAY);
    const change = await act(vault, 'postpone', task.title, { when: '2027-01-15' });
    expect(vault.read('B.md')).toBe(text(after));
    expect(change).toMatchObject({ notices: [], task: { id: task.id, due: '2027-01-15' } });
    expect((await vault.briefing()).today).toEqual([]);
  });
});

test.each([
  ['the daily notes', { '.obsidian/daily-notes.json': { format: 'DD.MM.YYYY' } }, {}, []],
  ['the templates', { '.obsidian/templates.json': { dateFormat: 'DD.MM.YYYY' } }, {}, []],
  [
    'the plugin',
    {
      '.obsidian/daily-notes.json': { format: 'MM.DD.YYYY' },
      ...plugin('obsidian-kanban', { 'date-format': 'DD.MM.YYYY' }),
    },
    {},
    [],
  ],
  [
    'the board',
    plugin('obsidian-kanban', { 'date-format': 'MM.DD.YYYY' }),
    { 'date-format': 'DD.MM.YYYY' },
    [],
  ],
  ['its front matter', {}, { 'date-format': 'MM.DD.YYYY' }, ['date-format: "DD.MM.YYYY" # ours']],
])('the format comes from %s', async (_, files, settings, frontMatter) => {
  const vault = makeVault({
    ...files,
    'B.md': board(settings, ['- [ ] Sweep @{04.05.2026}'], frontMatter),
  });
  expect((await vault.briefing()).today).toMatchObject([{ due: '2026-05-04' }]);
});

test.each([
  [DMY, '@{15-05-2026}'],
  [{ ...DMY, 'date-trigger': '!', 'link-date-to-daily-note': true }, '![[15-05-2026]]'],
])("a new deadline on %j is the card's date, before the emoji", async (settings, date) => {
  const vault = makeVault({ 'B.md': board(settings, ['- [ ] Sweep ⏫', '  - [ ] Step']) });
  await act(vault, 'edit', ['Sweep', 'Step'], { due: 'friday' });
  await perform(vault.app, { action: 'add', values: { text: 'Mop', due: 'friday', to: 'B.md' } });
  expect(vault.read('B.md')).toContain(
    note(`- [ ] Sweep ${date} ⏫`, '  - [ ] Step 📅 2026-05-15'),
  );
  expect(vault.read('B.md')).toContain(note(`- [ ] Mop ${date}`));
});

test('an edit leaves alone what only looks like a date, and a date that it does not change', async () => {
  const card = (box, end) =>
    `- [${box}] Ask @[[Sam]] \`!{1-1-2026}\` ![[a.png]] !{13.5.2026}${end}`;
  const settings = { ...DMY, 'date-trigger': '!' };
  const vault = makeVault({ 'B.md': board(settings, [card(' ', '')]) });
  await act(vault, 'done', 'Ask @[[Sam]] `!{1-1-2026}` ![[a.png]]');
  expect(vault.read('B.md')).toBe(board(settings, [card('x', ` ✅ ${DAY}`)]));
});

test('the date of a card of several lines is where the plugin puts it, on the last', async () => {
  const text = (date) => board(DMY, ['- [ ] Sweep', `\tthe yard too${date}`]);
  const vault = makeVault({ 'B.md': text(' @{13-05-2026}') });
  expect(titles((await vault.briefing()).today)).toEqual(['Sweep']);
  for (const [action, values, date] of [
    ['postpone', { when: 'friday' }, ' @{15-05-2026}'],
    ['edit', { due: '2026-06-01' }, ' @{01-06-2026}'],
    ['edit', { due: 'none' }, ''],
  ]) {
    await act(vault, action, 'Sweep', values);
    expect(vault.read('B.md')).toBe(text(date));
  }
});

test("a repeating card's next instance is spelt as the board's, and reopening removes it", async () => {
  const settings = { ...DMY, 'date-trigger': '!' };
  const text = board(settings, ['- [ ] Bins !{13-05-2026} 🔁 every week']);
  const vault = makeVault({ 'B.md': text });
  const { task } = await act(vault, 'done', 'Bins');
  expect(vault.read('B.md')).toContain('- [ ] Bins !{20-05-2026} 🔁 every week\n- [x] Bins !{13');
  await perform(vault.app, { action: 'reopen', ids: task.id });
  expect(vault.read('B.md')).toBe(text);
});

test('a card that is moved keeps its day in each note', async () => {
  const vault = makeVault({
    'B.md': board(DMY, ['- [ ] Sweep @{04-05-2026}', '  - [ ] Step @{05-05-2026}']),
    'C.md': board({ 'date-format': 'MM-DD-YYYY', 'date-trigger': '!' }, ['- [ ] Other']),
    'D.md': note('- [ ] Plain'),
  });
  for (const [target, first, second] of [
    ['C.md', '!{05-04-2026}', '!{05-05-2026}'],
    ['D.md', '@{2026-05-04}', '@{2026-05-05}'],
    ['B.md', '@{04-05-2026}', '@{05-05-2026}'],
  ]) {
    await act(vault, 'move', 'Sweep', { target });
    expect(vault.read(target)).toContain(note(`- [ ] Sweep ${first}`, `  - [ ] Step ${second}`));
  }
});

test.each([
  ['B.md', board({}, [`- [/] Sweep @{${DAY}}`])],
  [TODAY, note(`- [ ] Sweep @{${DAY}}`)],
])('a card that %s would keep in Today is scheduled too', async (path, text) => {
  const vault = makeVault({ [path]: text });
  await act(vault, 'postpone', 'Sweep', { when: 'friday' });
  expect(vault.read(path)).toContain('Sweep @{2026-05-15} ⏳ 2026-05-15\n');
  const { today, upcoming } = await vault.briefing();
  expect([today, titles(upcoming)]).toEqual([[], ['Sweep']]);
});

test('a day that the format cannot hold is refused, and a bad date names the format', async () => {
  const text = board({ 'date-format': 'DD/MM' }, ['- [ ] Sweep', '- [ ] Mop @{31/02}']);
  const vault = makeVault({ 'B.md': text });
  await expect(act(vault, 'edit', 'Sweep', { due: '2099-01-15' })).rejects.toThrow(
    /DD\/MM, cannot/,
  );
  expect(vault.read('B.md')).toBe(text);
  expect(await vault.problems()).toMatchObject([{ message: expect.stringContaining('as DD/MM.') }]);
});

test.each([
  ['Shipped\n\n**Complete**', true],
  ['Опубликовано\n\n**Выполнено**', true],
  [`Entregue\n**${'Concluído'.normalize('NFD')}**`, true],
  ['✅ Done (10)', true],
  ['Erledigt', true],
  ['Not done', false],
  ['Later\n\n**Urgent**', false],
])('the cards of the lane %j are finished: %s', async (lane, isFinished) => {
  const cards = [`## ${lane}`, `- [ ] Card 🆔 c @{${DAY}}`, '- [ ] Soon @{2026-05-14}'];
  const vault = makeVault({
    'B.md': board({}, [...cards, '## Doing', `- [ ] After ⛔ c @{${DAY}}`]).replaceAll(
      '\n',
      '\r\n',
    ),
    'Plain.md': note('## Done', `- [ ] No card 📅 ${DAY}`),
  });
  const { today, upcoming, omitted } = await vault.briefing();
  expect([titles(today), titles(upcoming), omitted.map(({ reason }) => reason)]).toEqual(
    isFinished
      ? [['After', 'No card'], [], ['done-lane']]
      : [['Card', 'No card'], ['Soon'], ['blocked']],
  );
});
