import { expect, test } from 'vitest';
import { until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();
const SHED = 'Projects/Shed.md';
const shed = (nextAction) => `---\nnext-action: ${nextAction}\n---\n- [ ] Roof\n`;

test('"Quote it" quotes a next action from the review and as a quick fix, and is undone', async () => {
  const window = await openVault('- [ ] Any task\n', { [SHED]: shed('Chase order #12') });
  const note = () => window.read(SHED);
  await window.command('Freshlist: Daily Review');
  await window.webview.getByRole('button', { name: 'Quote it: Shed' }).click();
  await until(note).toBe(shed('"Chase order #12"'));
  await window.command('Freshlist: Undo Last Change');
  await until(note).toBe(shed('Chase order #12'));

  await window.webview.getByRole('link', { name: 'next-action is cut off' }).click();
  await window.cursor('Ln 2,').waitFor();
  await window.page.locator('.squiggly-warning').waitFor();
  await window.command('Auto Fix');
  await until(note).toBe(shed('"Chase order #12"'));
  await window.editor.getByText('"Chase').waitFor();
  await window.command('Freshlist: Undo Last Change');
  await until(note).toBe(shed('Chase order #12'));
});

test('replacing a next action starts from its whole text, beside the tasks of its project', async () => {
  const window = await openVault('- [ ] Any task\n', { [SHED]: shed('Chase order #12') });
  await window.command('Freshlist: Daily Review');
  await window.webview.getByRole('button', { name: 'Set next action: Shed' }).click();
  await window.offer('Roof').waitFor();
  const input = window.quickInput.locator('input[type=text]');
  await until(() => input.inputValue()).toBe('Chase order #12');
  await input.press('End');
  await input.pressSequentially('3');
  await window.offer('#123').waitFor();
  await input.press('Enter');
  await until(() => window.read(SHED)).toContain('next-action: "Chase order #123"\n');
});

test('a next action is reworded with its task, and one undo restores both', async () => {
  const window = await openVault('- [ ] Order felt\n', { [SHED]: shed('Order felt') });
  await window.command('Freshlist: Edit Title');
  await window.answer('Edit Title', 'felt', 'Order felt');
  await until(window.typed).toBe('Order felt');
  await window.page.keyboard.type('Order slates\n');
  await until(() => window.read(SHED)).toBe(shed('Order slates'));
  expect(window.read()).toBe('- [ ] Order slates\n');
  await window.command('Freshlist: Undo Last Change');
  await until(() => [window.read(SHED), window.read()]).toEqual([
    shed('Order felt'),
    '- [ ] Order felt\n',
  ]);
});
