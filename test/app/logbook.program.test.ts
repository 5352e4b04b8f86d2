import { expect, test } from 'vitest';
import { logbook } from '../../src/day/logbook';
import { review } from '../../src/day/review';
import { DAY, TODAY, makeVault, note, titles } from '../support/vault';

const FILES = {
  'Daily/2026-01-05.md': note('## Work Log', '- Began', '## Notes', '- Not logged'),
  'Daily/2026-05-11.md': note('- [x] Rolled ✅ 2026-05-12', '- [x] Stretch'),
  'Daily/2026-05-12.md': note(
    '- [x] Rolled ✅ 2026-05-12',
    '- [x] Stretch',
    '- [x] Sign 🆔 s',
    '- [-] Hire van',
    '## Work Log',
    '- Met the',
    '  fitter',
    '-',
  ),
  [TODAY]: note('- [x] Post', '- [-] Queue'),
  'Flat.md': note('- [x] Sign 🆔 s ✅ 2026-05-12', '- [x] Undated'),
};

test('each day has what was finished, once, and its work log, newest first', async () => {
  const { app } = makeVault(FILES);
  const days = async (period) =>
    (await logbook(app, period)).days.map(({ day, tasks, workLog }) => [
      day,
      titles(tasks),
      workLog,
    ]);
  expect(await days({})).toEqual([[DAY, ['Post', 'Queue'], []]]);
  expect(await days({ since: '2026-01-01', until: 'yesterday' })).toEqual([
    ['2026-05-12', ['Rolled', 'Stretch', 'Sign', 'Hire van'], ['Met the fitter']],
    ['2026-05-11', ['Stretch'], []],
    ['2026-01-05', [], ['Began']],
  ]);
  expect(await days({ until: 'monday' })).toEqual([['2026-05-11', ['Stretch'], []]]);
  await expect(days({ since: 'soonish' })).rejects.toThrow('"soonish" is not a day');
  await expect(days({ since: 'today', until: 'monday' })).rejects.toThrow('is after the last');
});

test('the chart counts every day by that rule, and nothing cancelled', async () => {
  const { history } = await review(makeVault(FILES).app);
  expect(history.slice(-3).map(({ done }) => done)).toEqual([1, 3, 1]);
});

test('the command prints Markdown', async () => {
  expect((await makeVault(FILES).run('logbook')).stdout).toBe(
    note('## Wednesday 13 May 2026', '', '- [x] Post', '- ~~Queue~~ (cancelled)'),
  );
});
