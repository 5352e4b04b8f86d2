import { expect, test } from 'vitest';
import { undo } from '../../src/changes/undo';
import { act, addTask, capture } from '../support/actions';
import { makeVault, note, titles } from '../support/vault';

const JOURNAL = 'journal.md';

test("each dated section is that day's note: carried over, superseded, logged and captured", async () => {
  const vault = makeVault({
    [JOURNAL]: note(
      '# 2026',
      '- [ ] Undated',
      '## Mon 4 May 2026',
      '- [ ] Old',
      '## Tue 12 May 2026',
      '- [ ] Rolled',
      '- [ ] Left',
      '- [x] Then',
      '## Wed 13 May 2026',
      '- [ ] Rolled',
      '### Call on 2026-06-01',
      '- [x] Now',
      '### Captures',
      '- Thought',
      '### Work Log',
      '- Dug',
    ),
  });
  const { today, inbox, logbook, tooOld, anytime } = await vault.briefing();
  expect([titles(today), titles(inbox), titles(logbook), tooOld, anytime]).toEqual([
    ['Rolled', 'Left'],
    ['Thought'],
    ['Now'],
    1,
    2,
  ]);
  expect((await vault.json('logbook')).days).toMatchObject([{ workLog: ['Dug'] }]);
  await act(vault, 'edit', 'Rolled', { title: 'Renamed' });
  expect(titles((await vault.briefing()).today)).toEqual(['Renamed', 'Left']);
});

test.each([
  [
    note('## 2026-05-11', '## 2026-05-12', 'Text'),
    note('## 2026-05-11', '## 2026-05-12', 'Text', '', '## 2026-05-13', '- [ ] New'),
  ],
  [
    note('# [[2026-05-12]] Tuesday', '# [[2026-05-11]] Monday'),
    note(
      '# [[2026-05-13]] Wednesday',
      '- [ ] New',
      '',
      '# [[2026-05-12]] Tuesday',
      '# [[2026-05-11]] Monday',
    ),
  ],
  [
    '12.05.26\r\n---\r\n\r\n11.05.26\r\n---',
    '13.05.26\r\n---\r\n- [ ] New\r\n\r\n12.05.26\r\n---\r\n\r\n11.05.26\r\n---',
  ],
  [
    note('## 2026-05-13', '- [ ] A', '', 'Prose', '## 2026-05-12', '- [ ] B'),
    note('## 2026-05-13', '- [ ] A', '- [ ] New', '', 'Prose', '## 2026-05-12', '- [ ] B'),
  ],
])(
  "a task goes under today's heading, which is written and placed as the others are: %j",
  async (before, after) => {
    const vault = makeVault({ [JOURNAL]: before });
    await addTask(vault.app, 'New');
    expect(vault.read(JOURNAL)).toBe(after);
    await undo(vault.app);
    expect(vault.read(JOURNAL)).toBe(before);
  },
);

test('a task moves to today within the journal, and a capture gets a section there', async () => {
  const vault = makeVault({ [JOURNAL]: note('## 2026-01-01', '- [ ] Old', '## 2026-05-12') });
  await act(vault, 'move', 'Old', { target: 'today' });
  await capture(vault.app, 'Idea');
  expect(vault.read(JOURNAL)).toBe(
    note(
      '## 2026-01-01',
      '## 2026-05-12',
      '',
      '## 2026-05-13',
      '- [ ] Old',
      '',
      '### Captures',
      '- Idea',
    ),
  );
});

test.each([
  [{ 'log.md': note('# Changelog', '## 2026-05-13', '- [ ] A') }],
  [{ 'notes.md': note('## [1.2.0] - 2026-05-13', '- [ ] A') }],
  [{ [JOURNAL]: note('## 2026-05-13', '- [ ] A'), 'Daily/2026-05-01.md': '' }],
])('%j is no journal', async (files) =>
  expect((await makeVault(files).briefing()).today).toEqual([]),
);
