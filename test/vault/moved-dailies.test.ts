import { expect, test } from 'vitest';
import { ScanCache } from '../../src/vault/notes/cache';
import { VaultScan } from '../../src/vault/notes/scan';
import { DAY, NOW, makeVault, note, titles } from '../support/vault';

// The day is 13 May 2026.
const having = (...paths) => Object.fromEntries(paths.map((path) => [path, 'Text\n']));
/** Notes of May, or of the month that the pattern names, with each date in the place of `DD`. */
const days = (pattern, ...dates) =>
  having(...dates.map((date) => `${pattern.replace('DD', `${date}`.padStart(2, '0'))}.md`));
const obsidian = (settings) => ({ '.obsidian/daily-notes.json': settings });
const configured = (config) => ({ '.freshlist/config.json': config });
const SETTINGS = '.obsidian/daily-notes.json';
const CONFIG = '.freshlist/config.json';
const APRIL = days('2026-04-DD', 1, 2, 3, 4, 5, 6, 7);
const LATELY = [3, 4, 5, 6, 7, 8, 9];

/** A briefing would wait a second for a missing note, in case it is being saved. */
async function findToday(files) {
  const { root, stateFolder } = makeVault(files);
  const cache = new ScanCache({ root, stateFolder, lastWritten: () => undefined });
  const scan = await VaultScan.begin(root, new Map(), cache, Date.parse(NOW));
  return [(await scan.daily()).findNote(DAY).path, ...scan.files.problems.map(({ path }) => path)];
}

test.each([
  ['a move', 'Desk/2026-05-13.md', [APRIL, days('Desk/2026-05-DD', 11, 12)]],
  [
    'a move two days ago',
    'Desk/2026-05-13.md',
    [days('2026-05-DD', ...LATELY, 10, 11), days('Desk/2026-05-DD', 12, 13)],
  ],
  ["today's note after a lapse", 'Desk/2026-05-13.md', [APRIL, days('Desk/2026-05-DD', 13)]],
  [
    'two moves',
    'C/2026-05-13.md',
    [APRIL, days('B/2026-05-DD', 1, 2, 3), days('C/2026-05-DD', 11, 12)],
  ],
  [
    'a move out of a folder named Daily',
    'Desk/2026-05-13.md',
    [days('Daily/2026-05-DD', ...LATELY), days('Desk/2026-05-DD', 10, 11, 12)],
  ],
  ['a one-off', '2026-05-13.md', [days('2026-05-DD', ...LATELY), days('Trips/2026-05-DD', 13)]],
  ['notes far ahead', '2026-05-13.md', [APRIL, days('Trips/2026-12-DD', 1, 2, 3)]],
  ['notes just ahead', '2026-05-13.md', [APRIL, days('Trips/2026-05-DD', 14, 15, 16)]],
  ['numbered meetings', '2026-05-13.md', [APRIL, days('03 Meetings/2026-05-DD', 11, 12, 13)]],
  [
    'settings with no folder',
    'Desk/2026-05-13.md',
    [obsidian({}), APRIL, days('Desk/2026-05-DD', 12, 13)],
  ],
  [
    "Obsidian's folder for new notes",
    'Desk/2026-05-13.md',
    [
      obsidian({}),
      { '.obsidian/app.json': { newFileLocation: 'folder', newFileFolderPath: 'Desk' } },
      having('Desk/Idea.md'),
    ],
  ],
  [
    'a configured format, in two folders',
    'Desk/2026-05-13.md',
    [configured({ dailyFormat: 'YYYY-MM-DD' }), APRIL, days('Desk/2026-05-DD', 11, 12)],
  ],
  [
    'a series that has always run beside the daily notes',
    'J/2026-05-13.md',
    [
      obsidian({ folder: 'J' }),
      days('J/2026-05-DD', ...LATELY),
      days('Runs/2026-05-DD', ...LATELY, 10, 11),
      { 'Runs/2026-05-12.md': '- [x] Stretch\n' },
    ],
  ],
  [
    'old notes outside the folder of the settings',
    'J/2026-05-13.md',
    [obsidian({ folder: 'J' }), days('2025-01-DD', 1, 2), { '2025-01-03.md': '- [ ] Oil\n' }],
  ],
  [
    'two notes in another format',
    'J/2026-05-13.md',
    [obsidian({ folder: 'J', format: 'YYYY-MM-DD' }), days('J/202605DD', 11, 12)],
  ],
  [
    'latest notes that do not agree',
    'J/2026-05-13.md',
    [obsidian({ folder: 'J' }), days('J/202605DD', 9, 10, 11), days('J/2026_05_DD', 12)],
  ],
  [
    'a folder in the settings that is wrong',
    'Desk/2026-05-13.md',
    [
      obsidian({ folder: 'J' }),
      days('J/2026-04-DD', 1, 2),
      days('Desk/2026-05-DD', 11, 12),
      { 'Desk/2026-05-10.md': '- [x] Oil\n' },
    ],
    SETTINGS,
  ],
  [
    'a log with no tasks, which outlasts the folder in the settings',
    'J/2026-05-13.md',
    [
      obsidian({ folder: 'J' }),
      days('J/2026-04-DD', 1, 2),
      days('Shed/2026-05-DD', 10, 11, 12, 13),
    ],
  ],
  [
    'a format in the settings that no note follows',
    'J/2026-05-13.md',
    [obsidian({ folder: 'J', format: 'DD MMMM YYYY' }), days('J/2026-05-DD', 1, 2, 3)],
    SETTINGS,
  ],
  [
    'settings with the day and the month the other way round',
    'J/05-13-2026.md',
    [obsidian({ folder: 'J', format: 'DD-MM-YYYY' }), days('J/05-DD-2026', 10, 11, 12)],
    SETTINGS,
  ],
  [
    'a template that renames each note',
    'J/13.05.2026.md',
    [
      obsidian({ folder: 'J', template: 'Templates/Plan' }),
      { 'Templates/Plan.md': '<%* await tp.file.rename(tp.date.now("DD.MM.YYYY")) %>' },
      days('J/DD.05.2026', 10, 11, 12),
    ],
  ],
  [
    'month folders that the settings lack',
    'J/2026-05/2026-05-13.md',
    [obsidian({ folder: 'J' }), days('J/2026-05/2026-05-DD', 10, 11, 12)],
    SETTINGS,
  ],
  [
    'notes that are made at each start, and filed by month later',
    'J/2026-05-13.md',
    [obsidian({ folder: 'J', autorun: true }), days('J/2026-04/2026-04-DD', 28, 29, 30)],
  ],
  [
    "no settings, and today's tasks in the top folder",
    '2026-05-13.md',
    [days('Diary/2026-05-DD', ...LATELY), { '2026-05-13.md': '- [x] Oil\n' }],
  ],
  [
    'no settings, and a note with no tasks in the top folder',
    'Diary/2026-05-13.md',
    [days('Diary/2026-05-DD', ...LATELY), days('2026-05-DD', 13)],
  ],
  [
    'a configured format that no note follows',
    'J/13.05.2026.md',
    [configured({ dailyFormat: 'DD.MM.YYYY' }), days('J/2026-05-DD', 10, 11, 12)],
    CONFIG,
  ],
  [
    'a configured folder that the notes have left',
    'J/2026-05-13.md',
    [
      configured({ dailyFolder: 'J' }),
      days('J/2026-04-DD', 1),
      days('K/2026-05-DD', 11, 12),
      { 'K/2026-05-13.md': '- [x] Oil\n' },
    ],
    CONFIG,
  ],
  [
    "today's tasks in a single note elsewhere",
    'J/2026-05-13.md',
    [obsidian({ folder: 'J' }), days('J/2026-05-DD', 9), { 'K/2026-05-13.md': '- [ ] Oil\n' }],
    'K/2026-05-13.md',
  ],
  [
    "today's tasks in a note whose name has gained a word",
    'J/2026-05-13.md',
    [
      obsidian({ folder: 'J' }),
      days('J/2026-05-DD', 9),
      days('J/2026-05-DD Plan', 12),
      { 'J/2026-05-13 Plan.md': '- [ ] Oil\n' },
    ],
    'J/2026-05-13 Plan.md',
  ],
])("with %s, today's note is %s", async (_, path, files, problem) => {
  expect(await findToday(Object.assign({}, ...files))).toEqual(problem ? [path, problem] : [path]);
});

test('open tasks are carried over from the folder that the notes have left', async () => {
  const vault = makeVault({
    ...days('2026-05-DD', ...LATELY),
    '2026-05-11.md': '- [ ] Left behind\n',
    'Desk/2026-05-12.md': 'Text\n',
    'Desk/2026-05-13.md': '- [ ] Oil\n',
  });
  expect(titles((await vault.briefing()).today)).toEqual(['Oil', 'Left behind']);
});

test("the tasks of yesterday's note in the top folder are carried over", async () => {
  const { today } = await makeVault({
    ...days('Diary/2026-05-DD', ...LATELY, 13),
    '2026-05-12.md': '- [ ] Oil\n',
  }).briefing();
  expect(titles(today)).toEqual(['Oil']);
});

test.each([
  String.raw`"notes\days\$FOAM_DATE_YEAR\$FOAM_TITLE.md"`,
  String.raw`"\\notes\\days\\$FOAM_DATE_YEAR\\$FOAM_TITLE.md"`,
  String.raw`'.\notes\\days\\$FOAM_DATE_YEAR\\$FOAM_TITLE.md'`,
  String.raw`notes/days\$FOAM_DATE_YEAR\/$FOAM_TITLE.md`,
])("Foam's path %s has folders", async (filepath) => {
  const template = note('---', 'foam_template:', `  filepath: ${filepath}`, '---');
  expect(await findToday({ '.foam/templates/daily-note.md': template })).toEqual([
    'notes/days/2026/2026-05-13.md',
  ]);
});

test("a note from before there were month folders is its day's, in any language", async () => {
  const { today, tooOld } = await makeVault({
    '.obsidian/daily-notes.json': { folder: 'Dias', format: 'YYYY/MM/D [de] MMMM' },
    'Dias/2026/05/12 de mayo.md': '- [ ] Regar',
    'Dias/2026/11 de mayo.md': '- [ ] Podar',
    'Dias/2025/3 de marzo.md': '- [/] Sembrar',
  }).briefing();
  expect([today.map(({ title }) => title).sort(), tooOld]).toEqual([['Podar', 'Regar'], 1]);
});
