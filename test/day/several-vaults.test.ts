import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { problemsInWords } from '../../src/core/answers';
import { groupAnytime } from '../../src/day/anytime-groups';
import { allTasks, briefing, freshnessReport } from '../../src/day/briefing';
import { find } from '../../src/day/find';
import { LiveReads } from '../../src/day/live-reads';
import { logbook } from '../../src/day/logbook';
import { readAll } from '../../src/day/read';
import { review } from '../../src/day/review';
import { listFreshness } from '../../src/sources/words';
import { writeFiles } from '../support/files';
import { DAY, makeVault, note, TODAY } from '../support/vault';

function openBoth(workFiles, homeFiles) {
  const work = makeVault(workFiles, { name: 'work' });
  const home = join(work.home, 'home');
  fs.mkdirSync(home);
  writeFiles(home, homeFiles);
  return { app: work.open({ vaults: [work.root, home] }), roots: { work: work.root, home } };
}

const name = (tasks) =>
  tasks.map((each) => each.task ?? each).map(({ vault, title }) => `${vault}: ${title}`);

test('equal notes in two vaults are different tasks in every list', async () => {
  const files = {
    [TODAY]: note(
      '- [ ] Plan 🆔 a1',
      `- [x] Mail 🆔 b2 ✅ ${DAY}`,
      '## Captures',
      '- Idea',
      '## Work Log',
      '- Wrote',
    ),
    'Later.md': note('- [ ] Call 🆔 c3 📅 2026-05-15', '- [ ] Read 🆔 d4', '- [ ] Ask #waiting'),
  };
  const { app } = openBoth(files, files);
  const both = (title) => [`work: ${title}`, `home: ${title}`];
  const day = await briefing(app);
  expect([day.today, day.inbox, day.upcoming, day.logbook].map(name)).toEqual(
    ['Plan', 'Idea', 'Call', 'Mail'].map(both),
  );
  expect([name(day.next), day.anytime]).toEqual([[...both('Plan'), 'work: Idea'], 4]);
  expect(day.dailyNotes).toEqual(
    ['work', 'home'].map((vault) => ({ vault, path: TODAY, exists: true })),
  );
  expect(name((await find(app, 'is:done', { limit: 9 })).tasks)).toEqual(both('Mail'));
  expect(name((await review(app, { week: true })).week.waiting)).toEqual(both('Ask #waiting'));
  expect((await logbook(app, {})).days[0]).toMatchObject({
    workLog: ['Wrote', 'Wrote'],
    workLogs: ['work', 'home'].map((vault) => ({ vault, entries: ['Wrote'] })),
  });
  const groups = groupAnytime(await readAll(app));
  expect(new Set(groups.map(({ key }) => key)).size).toBe(2);
});

test("a project's status and next action count only in its own vault", async () => {
  const project = (...fields) => ({
    'Projects/Move.md': note('---', ...fields, '---', '- [ ] Pack', '- [ ] Label'),
  });
  const { app } = openBoth(project('status: paused'), project('next-action: Label'));
  expect(name((await briefing(app)).fallback)).toEqual(['home: Label', 'home: Pack']);
  expect(groupAnytime(await readAll(app))).toMatchObject([
    { vault: 'home', name: 'Move', status: undefined },
    { vault: 'work', name: 'Move', status: 'paused' },
  ]);
});

test('lines in two vaults that link to one issue are one task', async () => {
  const files = { [TODAY]: note('- [ ] [Fix](https://github.com/acme/app/issues/7)') };
  const { today, omitted } = await briefing(openBoth(files, files).app);
  expect([today[0].vault, today.length, omitted[0].task.vault]).toEqual(['work', 1, 'home']);
});

test('a vault that fails is named, hides no other, and lends its place to none', async () => {
  const { app, roots } = openBoth({}, { [TODAY]: note('- [ ] Swim') });
  fs.rmSync(roots.work, { recursive: true });
  const { today, dailyNote, sources } = await briefing(app);
  expect([name(today), dailyNote.path]).toEqual([['home: Swim'], '']);
  expect(name((await allTasks(app)).tasks)).toEqual(['home: Swim']);
  expect(problemsInWords(sources)).toEqual([expect.stringMatching(/^work: Cannot open/)]);
  expect(listFreshness((await freshnessReport(app)).sources, app.clock())).toEqual([
    expect.stringMatching(/^Vault work: failed/),
    expect.stringMatching(/^Vault home: read at/),
  ]);

  const live = new LiveReads(app, () => undefined);
  expect(live.pending.map(({ vault }) => vault)).toEqual(['work', 'home']);
  await live.refresh('decision').all;
  expect(name(live.view.pool().today)).toEqual(['home: Swim']);
});
