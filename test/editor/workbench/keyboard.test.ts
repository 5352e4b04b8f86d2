import { expect, test } from 'vitest';
import { checklist, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();

test('a key takes the row that the arrow keys are on, and leaves them on the next', async () => {
  const window = await openVault(checklist([...'ABCDEFGHI'].map((letter) => `Key ${letter}`)));
  const press = async (...keys) => {
    for (const key of keys) await window.page.keyboard.press(key);
  };
  await window.command('Freshlist: Focus on Freshlist View');
  await window.moveFocus('Home', 0);
  const target = (await window.labels()).lastIndexOf('Key D');
  for (let index = 1; index <= target; index++) await window.moveFocus('ArrowDown', index);
  await until(window.focusedRow).toEqual(['Key D']);
  await press('ControlOrMeta+k', 'Alt+d');
  await until(window.finished).toEqual(['Key D']);
  await until(window.focusedRow).toEqual(['Key E']);
  await press('ControlOrMeta+k', 'Alt+d');
  await until(window.finished).toEqual(['Key D', 'Key E']);
  await until(window.labels).not.toContain('Key E');
  expect(await window.focusedRow()).toEqual(['Key F']);

  for (const [gone, next] of ['FG', 'GH']) {
    await press('ControlOrMeta+k', 'Alt+p');
    await window.answer(`Postpone: Key ${gone}`, 'tomorrow');
    await until(window.focusedRow).toEqual([`Key ${next}`]);
  }
  await press('Shift+F10');
  await window.page.locator('.monaco-menu :focus').waitFor();
  await press('End', 'ArrowUp');
  await window.page.locator('.monaco-menu :focus', { hasText: 'Cancel Task' }).waitFor();
  await press('Enter');
  await until(window.focusedRow).toEqual(['Key I']);
  await until(window.labels).not.toContain('Key H');
  await press('ControlOrMeta+k', 'Alt+p');
  await window.answer('Postpone: Key I', 'tomorrow');
  await until(window.focusedRow).toEqual(['Key C']);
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
