import { describe, expect, test } from 'vitest';
import { queryText } from '../../src/day/queries';
import { makeVault, note, plugin } from '../support/vault';

// The day is Wednesday 13 May 2026. Each task goes by the first word of its title.
const FILES = {
  'Boat.md': note(
    '- [ ] anchor #gear/deck #shop ⏫ 📅 2026-05-12',
    '  - [/] bilge 🆔 pump 🛫 2026-05-20',
    '# Spring (early)',
    '- [x] cleat #gear ➕ 2026-01-02 ✅ 2026-05-08',
    '> - [ ] davit ⛔ pump 🔽 ⏳ 2026-05-13',
  ),
  'Trips/Leg 10.md': note('- [-] ensign ❌ 2026-04-30', '- [ ] fender 📅 2026-02-30'),
  'Trips/Leg 2.md': note('- [ ] **galley** café 🔁 every Sunday 📅 2026-05-17'),
};

/** A result in one line: `names: tasks | names: tasks`. */
async function run(text, files = FILES) {
  const [{ groups }] = (await queryText(makeVault(files).app, text)).results;
  const words = (tasks) => tasks.map(({ title }) => /\w+/.exec(title)[0]).join(' ');
  return groups.map(({ names, tasks }) => [...names, words(tasks)].join(': ')).join(' | ');
}

const check = (cases, files?) =>
  test.each(Object.entries(cases))('%j', async (text, expected) =>
    expect(await run(text, files)).toBe(expected),
  );

describe('filters', () =>
  check({
    '': 'bilge anchor galley davit fender cleat ensign',
    DONE: 'cleat ensign',
    'status.type is not todo': 'bilge cleat ensign',
    'status.name includes progress': 'bilge',
    'is blocked': 'davit',
    'is blocking': 'bilge',
    'has id': 'bilge',
    'has depends on': 'davit',
    'exclude sub-items\nnot done': 'anchor galley davit fender',
    'priority is above none': 'anchor',
    'priority below none': 'davit',
    'due before today': 'anchor',
    'due tuesday': 'anchor',
    'due in four days': 'galley',
    'due on or after 13th May 2026': 'galley',
    'due this week': 'anchor galley',
    'due 2026-W20': 'anchor galley',
    'due 2026-05-17 2026-05-13': 'galley',
    'done last week': 'cleat',
    'cancelled in last month': 'ensign',
    'created 2026-Q1': 'cleat',
    'due date is invalid': 'fender',
    'starts before tomorrow\npath includes boat': 'anchor davit cleat',
    'happens after yesterday': 'bilge galley davit',
    'recurrence includes every week on sunday': 'galley',
    'description includes CAFE\u0301': 'galley',
    'description includes 2026': '',
    'tags include #gear': 'anchor cleat',
    'tag regex matches /#GEAR$/i': 'cleat',
    'description regex matches /(?<!\\*)\\b[a-g]\\w{5}\\b/': 'anchor fender ensign',
    'path regex matches /^Trips/Leg \\d\\./': 'galley',
    'root does not include trips\nheading includes spring': 'davit cleat',
    'filename includes 10.md': 'fender ensign',
  }));

describe('punctuation and articles around a date', () =>
  check({
    'due before tomorrow.': 'anchor',
    'due  after  "today"': 'galley',
    'due [[2026-05-17]]': 'galley',
    'due <2026-05-12>': 'anchor',
    'due in (2026-W20)': 'anchor galley',
    'due 2026-05-13, 2026-05-20': 'galley',
    'due on the 12th of May': 'anchor',
    'due before the next week': 'anchor galley',
    'due on or after 3 days': 'galley',
  }));

describe('combinations', () =>
  check({
    '(done) OR (is blocked) AND (has due date)': 'cleat ensign',
    '((done) OR (is blocked))AND NOT(has tags)': 'davit ensign',
    '"has tags" XOR "done"': 'anchor ensign',
    '[heading includes (early)] AND [not done]': 'davit',
    'NOT ( \\\n  (not done) OR \\\n  (has tags) \\\n)': 'ensign',
    '# a comment\ndone {{! and another }}': 'cleat ensign',
  }));

describe('sorting, grouping and limits', () =>
  check({
    'sort by description reverse\nlimit 2': 'galley fender',
    'has due date\nsort by due': 'fender anchor galley',
    'path includes trips\nsort by path': 'galley fender ensign',
    'has tags\nsort by tag': 'cleat anchor',
    'has tags\ngroup by tags': '#gear: cleat | #gear/deck: anchor | #shop: anchor',
    'has due date\ngroup by due':
      'Invalid due date: fender | 2026-05-12 Tuesday: anchor | 2026-05-17 Sunday: galley',
    'group by folder reverse\ngroup by status\nlimit groups 1':
      'Trips/: Done: ensign | Trips/: Todo: galley | /: Done: cleat | /: Todo: bilge',
    'done\ngroup by backlink': 'Boat > Spring (early): cleat | Leg 10: ensign',
    'priority is not none\nview columns by priority': 'High priority: anchor | Low priority: davit',
    'done\nlimit groups 1\nhide backlinks\nshort mode\nexplain': 'cleat ensign',
  }));

describe("the plugin's settings", () =>
  check(
    {
      '': 'one two',
      'ignore global query': 'one two three',
      'description regex matches /^one$/\nno tags': 'one',
      'preset urgent': 'two',
      '({{preset.urgent}}) OR (done)': 'two',
      'scheduled 2026-05-01': 'one two',
    },
    {
      ...plugin('obsidian-tasks-plugin', {
        globalFilter: '#task',
        globalQuery: 'not done',
        presets: { urgent: 'status.name includes Important' },
        useFilenameAsScheduledDate: true,
        statusSettings: { customStatuses: [{ symbol: '!', name: 'Important', type: 'ON_HOLD' }] },
      }),
      'Met 2026-05-01.md': note(
        '- [ ] one #task',
        '- [!] two #task',
        '- [x] three #task',
        '- [ ] no',
      ),
    },
  ));

test('a limit does not hide how many tasks match', async () => {
  const { results } = await queryText(makeVault(FILES).app, 'limit to 3 tasks');
  expect(results).toMatchObject([{ total: 7, shown: 3 }]);
});

test.each([
  ['done\nwhen ready', /Line 2, "when ready"/],
  ['due whenever', /"whenever" is not a date/],
  ['due befor today', /"befor" is not part of the date/],
  ['due not this week', /"not" is not part/],
  ['due inn 2026-05-17', /"inn" is not part/],
  ['due before tomorrow AND tags include #home', /"AND tags include #home" is not part/],
  ['(done) OR (due today or tomorrow)', /"or" is not part/],
  ['due today tomorrow friday', /"friday" is not part/],
  ['due 2026-02-30 2026-05-17', /"2026-02-30" is not part/],
  ['due <= today', /"<=" is not part/],
  ['due monday to friday', /Only the start of "monday to friday"/],
  ['sort by colour', /"colour".*urgency/],
  ['hide everything', /"everything".*backlink/],
  ['preset nothing', /"nothing" is not a preset.*this_file/],
  ['(done) AND [has id]', /one kind to a line/],
  ['path includes {{query.file.path}}', /this query is in none/],
  ['filter by function task.isDone', /JavaScript/],
  ['(done) OR (filter by function true)', /JavaScript/],
  ['group by function task.due', /JavaScript/],
  ['description regex matches /(a)\\1/', /cannot be run safely/],
  ['description regex matches /a(?=b)/', /cannot be run safely/],
  ['description regex matches /(/', /not valid/],
  [`${'('.repeat(60)}done${')'.repeat(60)}`, /at most 50 deep/],
])('%j is refused', (text, reason) => expect(run(text)).rejects.toThrow(reason));

test('a pattern that would backtrack without end gives its answer', async () => {
  const files = { 'A.md': note(`- [ ] ${'z'.repeat(80)}?`, '- [ ] zz') };
  expect(await run('description regex matches /^(z+)+$/', files)).toBe('zz');
});

test('a preset that uses itself is refused', () =>
  expect(
    run('preset loop', plugin('obsidian-tasks-plugin', { presets: { loop: 'preset loop' } })),
  ).rejects.toThrow(/Does one use itself/));

test('a running app follows changes to notes and to settings', async () => {
  const vault = makeVault({ 'A.md': note('- [ ] one', '- [ ] two') });
  const total = async () => (await queryText(vault.app, 'not done')).results[0].total;
  expect(await total()).toBe(2);
  vault.write({ 'A.md': note('- [ ] one', '- [x] two') });
  expect(await total()).toBe(1);
  vault.write(plugin('obsidian-tasks-plugin', { globalQuery: 'has id' }));
  expect(await total()).toBe(0);
});

test('settings that cannot be used are a problem in the answer', async () => {
  const { app } = makeVault(plugin('obsidian-tasks-plugin', { globalQuery: 7 }));
  const { sources } = await queryText(app, 'done');
  expect(sources[0].problems[0].message).toMatch(/globalQuery/);
});
