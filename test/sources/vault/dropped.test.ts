import { expect, test } from 'vitest';
import { addDays } from '../../../src/core/day';
import { act } from '../../support/actions';
import { DAY, makeVault, note, titles } from '../../support/vault';

const BOXES = { x: 'x', '/': '/', '>': '>' };

/** Each text is one day's tasks, and the last is today's. A task's first sign may be its box. */
function keep(...days) {
  const line = (word) => (BOXES[word[0]] ? `- [${word[0]}] ${word.slice(1)}` : `- [ ] ${word}`);
  const notes = days.map((words, index) => [
    `Daily/${addDays(DAY, index + 1 - days.length)}.md`,
    note(...(words.match(/\S+/g) ?? []).map(line)),
  ]);
  return makeVault({
    '.freshlist/config.json': { dailyTemplate: 'Forms/Day' },
    'Forms/Day.md': note('- [ ] H', '- [ ] I', '- [ ] J'),
    ...Object.fromEntries(notes),
  });
}

test.each([
  ['it was copied once, and three others went on', ['T A B C', 'T A B C', 'A B xC']],
  ['it was copied three times, and one other went on', ['T A', 'T A', 'T A', 'T A', 'A', '']],
  ['there are days with no list between', ['T A B C', '', 'T A B C', 'H', 'A B C']],
])('a task is dropped when %s', async (_, days) => {
  const { today, omitted } = await keep(...days).briefing();
  expect(titles(today)).not.toContain('T');
  expect(titles(omitted.filter(({ reason }) => reason === 'dropped'))).toEqual(['T']);
});

test.each([
  ['it had never been copied', ['A B C D', 'T A B C D', 'A B C D']],
  ['it was finished, and written anew', ['xT A B C', 'T A B C', 'A B C']],
  ['too little went on', ['T A B', 'T A B', 'A B']],
  ['nothing went on', ['T A', 'T A', 'T A', 'T A', 'T A', 'B', '']],
  ['only habits went on', ['T H I J', 'T H I J', 'H I J']],
  ['the others were moved one by one', ['T A B C', 'T >A >B >C', 'A B C']],
  ["today's note has only a part of the list", ['T A B C D E', 'T A B C D E', 'A B C']],
  ['it is in progress', ['T A B C', '/T A B C', 'A B C']],
  ['it was taken up again', ['T A B C', 'T A B C', 'A B C', 'T']],
])('a task stays in Today when %s', async (_, days) => {
  expect(titles((await keep(...days).briefing()).today)).toContain('T');
});

test('a dropped task names the note that lacks it, and postponing brings it back', async () => {
  const vault = keep('T A B C', 'T A B C', 'A B C');
  const { omitted } = await vault.briefing();
  const { task, because } = omitted.find(({ reason }) => reason === 'dropped');
  expect([task.path, because]).toEqual(['Daily/2026-05-12.md', "not copied to today's note"]);
  await act(vault, 'postpone', 'T', { when: 'today' });
  expect(titles((await vault.briefing()).today)).toContain('T');
});
