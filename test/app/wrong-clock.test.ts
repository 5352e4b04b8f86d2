import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { undo } from '../../src/changes/undo';
import { act } from '../support/actions';
import { makeVault, note } from '../support/vault';

describe('with the clock wrong', () => {
  const DAY_MS = 86_400_000;
  function movableClock() {
    const start = Date.now();
    onTestFinished(() => vi.useRealTimers());
    return (days) => vi.setSystemTime(start + days * DAY_MS);
  }

  test('writes a year ahead leave recent receipts and former ids working', async () => {
    const vault = makeVault({ 'A.md': note('- [ ] One', '- [ ] Two', '- [ ] Three') });
    const setDay = movableClock();
    const id = await vault.idOf('One');
    const { receipt } = await act(vault, 'edit', 'One', { title: 'First' });
    for (const [days, title] of [
      [365, 'Two'],
      [367, 'Three'],
    ]) {
      setDay(days);
      await act(vault, 'edit', title, { title: `${title} again` });
    }
    setDay(1);
    const history = readFileSync(join(vault.app.logs[0].writer.folder, 'history.json'), 'utf8');
    expect(history).toContain(id);
    await undo(vault.app, receipt);
    expect(vault.read('A.md')).toContain('- [ ] One\n');
  });

  test.each([
    ['after a week', [8], 1],
    ['a week after a long absence', [365, 373], 1],
    ['not at once after a long absence', [365], 2],
    ['at once a month later', [30], 1],
  ])('receipts and logs are deleted %s', async (_, days, left) => {
    const vault = makeVault({ 'A.md': note('- [ ] Task 0', '- [ ] Task 1', '- [ ] Task 2') });
    const setDay = movableClock();
    for (const [index, day] of [0, ...days].entries()) {
      setDay(day);
      const { task } = await act(vault, 'done', `Task ${index}`);
      await vault.app.claims.activity.log(task, 'finished');
    }
    expect(await vault.app.claims.activity.list()).toHaveLength(left);
    expect(readdirSync(join(vault.app.logs[0].writer.folder, 'receipts'))).toHaveLength(2 * left);
  });
});
