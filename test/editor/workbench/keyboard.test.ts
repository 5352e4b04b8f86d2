import { expect, test } from 'vitest';
import { checklist, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();

test('a key takes the row that the arrow keys are on, and only Postpone moves them on', async () => {
  const window = await openVault(checklist([...'ABCDEFGHI'].map((letter) => `Key ${letter}`)));
  const press = async (...keys) => {
    for (const key of keys) await window.page.keyboard.press(key);
  };
  await window.command('Freshlist: Focus on Freshlist View');
  await window.moveFocus('Home', 0);
  const target = (await window.labels()).lastIndexOf('Key D');
  for (let index = 1; index <= target; index++) await window.moveFocus('ArrowDown', index);
  await until(window.focusedRow).toEqual(['Key D']);
  const postpone = async (gone, next) => {
    await window.answer(`Postpone: Key ${gone}`, 'tomorrow');
    await until(window.focusedRow).toEqual([`Key ${next}`]);
  };
  await press('ControlOrMeta+k', 'Alt+p');
  await postpone('D', 'E');
  await press('Shift+F10');
  await window.page.getByRole('menuitem', { name: 'Postpone' }).hover();
  await press('Enter');
  await postpone('E', 'F');
  await window.task('Key I').hover();
  await window.task('Key I').getByRole('button', { name: 'Postpone' }).click();
  await window.moveAway();
  await postpone('I', 'H');

  // VS Code delays a window's first use of a command by a round trip, so the quick presses come after one.
  const finish = ['ControlOrMeta+k', 'Alt+d'];
  await press(...finish);
  await until(window.finished).toEqual(['Key H']);
  await until(window.focusedRow).toEqual(['Key H']);
  await press('ArrowUp', 'ArrowUp', 'ArrowUp', ...finish, ...finish, 'ArrowDown', ...finish);
  await until(window.labels).not.toContain('Key H');
  expect(window.finished()).toEqual(['Key C', 'Key F', 'Key H']);
});

test('Enter finishes no task that was not chosen', async () => {
  const window = await openVault(checklist(['Pick A', 'Pick B']));
  await window.command('Freshlist: Finish Task');
  await window.offer('Pick B').waitFor();
  await window.page.keyboard.press('Enter');
  await window.answer('Finish Task', 'Pick B', 'Pick B');
  await until(window.finished).toEqual(['Pick B']);
});

test('Enter straight after typing takes the task that was typed', async () => {
  const words = ['milk', 'oats', 'rice', 'figs'];
  const window = await openVault(checklist(words.map((word) => `Buy ${word}`)));
  for (const word of words.toReversed()) {
    await window.command('Freshlist: Finish Task');
    await window.offer(`Buy ${word}`).waitFor();
    await window.page.keyboard.type(word);
    await window.page.keyboard.press('Enter');
    await until(window.finished).toContain(`Buy ${word}`);
    await window.quickInput.waitFor({ state: 'hidden' });
  }
});

test('capture and postpone work from the keyboard', async () => {
  const window = await openVault('- [ ] Not today\n');
  await window.page.keyboard.press('ControlOrMeta+k');
  await window.page.keyboard.press('Alt+c');
  await window.answer('Capture', 'A passing thought');
  await until(window.labels).toContain('A passing thought');

  await window.command('Freshlist: Postpone');
  await window.answer('Postpone', 'Not today', 'Not today');
  await window.answer('Postpone: Not today', 'in 3 days');
  await until(window.read).toBe(
    `- [ ] Not today ⏳ ${dayAfter(3)}\n\n## Captures\n- A passing thought\n`,
  );
});
