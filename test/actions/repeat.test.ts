import { expect, test } from 'vitest';
import { perform } from '../../src/changes/perform';
import { act } from '../support/actions';
import { makeVault, TODAY } from '../support/vault';

const add = (vault, values) =>
  perform(vault.app, { action: 'add', values: { text: 'Water', ...values } });
const LOGSEQ = { 'logseq/config.edn': '{:preferred-workflow :todo}' };

test.each([
  [{ repeat: 'Every Monday' }, '🔁 every monday ⏳ 2026-05-18'],
  [{ repeat: 'every wed' }, '🔁 every wed ⏳ 2026-05-13'],
  [{ repeat: 'every 3 days when done' }, '🔁 every 3 days when done ⏳ 2026-05-13'],
  [{ repeat: 'every month', due: '2026-05-31' }, '🔁 every month 📅 2026-05-31'],
  [{ repeat: 'every week', to: 'tomorrow' }, '🔁 every week ⏳ 2026-05-14'],
  [{ repeat: 'every 2 weeks on monday' }, '🔁 every 2 weeks on monday ⏳ 2026-05-18'],
])('a task that is added with %j starts on the first day of its rule', async (values, fields) => {
  const vault = makeVault({ [TODAY]: '- [ ] Old\n' });
  const { task } = await add(vault, values);
  expect(vault.read(task.path)).toContain(`- [ ] Water ${fields}\n`);
});

test('in Logseq a repeat is a repeater, which finishing steps', async () => {
  const vault = makeVault(LOGSEQ);
  const { task } = await add(vault, { repeat: 'every wednesday' });
  expect(vault.read(task.path)).toContain('SCHEDULED: <2026-05-13 Wed ++1w>');
  await act(vault, 'done', 'Water');
  expect(vault.read(task.path)).toContain('SCHEDULED: <2026-05-20 Wed ++1w>');
});

test.each([
  [{}, 'now and then', /"now and then" is not a repeat/],
  [{}, 'every february on the 31st', /No day is/],
  [LOGSEQ, 'every weekday', /Logseq cannot repeat "every weekday"/],
])('a repeat that cannot be kept is refused', async (files, repeat, reason) => {
  const vault = makeVault(files);
  await expect(add(vault, { repeat })).rejects.toThrow(reason);
  expect((await vault.briefing()).dailyNote.exists).toBe(false);
});
