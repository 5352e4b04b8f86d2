import { expect, test } from 'vitest';
import { act } from '../support/actions';
import { DAY, makeVault, note } from '../support/vault';

const UNDATED = { '.freshlist/config.json': { doneDate: false } };

test.each([
  ['done', UNDATED, note('- [ ] A', '- [ ] B')],
  ['cancel', UNDATED, note('- [ ] A', '- [ ] B')],
  ['done', { 'logseq/config.edn': '{}' }, note('- TODO A', '- NOW B')],
])(
  '%s says when, though the note gets no date, and again if repeated',
  async (action, files, text) => {
    const vault = makeVault({ ...files, 'A.md': text });
    for (const changed of [true, false])
      expect(await act(vault, action, ['A', 'B'])).toMatchObject({
        changed,
        task: { doneOn: DAY },
        tasks: [{ doneOn: DAY }, { doneOn: DAY }],
      });
    expect(vault.read('A.md')).not.toContain(DAY);
  },
);

test('a task that was ticked by hand on an unknown day is not said to be finished today', async () => {
  const vault = makeVault({ 'A.md': note('- [x] A') });
  expect((await act(vault, 'done', 'A')).task.doneOn).toBeUndefined();
});
