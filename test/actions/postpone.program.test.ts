import { expect, test } from 'vitest';
import { connect } from '../support/mcp';
import { DAY, makeVault, note, plugin } from '../support/vault';

const FILES = {
  ...plugin('tasknotes', {}),
  '.freshlist/config.json': { doneDate: false },
  'A.md': note(`- [ ] Tax 📅 ${DAY}`),
  'TaskNotes/Tasks/Bins.md': note('---', 'tags: [task]', 'status: open', `due: ${DAY}`, '---'),
};
const NOTICES = ['“Tax” and “Bins” are scheduled for after their deadlines.'];

const bothIds = async (vault) => [await vault.idOf('Tax'), await vault.idOf('Bins')].join();

test('the terminal names each deadline that is passed, and says when a task was finished', async () => {
  const vault = makeVault(FILES);
  const ids = await bothIds(vault);
  expect((await vault.run('postpone', ids, 'friday')).stdout).toContain(note(...NOTICES));
  expect((await vault.json('done', ids)).tasks).toMatchObject([{ doneOn: DAY }, { doneOn: DAY }]);
});

test('an agent is told the same', async () => {
  const { vault, call } = await connect(FILES);
  const id = await bothIds(vault);
  expect(await call('postpone_task', { id, when: 'friday' })).toMatchObject({
    notices: NOTICES,
    passedDeadlines: { day: '2026-05-15', ids: id.split(',') },
    tasks: [{ due: DAY }, { due: DAY }],
  });
  expect((await call('get_today')).tasks).toEqual([]);
  expect((await call('complete_task', { id })).tasks).toMatchObject([
    { doneOn: DAY },
    { doneOn: DAY },
  ]);
});
