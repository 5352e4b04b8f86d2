import { expect, test } from 'vitest';
import * as z from 'zod';
import schema from '../../media/config.schema.json';
import { freshnessReport } from '../../src/day/briefing';
import { Config } from '../../src/vault/settings/config/config';
import { makeVault, plugin, titles } from '../support/vault';

const obsidian = (folder, format) => ({ '.obsidian/daily-notes.json': { folder, format } });

test.each([
  [
    'Configured',
    'Log/2026_05_13.md',
    { '.freshlist/config.json': { dailyFolder: 'log/' }, ...obsidian('Other') },
  ],
  [
    'PARA conventions',
    'Days/2026-05-13.md',
    {
      '_system/PARA-conventions.md': '\ufeff---\r\ndaily-notes-folder: Days\r\n---\r\n',
      ...obsidian('Other'),
    },
  ],
  [
    'Periodic Notes',
    'P/2026/20/📒2026-05-13.md',
    plugin('periodic-notes', {
      daily: { enabled: true, folder: '/P', format: 'YYYY/ww/📒YYYY-MM-DD' },
    }),
  ],
  [
    'Periodic Notes',
    'Work/2026-05-13.md',
    plugin('periodic-notes', {
      activeCalendarSet: 'b',
      calendarSets: [
        { id: 'a', day: { enabled: true, folder: 'Home' } },
        { id: 'b', day: { enabled: true, folder: 'Work' } },
      ],
    }),
  ],
  [
    'Obsidian daily notes',
    '2026-05-13.md',
    {
      ...obsidian('', ''),
      ...plugin('periodic-notes', { daily: { enabled: false, folder: 'P' } }),
    },
  ],
  ['Obsidian daily notes', 'J/13.05.26 mercredi.md', obsidian('J', 'DD.MM.YY dddd')],
  ['Obsidian daily notes', 'J/May 13th, 2026.md', obsidian('J', 'MMM Do, YYYY')],
  ['Obsidian daily notes', 'J/2026/13 mayo.md', obsidian('J', 'YYYY/D MMMM')],
  ['Obsidian daily notes', 'J/2026-W20-3.md', obsidian('J', 'GGGG-[W]WW-E')],
  [
    'Logseq',
    'days/2026-05-13.md',
    {
      'logseq/config.edn':
        '{;; :journals-directory "no"\n :journals-directory "days" :journal/file-name-format "yyyy-MM-dd"}',
    },
  ],
  [
    'Foam',
    'j/2026/day-05-13.md',
    {
      '.foam/templates/daily-note.md':
        "---\nfoam_template:\n  filepath: 'j/$FOAM_DATE_YEAR/day-${FOAM_DATE_FORMAT:MM-DD}.md'\n---\n",
    },
  ],
  [
    'Dendron',
    'daily.journal.2026.05.13.md',
    { 'dendron.yml': 'workspace:\n  vaults:\n    - fsPath: .\n' },
  ],
  ['PARA, since', '0-Inbox/Daily/2026-05-13.md', { 'X/2026-01-01.md': '', 'X/2026-01-02.md': '' }],
  [
    'Guessed',
    'Diary/2026/20260513.md',
    {
      ...obsidian('Off'),
      '.obsidian/core-plugins.json': ['search'],
      'Diary/2025/20251231.md': '',
      'Calls/2026-05-01.md': '',
    },
  ],
  ['Guessed', 'Log/13.05.2026.md', { '.freshlist/config.json': { dailyFormat: 'DD.MM.YYYY' } }],
  ['Configured', '.days/2026-05-13.md', { '.freshlist/config.json': { dailyFolder: '.days' } }],
  [
    'Foam',
    'j/2026/05/13.md',
    {
      '.foam/templates/daily-note.md':
        "---\nfoam_template:\n  filepath: 'j/${FOAM_DATE_FORMAT:YYYY/MM/DD}.md'\n---\n",
    },
  ],
  ['Guessed', 'Now/2026-05-13.md', { 'Archive/2020-01-01.md': '', 'Archive/2020-01-02.md': '' }],
])('%s: %s', async (why, path, files) => {
  const vault = makeVault({ ...files, [path]: '- [ ] Found\n' });
  const { dailyNote, today } = await vault.briefing();
  expect([dailyNote, titles(today)]).toEqual([{ path, exists: true }, ['Found']]);
  expect((await freshnessReport(vault.app)).sources[0]).toMatchObject({
    details: { Layout: expect.stringContaining(why) },
    problems: [],
  });
});

test.each([
  ['Daily/2026-05-13.md', {}],
  ['0-Inbox/Daily/2026-05-13.md', { '0-Inbox/Idea.md': '' }],
  [
    'J/2026/05/13.md',
    { ...obsidian('J', 'YYYY/MM/DD'), 'J/2026/04/13.md': '', 'Elsewhere/2026/05/13.md': '' },
  ],
  [
    'J/2026-05-13 Mittwoch.md',
    { ...obsidian('J', 'YYYY-MM-DD dddd'), 'J/2026-05-12 Dienstag.md': '' },
  ],
])("a missing note's place is %s", async (path, files) => {
  expect((await makeVault(files).briefing()).dailyNote).toEqual({ path, exists: false });
});

test.each([
  ['20/2026-05-10', '21/2026-05-17'],
  ['19/2026-05-10', '20/2026-05-17'],
])('after the Sunday %s comes %s', async (existing, next) => {
  const vault = makeVault(
    { ...obsidian('', 'ww/YYYY-MM-DD'), [`${existing}.md`]: '' },
    { now: '2026-05-17T10:00Z' },
  );
  expect((await vault.briefing()).dailyNote.path).toBe(`${next}.md`);
});

test.each([['{ broken'], [{ folder: 7 }], [{ folder: '../outside' }], [{ format: 'YYYY-MM' }]])(
  "another tool's settings %j are reported, and the next rule applies",
  async (settings) => {
    const vault = makeVault({ '.obsidian/daily-notes.json': settings, 'Days/2026-05-13.md': '' });
    expect(await vault.briefing()).toMatchObject({
      dailyNote: { path: 'Days/2026-05-13.md' },
      sources: [{ problems: [{ path: '.obsidian/daily-notes.json' }] }],
    });
  },
);

test.each([
  [{ carryOverDays: -1 }, /carryOverDays/],
  [{ inboxFolder: 'a/../../b' }, /inboxFolder/],
  [{ dailyTemplate: '/etc/passwd' }, /dailyTemplate/],
  [{ projectsFolder: 'C:\\Users' }, /projectsFolder/],
  [{ dailyFormat: '[../]YYYY-MM-DD' }, /dailyFormat/],
  [{ dailyFormat: 'YYYY' }, /dailyFormat/],
  [{ timeZone: 'Mars/Olympus' }, /timeZone/],
  [{ dayStartsAt: '25:00' }, /dayStartsAt/],
  ['[', /config\.json.*not valid JSON/],
])('the configuration %j is refused by name', async (config, cause) => {
  await expect(makeVault({ '.freshlist/config.json': config }).briefing()).rejects.toThrow(cause);
});

test("the editor's schema is the configuration's own", () => {
  expect(schema).toEqual(z.toJSONSchema(Config, { io: 'input', target: 'draft-7' }));
});
