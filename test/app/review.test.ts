import { expect, test } from 'vitest';
import { review } from '../../src/day/review';
import { DAY, TODAY, makeVault, note, titles } from '../support/vault';

const project = (fields, ...body) => note('---', ...fields, '---', ...body);

test.each([
  [
    ['next-action: Dig', 'updated: 2026-04-29', `due: ${DAY}`],
    ['- 2026-04-29 Began', '- 2026-06-01 Expected'],
    [],
  ],
  [['next-action: |', '  Dig'], [], []],
  [[`next-action: ${'x'.repeat(201)}`], [], ['swollen@2']],
  [['goal: x', 'next-action: |', '  Dig', '  Fill'], [], ['swollen@3']],
  [['next-action: Sent 2026-05-01, chased 2026-05-04'], [], ['swollen@2']],
  [
    ['next-action: dig [[Pond]] → waiting on spade'],
    ['- [x] Dig Pond #garden ✅ 2026-05-01'],
    ['already-done@2'],
  ],
  [['next-action: Dig'], ['- [x] Dig', '- [ ] Dig'], []],
  [['next-action: Dig 📅 2026-05-01'], ['- [x] Dig 📅 2026-05-01'], ['already-done@2']],
  [['next-action: "Merge #12"'], ['- [x] Merge #13'], []],
  [['updated: 2026-05-10'], ['- [ ] 2026-05-11 Dig'], ['behind-log@2']],
  [['next-action: Done today'], [], ['already-done@2']],
  [['updated: 2026-05-10T09:00', 'next-action: Dig'], ['- **2026-05-11** Dug'], ['behind-log@3']],
  [['updated: 2026-05-10', 'next-action: Dig'], ['```', '## 2026-05-11', '```'], []],
  [['updated: 2026-04-28', 'due: 2026-05-12'], ['- [ ] Dig'], ['idle@2', 'overdue@3']],
  [['next-action:'], ['- [x] Dig'], ['no-next-action@2']],
  [['next-action: Dig', 'due: 2026-02-30'], [], ['unreadable@3']],
  [['next-action: "Dig'], [], ['unreadable@2']],
])('%j over %j drifts by %j', async (fields, body, expected) => {
  const { projects } = await review(
    makeVault({ 'Projects/P.md': project(fields, ...body), [TODAY]: '- [x] Done today' }).app,
  );
  expect(projects[0].drift.map(({ kind, line }) => `${kind}@${line}`)).toEqual(expected);
});

test('a project that iCloud has not downloaded is unreadable, not absent', async () => {
  const vault = makeVault({ 'Projects/A/._project.md.icloud': '', 'Projects/.B.md.icloud': '' });
  const drift = [{ kind: 'unreadable', message: expect.stringContaining('iCloud') }];
  expect((await review(vault.app)).projects).toMatchObject([
    { path: 'Projects/A/_project.md', drift },
    { path: 'Projects/B.md', drift },
  ]);
});

test('a project has one of three places, and is active unless it says otherwise', async () => {
  const answer = await review(
    makeVault({
      '_projects/A/_project.md': project(['status: On state'], '- [ ] First', '- [ ] Second'),
      '_projects/A/Other.md': '',
      '_projects/B/B.md': project(['next-action: [[Plan]]']),
      '_projects/C.md': 'No front matter',
      '_projects/D.md': project(['status: on-hold']),
      '_projects/Empty/scan.pdf': '',
    }).app,
  );
  expect(answer.projects.map(({ name, nextAction }) => [name, nextAction])).toEqual([
    ['A', 'First'],
    ['B', '[[Plan]]'],
    ['C', null],
  ]);
  expect(answer.inactiveProjects).toBe(1);
});

test('it tells the day, files the inbox, and ranks tomorrow by tomorrow', async () => {
  const answer = await review(
    makeVault({
      [TODAY]: note(
        '- [x] Did',
        '- [ ] Left',
        '## Captures',
        '- Liner',
        '  - for the pond',
        '- Stray',
        '## End-of-Day Check',
        '- [x] Seen',
        '- [ ] Shut',
      ),
      'Daily/2026-05-12.md': note(
        '- [x] One',
        '- [x] Two',
        '- [x] Older ✅ 2026-04-30',
        '- [x] Too old ✅ 2026-04-29',
      ),
      'Inbox/Quote.md': 'See [[Pond]].',
      'Projects/Pond.md': note(
        '- [ ] Pump ⏳ 2026-05-14 📅 2026-05-14',
        '- [ ] Fish 📅 2026-05-15',
      ),
    }).app,
  );
  expect([titles(answer.done), titles(answer.open)]).toEqual([['Did'], ['Left']]);
  expect(answer.history.map(({ done }) => done).join('')).toBe('10000000000021');
  expect(answer.inbox.map(({ task, project }) => [task.title, project])).toEqual([
    ['Quote', 'Pond'],
    ['Liner', 'Pond'],
    ['Stray', null],
  ]);
  expect(answer.endOfDayChecks).toEqual([
    { label: 'Seen', checked: true },
    { label: 'Shut', checked: false },
  ]);
  expect(answer.tomorrow[0]).toMatchObject({
    task: { title: 'Pump' },
    score: 15.75,
    reasons: [{ why: 'due tomorrow' }, {}, {}],
  });
  expect(titles(answer.tomorrow)).not.toContain('Fish');
});
