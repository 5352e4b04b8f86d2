import { utimesSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { PAST_ANY_CLOCK_MS, DAY, TODAY, makeVault, note, plugin, titles } from '../support/vault';

const YESTERDAY = 'Daily/2026-05-12.md';

async function check(files, expected) {
  const { today, inbox, logbook, upcoming, omitted, tooOld } = await makeVault(files).briefing();
  const found = {
    today: titles(today),
    inbox: titles(inbox),
    logbook: titles(logbook),
    upcoming: titles(upcoming),
    omitted: omitted.map(({ task, reason }) => `${task.title}: ${reason}`),
    tooOld,
  };
  expect(found).toEqual({
    today: [],
    inbox: [],
    logbook: [],
    upcoming: [],
    omitted: [],
    tooOld: 0,
    ...expected,
  });
}

test("Today: today's note, what is carried over for a week, and what is dated anywhere", () =>
  check(
    {
      [TODAY]: note('- [ ] Planned', '- [ ] Planned early 📅 2026-06-01'),
      'Daily/2026-05-06.md': note('- [ ] A week old', '- [ ] Dated later 📅 2026-06-01'),
      'Daily/2026-05-05.md': note('- [ ] Too old', '## Captures', '- Too old too'),
      'Daily/2026-05-14.md': note("- [ ] Tomorrow's"),
      'Area.md': note(
        `- [ ] Due 📅 ${DAY}`,
        '- [ ] Scheduled ⏳ 2026-01-01',
        '- [ ] Undated',
        '- [ ] Soon 📅 2026-05-20',
        '- [ ] Sooner ⏳ 2026-05-14',
        '- [ ] Far 📅 2026-05-21',
      ),
    },
    {
      today: ['Planned', 'Planned early', 'Due', 'A week old', 'Scheduled'],
      upcoming: ['Sooner', "Tomorrow's", 'Soon'],
      tooOld: 2,
    },
  ));

test('Inbox: captures and Inbox.md; what is due shows once, in Today', () =>
  check(
    {
      [TODAY]: note(
        '## Quick Capture',
        '- Idea',
        '  - detail',
        '  - [ ] Nested',
        `- [ ] Urgent 📅 ${DAY}`,
        '### More',
        '- Deeper',
        '## Notes',
        '- Prose',
        '## End-of-Day Check',
        '- [ ] Check',
        '- [x] Checked',
      ),
      'Inbox.md': note('- [ ] Loose', '- Plain', `- [ ] Both 📅 ${DAY}`),
    },
    { today: ['Urgent', 'Both'], inbox: ['Idea', 'Nested', 'Deeper', 'Loose', 'Plain'] },
  ));

test('inbox notes come oldest first, and only from the folder itself', async () => {
  const vault = makeVault({
    '01 inbox/A.md': '',
    '01 inbox/B.md': '',
    '01 inbox/Sub/C.md': '',
    '01 inbox/d.png': '',
  });
  utimesSync(vault.file('01 inbox/B.md'), 1e9, 1e9);
  expect(titles((await vault.briefing()).inbox)).toEqual(['B', 'A']);
});

test.each([
  ['only describes the folder', 'Loose notes go here.', ['Idea'], ['folder-note']],
  ['holds a list', '- Ring the vet', ['0 Inbox', 'Idea'], []],
])(
  'the note that is named after the inbox folder, when it %s',
  async (_, text, expected, leftOut) => {
    const { inbox, omitted } = await makeVault({
      '0 Inbox/0 Inbox.md': note('---', 'tags:', '  - index', '---', text),
      '0 Inbox/Idea.md': '',
    }).briefing();
    expect(titles(inbox).sort()).toEqual(expected);
    expect(omitted.map(({ reason }) => reason)).toEqual(leftOut);
  },
);

test("Logbook: dated today, or ticked in today's note", () =>
  check(
    {
      [TODAY]: note('- [x] Ticked', '- [-] Dropped', '- [x] Earlier ✅ 2026-05-12'),
      [YESTERDAY]: note('- [x] Undated', `- [x] Late ✅ ${DAY}`),
      'Area.md': note(`- [-] Called off ❌ ${DAY}`),
    },
    { logbook: ['Ticked', 'Dropped', 'Called off', 'Late'] },
  ));

test('each omission has its reason', () =>
  check(
    {
      [TODAY]: note(
        '- [ ] Twin 🆔 t',
        '- [ ] Not yet 🛫 2026-06-01',
        '- [ ] Again 🔁 every month 📅 2026-06-13',
        '- [>] Sent on',
        '- [ ] Second ⛔ first',
        '- [ ] Free ⛔ nobody',
      ),
      'Area.md': note(`- [x] Other twin 🆔 t ✅ ${DAY}`, '- [ ] First 🆔 first'),
      'Old ARCHIVES/A.md': note(`- [ ] Shelved 📅 ${DAY}`),
      'Task archive.md': note(`- [ ] Filed 📅 ${DAY}`),
      'Archive room/A.md': note(`- [ ] Live 📅 ${DAY}`),
    },
    {
      today: ['Free', 'Live'],
      logbook: ['Other twin'],
      omitted: [
        'Twin: logbook',
        'Not yet: not-started',
        'Again: not-started',
        'Sent on: moved',
        'Second: blocked',
        'Shelved: archived',
        'Filed: archived',
      ],
    },
  ));

test('lines with one 🆔 show once, and stay finished on later days', () =>
  check(
    {
      [TODAY]: note('- [ ] A 🆔 a', '- [ ] B 🆔 b'),
      'Area.md': note(`- [ ] A again 🆔 a 📅 ${DAY}`, '- [x] B 🆔 b ✅ 2026-05-01'),
    },
    { today: ['A'], omitted: ['B: superseded', 'A again: superseded'] },
  ));

test.each([
  ['- [ ] T', '- [x] T', true],
  ['- [ ] T', '## Captures\n- T', true],
  ['- [x] P\n  - [ ] T', '- [ ] T', true],
  ['- [x] P\n  - [ ] T', '- [ ] P\n  - [ ] T', true],
  ['- [x] P\n  - [ ] T', '- [ ] Q\n  - [ ] T', false],
  ['- [ ] T 📅 2026-05-12', '- [ ] T 📅 2026-05-12', true],
  ['- [ ] T 📅 2026-05-12', '- [ ] T ⏳ 2026-06-01', true],
  ['- [ ] T 📅 2026-05-12', '- [x] T', false],
  ['- [ ] T', '## End-of-Day Check\n- [x] T', false],
])('%j yesterday, then %j: superseded is %s', async (before, after, isCopy) => {
  const { omitted } = await makeVault({ [YESTERDAY]: before, [TODAY]: after }).briefing();
  expect(
    omitted.some(({ task, reason }) => task.path === YESTERDAY && reason === 'superseded'),
  ).toBe(isCopy);
});

test.each([
  ['another task stayed behind', ['', 'T U'], ['T', 'U'], 1],
  ['the one that stayed has been ticked since', ['', 'T U'], ['T', 'xU'], 1],
  ['nothing stayed', ['', 'T U'], ['T', ''], 2],
  ['what stayed was finished before', ['', 'T xU'], ['T', 'xU'], 2],
  ['only a habit stayed', ['', 'T Walk'], ['T', 'Walk'], 2],
  ['it stayed too', ['', 'T U'], ['T', 'T U'], 2],
  ['the new heading had its own', ['T', 'T U'], ['T', 'U'], 2],
  ['its whole list went to the end of the note', ['T U V', ''], ['', 'T U V'], 1],
  ['a short list went there', ['T U', ''], ['', 'T U'], 2],
  ['a part of its list went there', ['T U V W', ''], ['', 'T U V'], 2],
  ['its whole list is under a heading that has work of its own', ['T U V', 'W'], ['', 'T U V'], 2],
  ['its whole list is under a heading that is not the last', ['', 'T U V'], ['T U V', ''], 2],
])('a task under another sub-heading, when %s', async (_, before, after, expected) => {
  const day = (parts) =>
    parts
      .map((names, index) =>
        note(
          `### ${['Kitchen', 'Garden'][index]}`,
          ...(names.match(/\S+/g) ?? []).map((name) =>
            name.startsWith('x') ? `- [x] ${name.slice(1)}` : `- [ ] ${name}`,
          ),
        ),
      )
      .join('');
  const { today } = await makeVault({
    '.freshlist/config.json': { dailyTemplate: 'Forms/Day' },
    'Forms/Day.md': '- [ ] Walk',
    [YESTERDAY]: day(before),
    [TODAY]: day(after),
  }).briefing();
  expect(titles(today).filter((title) => title === 'T')).toHaveLength(expected);
});

test('a task moves between sub-headings in a journal too', () => {
  const before = ['## 2026-05-12', '### Now', '### Later', '- [ ] T', '- [ ] U'];
  const after = [`## ${DAY}`, '### Now', '- [ ] T', '### Later', '- [ ] U'];
  return check(
    { 'Journal.md': note('## 2026-05-11', ...before, ...after) },
    { today: ['T', 'U'], omitted: ['T: superseded', 'U: superseded'] },
  );
});

test('old copies count once, and not at all when a later one decides', () =>
  check(
    {
      'Daily/2026-01-01.md': note('- [ ] Rolled', '- [ ] Finished'),
      'Daily/2026-01-02.md': note('- [ ] Rolled', '- [x] Finished'),
    },
    { tooOld: 1 },
  ));

test('a habit shows only on its own day, last, and swallows no other task', () =>
  check(
    {
      '.freshlist/config.json': { dailyTemplate: 'Forms/Day' },
      'Forms/Day.md': note(
        '- [ ] Walk 📅 {{date}}',
        '- [ ] Plan {{date:dddd}}',
        '- [ ] Week <% week() %> notes',
      ),
      [YESTERDAY]: note(
        '- [ ] Walk 📅 2026-05-12',
        '- [ ] Plan Tuesday',
        '- [ ] Plan holiday',
        '- [ ] Week 20 notes',
      ),
      [TODAY]: note(`- [ ] Walk 📅 ${DAY}`, '- [ ] Plan Wednesday', '- [ ] Real'),
    },
    { today: ['Real', 'Plan holiday', 'Walk', 'Plan Wednesday'] },
  ));

test("the Tasks plugin's filter and statuses apply, while it is enabled", async () => {
  const files = {
    ...plugin('obsidian-tasks-plugin', {
      globalFilter: '#do',
      statusSettings: {
        coreStatuses: [{ symbol: '>', type: 'IN_PROGRESS' }],
        customStatuses: [{ symbol: '*', type: 'NON_TASK' }],
      },
    }),
    [TODAY]: note('- [ ] Eggs', '- [>] #do Going', '- [*] #do Star'),
  };
  await check(files, { today: ['#do Going'], omitted: ['Eggs: filtered'] });
  await check(
    { ...files, '.obsidian/community-plugins.json': [] },
    { today: ['Eggs'], omitted: ['#do Going: moved', '#do Star: marker'] },
  );
});

test('Logseq keywords are tasks only in a Logseq graph', async () => {
  const page = {
    'pages/A.md': note(
      '- LATER [#B] Block',
      '  tags:: x',
      `  DEADLINE: <${DAY} Wed>`,
      '- TODO Parent',
      '\t- Child',
      `\t  SCHEDULED: <${DAY} Wed>`,
    ),
  };
  await check({ ...page, 'logseq/config.edn': '{}' }, { today: ['Block'] });
  await check(page, {});
});

test('an id survives a tick and edits around it, and a next instance is a new task', async () => {
  const vault = makeVault({
    'A.md': note('- [ ] Twice', '- [ ] Twice', `- [ ] Weekly 🔁 every week 📅 ${DAY}`),
  });
  const ids = async () => (await allTasks(vault.app)).tasks.map(({ id }) => id);
  const before = await ids();
  vault.write({
    'A.md': note(
      'Text',
      '',
      '- [ ] Weekly 🔁 every week 📅 2026-05-20',
      '* [x] Twice',
      '- [ ] Twice',
      `- [x] Weekly 🔁 every week 📅 ${DAY}`,
    ),
  });
  const [next, ...after] = await ids();
  expect(after).toEqual(before);
  expect(new Set([next, ...after]).size).toBe(4);
});

test("in any vault, each unfinished task of today's note is in a list or in Left out, once", async () => {
  const line = fc
    .tuple(
      fc.constantFrom('- [ ] ', '- [ ] ', '  - [/] ', '- [x] ', '- [>] '),
      fc.constantFrom('A', 'B', 'C'),
      fc.subarray([
        ' 🆔 k',
        ' ⛔ k',
        ' 🔁 every day',
        ' 🛫 2026-06-01',
        ' ⏳ 2026-05-12',
        ' 📅 2026-05-14',
      ]),
    )
    .map((parts) => parts.flat().join(''));
  const anyNote = fc.array(line, { maxLength: 6 }).map((lines) => note(...lines));
  const vault = makeVault();
  await fc.assert(
    fc.asyncProperty(
      fc.record({ [TODAY]: anyNote, [YESTERDAY]: anyNote, 'Inbox.md': anyNote }),
      async (files) => {
        vault.write(files);
        // A note that has just shrunk would be waited for, as a save in progress.
        const earlier = new Date(Date.now() - PAST_ANY_CLOCK_MS);
        for (const path of Object.keys(files)) utimesSync(vault.file(path), earlier, earlier);
        const { today, inbox, omitted } = await vault.briefing();
        const shown = [...today, ...inbox, ...omitted.map(({ task }) => task)];
        const lines = files[TODAY].split('\n').flatMap((text, index) =>
          /\[[^x]\]/.test(text) ? index + 1 : [],
        );
        expect(
          shown
            .filter(({ path }) => path === TODAY)
            .map((task) => task.line)
            .sort(),
        ).toEqual(lines);
        expect(new Set(shown.map(({ id }) => id)).size).toBe(shown.length);
      },
    ),
  );
});
