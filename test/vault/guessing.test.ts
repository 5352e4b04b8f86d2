import { expect, test } from 'vitest';
import { addTask, createTodaysNote } from '../support/actions';
import { makeVault, note, plugin, titles, TODAY } from '../support/vault';

// The day is Wednesday 13 May 2026, in ISO week 20.
const having = (...paths) => Object.fromEntries(paths.map((path) => [path, 'Text\n']));
const todaysPath = async (files) => (await makeVault(files).briefing()).dailyNote.path;
const journals = (journal) =>
  plugin('journals', { journals: { a: { name: 'Log', write: { type: 'day' }, ...journal } } });
const foam = (filepath, body = '') => ({
  '.foam/templates/daily-note.md':
    note('---', 'foam_template:', `  filepath: ${filepath}`, '---') + body,
});

test.each([
  [
    'log/2026/2026-05/2026-05-13.md',
    'log/2026/2026-04/2026-04-04.md',
    'log/2026/2026-04/2026-04-29.md',
  ],
  ['J/2026/05-May/2026-05-13.md', 'J/2026/04-Apr/2026-04-29.md'],
  [
    'T/2026/05 Mai/2026-05-13 Mittwoch.md',
    'T/2026/02 Februar/2026-02-26 Donnerstag.md',
    'T/2026/03 März/2026-03-02 Montag.md',
  ],
  ['03 Days/2026/Q2/W20/20260513.md', '03 Days/2026/Q1/W11/20260310.md'],
  ['J/2026/Mai/2026-05-13.md', 'J/2026/Februar/2026-02-26.md', 'J/2026/März/2026-03-02.md'],
  ['D/2026/05-Mayo/2026-05-13.md', 'D/2026/01-Enero/2026-01-20.md'],
  ['D/2026/05 Май/2026-05-13.md', 'D/2026/02 Февраль/2026-02-20.md'],
  ['J/05-13-2026.md', 'J/05-04-2026.md', 'J/05-06-2026.md', 'J/05-11-2026.md'],
  ['daily/26-05-13.md', 'daily/26-05-11.md', 'daily/26-05-12.md'],
  ['daily/13-05-26.md', 'daily/11-05-26.md', 'daily/12-05-26.md'],
  ['daily/260513.md', 'daily/260512.md'],
  ['Journal/2026-05-13/index.md', 'Journal/2026-05-11/index.md', 'Journal/2026-05-12/index.md'],
  ['Daily/2026-05-13.md', 'J/2026-05-11-rainy-day.md', 'J/2026-05-12-long-walk.md'],
  ['Weekly/2026/W20.md', 'Weekly/2026/W19.md'],
  ['Plans/May 2026.md', 'Plans/April 2026.md'],
  ['Monthly/2026-May.md', 'Monthly/2026-April.md'],
  ['2026/May/13.md', '2026/April/28.md'],
  ['Ops/13-5-2026 Daily plan.md', 'Ops/28-4-2026 Daily plan.md', 'Ops/4-5-2026 Daily plan.md'],
  ['05-13-2026.md', '04-28-2026.md', '05-04-2026.md'],
  ['Diary/May 13th, 2026.md', 'Diary/April 2nd, 2026.md'],
  ['日記/2026年05月13日.md', '日記/2026年04月02日.md'],
  [
    'Journal/2026-05-13 Rain.md',
    'Journal/2026-05-13 Rain.md',
    'Journal/2026-05-12 Sun and wind.md',
  ],
  ['Journal/2026-05-13.md', 'Journal/2026-05-12.md', 'Journal/2026-05-13-standup.md'],
  [
    'Now/2026-05-13.md',
    'Now/2026-05-12.md',
    ...[1, 2, 3, 4].map((date) => `Then/2025-01-0${date}.md`),
  ],
  ['Daily/2026-05-13.md', ...[1, 2, 3, 4, 5, 6].map((date) => `_posts/2026-05-0${date}-hello.md`)],
  ['Weeks/2026/2026-W20.md', 'Weeks/2026/2026-W18.md'],
  ['Months/2026-05.md', 'Months/2026-04.md'],
  ['Daily/2026-05-13.md', 'Invoices/2026-04.md'],
])("today's note is %s, going by %s", async (expected, ...paths) =>
  expect(await todaysPath(having(...paths))).toBe(expected),
);

test.each([
  [
    'Log/2026/13.05.2026.md',
    journals({
      folder: '{{journal_name}}/{{date:YYYY}}',
      nameTemplate: '{{date}}',
      dateFormat: 'DD.MM.YYYY',
    }),
  ],
  [
    'b/log.day.2026.05.13.md',
    {
      'dendron.yml': note(
        'workspace:',
        '  vaults: [{fsPath: a}, {fsPath: b}]',
        '  journal: {dailyDomain: log, name: day, dailyVault: b}',
      ),
    },
  ],
  [
    'log/2026/20/3.2026-05-13.md',
    foam(String.raw`log\$FOAM_DATE_WEEK_YEAR\$FOAM_DATE_WEEK\$FOAM_DATE_DAY_ISO.$FOAM_TITLE.md`),
  ],
  [
    'days/13-05-2026.md',
    {
      '.vscode/settings.json':
        '{ // Mine\n"foam.openDailyNote.directory": "days", "foam.openDailyNote.filenameFormat": "dd-mm-yyyy" }',
    },
  ],
  [
    'journals/May 13th, 2026.md',
    { 'logseq/config.edn': '{}', 'journals/May 13th, 2026.md': '- Old name' },
  ],
  [
    'Daily/2026/05/2026-05-13 Wed.md',
    {
      '.obsidian/daily-notes.json': { folder: 'Daily' },
      'Daily/2026/05/2026-05-13 Wed.md': 'Filed',
    },
  ],
  ['W/2026-W20.md', plugin('periodic-notes', { weekly: { enabled: true, folder: 'W' } })],
])("today's note is %s, going by a tool's settings", async (expected, files) =>
  expect(await todaysPath(files)).toBe(expected),
);

test.each([
  [having('A/2026-05-12.md', 'B/2026-05-12.md'), /date-named notes too/],
  [having('04-05-2026.md'), /day or the month/],
  [foam('$FOAM_CURRENT_DIR/$FOAM_TITLE.md'), /cannot fill \$FOAM_CURRENT_DIR/],
  [journals({ nameTemplate: 'Day {{index}} {{date}}' }), /cannot fill \{\{index\}\}/],
  [{ '.freshlist/config.json': { inboxFolder: 'Tray' } }, /"Tray", which does not exist/],
  [{ 'logseq/config.edn': '{:preferred-format "Org"}' }, /Org mode/],
  [{ [TODAY]: note('<<<<<<< HEAD', '- [ ] A', '=======', '>>>>>>> other') }, /merge conflict/],
])('%j is a problem before anything is written', async (files, cause) =>
  expect(await makeVault(files).problems()).toEqual([
    expect.objectContaining({ path: expect.any(String), message: expect.stringMatching(cause) }),
  ]),
);

test.each([
  [{ 'logseq/config.edn': '{:preferred-format :org}' }],
  [{ 'logseq/config.edn': '{}', 'journals/2026_05_13.org': '* TODO A' }],
])('an Org graph gets no Markdown twin', (files) =>
  expect(addTask(makeVault(files).app, 'B')).rejects.toThrow(/Nothing was written/),
);

test.each([
  [
    {
      ...journals({ dateFormat: 'YYYY-MM-DD', templates: ['T'] }),
      'T.md': '# {{note_name}} {{date+1d:ddd}}\n',
    },
    '# 2026-05-13 Thu\n',
  ],
  [foam('$FOAM_TITLE.md', '# ${1:$FOAM_DATE_DAY_NAME} ${2|a,b|} \\$5$0\n'), '# Wednesday a $5\n'],
  [
    {
      ...plugin('templater-obsidian', {
        folder_templates: [
          { folder: '/', template: 'A.md' },
          { folder: 'Daily', template: 'B.md' },
        ],
      }),
      'A.md': 'A',
      'B.md': 'B',
    },
    'B',
  ],
  [{ '_templates/daily.md': '- [ ] Stretch\n' }, '- [ ] Stretch\n'],
  [
    {
      'logseq/config.edn': '{:default-templates {:journals "Day"}}',
      'pages/Kit.md': note(
        '- Mine',
        '  template:: Day',
        '  template-including-parent:: false',
        '\t- After <% yesterday %>',
        '\t\t- TODO Stretch',
      ),
    },
    note('- After [[May 12th, 2026]]', '\t- TODO Stretch'),
  ],
  [
    {
      'dendron.yml': 'version: 5',
      'templates.daily.md': note(
        '---',
        'id: x',
        'title: T',
        'tags: [day]',
        '---',
        '{{CURRENT_YEAR}}',
      ),
    },
    expect.stringMatching(
      /^---\nid: \w{16}\ntitle: '2026-05-13'\ndesc: ''\nupdated: \d+\ncreated: \d+\ntags: \[day\]\n---\n2026\n$/,
    ),
  ],
])(
  "a new note follows its tool's template, whose tasks are in no other list: %#",
  async (files, text) => {
    const vault = makeVault(files);
    expect(vault.read((await createTodaysNote(vault.app)).path)).toEqual(text);
    expect((await vault.briefing()).anytime).toBe(0);
  },
);

test("the week's note is the day's where there are no daily notes, and otherwise leads Anytime", async () => {
  const weeks = {
    'W/2026-W20.md': note('- [ ] Now', '- [x] Some day of it'),
    'W/2026-W19.md': note('- [ ] Left'),
  };
  expect(await makeVault(weeks).briefing()).toMatchObject({
    today: [{ title: 'Now' }, { title: 'Left' }],
    logbook: [],
  });
  const { fallback } = await makeVault({
    ...weeks,
    [TODAY]: '',
    'A.md': '- [ ] Urgent ⏫',
    'May 2026.md': '- [ ] Month',
  }).briefing();
  expect(titles(fallback)).toEqual(['Now', 'Month', 'Urgent']);
});

test('with only a TODO.md, a new task goes there', async () => {
  const vault = makeVault({
    'TODO.md': note('# Plans', '- [ ] A'),
    'CHANGELOG.md': note('## 2026-05-13', '- [ ] B'),
  });
  await addTask(vault.app, 'C');
  expect([vault.read('TODO.md'), (await vault.briefing()).today]).toEqual([
    note('# Plans', '- [ ] A', '- [ ] C'),
    [],
  ]);
});
