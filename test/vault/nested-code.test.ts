import { describe, expect, test } from 'vitest';
import { act, addTask } from '../support/actions';
import { makeVault, note, TODAY } from '../support/vault';

async function addTo(text) {
  const vault = makeVault({ [TODAY]: text });
  await addTask(vault.app, 'New');
  return vault.read();
}

describe("a task's code with a line that has lost its indent", () => {
  const start = ['- [ ] Fix the query', '\t```sql', '\tselect name', 'from plants'];

  test('is not split by a new task', async () => {
    const text = note(...start, '\twhere height > 2', '\t```');
    expect(await addTo(text)).toBe(`${text}- [ ] New\n`);
  });

  test('moves with its task', async () => {
    const text = note(...start, '\t```');
    const vault = makeVault({ [TODAY]: `${text}\nProse\n`, 'Garden.md': note('- [ ] Sow') });
    await act(vault, 'move', 'Fix the query', { target: 'Garden.md' });
    expect(vault.read('Garden.md')).toBe(`- [ ] Sow\n${text}`);
    expect(vault.read().trim()).toBe('Prose');
  });

  test('ends at that line if the task has no closing fence', async () => {
    const rest = ['', '```', 'other code', '```'];
    expect(await addTo(note(...start, ...rest))).toBe(
      note(...start.toSpliced(3, 0, '- [ ] New'), ...rest),
    );
  });
});
