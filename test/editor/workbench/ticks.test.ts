import { expect, test } from 'vitest';
import { DAY, checklist, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();

test.each([300, 1000, 2000])(
  'ticks down a column, %i ms apart, finish the rows aimed at',
  async (pause) => {
    const titles = [...'ABCDEFGHIJ'].map((letter) => `Row ${letter}`);
    const aimedAt = titles.slice(0, 5);
    const window = await openVault(checklist(titles));
    for (const box of await Promise.all(aimedAt.map(window.locateBox))) {
      await window.page.mouse.click(...box);
      await window.page.waitForTimeout(pause);
    }
    await window.moveAway();
    await until(window.labels).not.toContain(aimedAt.at(-1));
    await until(window.finished).toEqual(aimedAt);
  },
);

test('a quick run of ticks loses none', async () => {
  const titles = [...'ABCDEF'].map((letter) => `Run ${letter}`);
  const window = await openVault(checklist(titles));
  for (const title of titles.toReversed())
    await window.task(title).getByRole('checkbox').click({ delay: 70 });
  await until(window.finished).toEqual(titles);
});

test('the status bar names a change, and Undo Last Change takes back one after another', async () => {
  const text = '- [ ] First\n- [/] Begun\n';
  const window = await openVault(text);
  await window.tick('Begun');
  await window.page.locator('.statusbar-item', { hasText: 'Begun' }).waitFor();
  await window.tick('First');
  await until(window.finished).toEqual(['First', 'Begun']);
  await window.command('Freshlist: Undo Last Change');
  await until(window.finished).toEqual(['Begun']);
  await window.sidebar.hover();
  await window.sidebar.getByRole('button', { name: 'Undo Last Change' }).click();
  await until(window.read).toBe(text);
  const unticked = window.row(/^(First|Begun)/).getByRole('checkbox', { checked: false });
  await until(() => unticked.count()).toBe(4);
});

test('Skip This Change skips the change that was refused, and not one that was made since', async () => {
  const window = await openVault(checklist(['First', 'Edited', 'Last']));
  const skip = window.page.getByRole('button', { name: 'Skip This Change' });
  const undo = () => window.command('Freshlist: Undo Last Change');
  const finish = async (title) => {
    await window.command('Freshlist: Finish Task');
    await window.answer('Finish Task', title, title);
    await until(window.finished).toContain(title);
    await window.finishReads();
  };
  await finish('First');
  await finish('Edited');
  window.write(window.read().replace('Edited', 'Reworded'));
  await undo();
  await window.toast('cannot be undone').waitFor();
  await finish('Last');
  // A toast leaves after a while, and the list of notifications keeps it.
  await window.command('Notifications: Show Notifications');
  await window.page.locator('.notifications-center').locator(skip).click();
  await skip.waitFor({ state: 'hidden' });

  await undo();
  await until(window.finished).toEqual(['First', 'Reworded']);
  await undo();
  await until(window.finished).toEqual(['Reworded']);
  await undo();
  await window.page.locator('.notification-list-item', { hasText: 'nothing to undo' }).waitFor();
  expect(await skip.count()).toBe(0);
});

test('a checkbox finishes a parent alone, and unticking in the Logbook reopens it', async () => {
  const text = '- [ ] Parent\n  - [ ] Child\n';
  const window = await openVault(text);
  await window.tick('Parent');
  await until(window.read).toBe(`- [x] Parent ✅ ${DAY}\n  - [ ] Child\n`);
  await until(window.labels).not.toContain('Parent');
  await window.row(/^Logbook/).click();
  await window.tick('Parent');
  await until(window.read).toBe(text);
});

test('a tick on a reworded task is refused, and nothing is written', async () => {
  const window = await openVault('- [ ] Old words\n');
  window.write('- [ ] New words\n');
  await window.tick('Old words');
  await window.toast('reworded').waitFor();
  await until(window.labels).toContain('New words');
  await until(window.read).toBe('- [ ] New words\n');
});

/**
 * Types a last key, and clicks a box in a window that has been too busy since then to answer the
 * extension host. That is how a click meets a redraw on a loaded machine.
 */
async function typeAndTickWhileBusy(window, key, title) {
  const box = await window.task(title).getByRole('checkbox').elementHandle();
  await box.evaluate((element) => {
    const stallAndClick = () => {
      for (const start = Date.now(); Date.now() - start < 3000;);
      element.click();
    };
    document.addEventListener('keyup', () => setTimeout(stallAndClick, 20), { once: true });
  });
  await window.page.keyboard.press(key);
}

const isTickedInEditor = async (window, title) =>
  (await window.editor.textContent()).replace(/\s/g, ' ').includes(`[x] ${title}`);

test('a tick is written while the words of a new task are still arriving', async () => {
  const window = await openVault(checklist(['One', 'Two', 'Three', 'Four']));
  await window.openTask('One', 1);
  await window.typeAtEnd('- [ ] Buy mil');
  await window.row(/^Buy mil, unsaved/).waitFor();
  await window.finishReads();
  await typeAndTickWhileBusy(window, 'k', 'Four');
  await until(() => isTickedInEditor(window, 'Four')).toBe(true);
  await window.tick('Buy milk');
  await until(() => isTickedInEditor(window, 'Buy milk')).toBe(true);
});

test('a tick that meets the arrival of a new row is written or refused aloud', async () => {
  const window = await openVault(checklist(['One', 'Two', 'Three', 'Four']));
  await window.openTask('One', 1);
  await window.typeAtEnd('- [ ] ');
  await window.finishReads();
  await typeAndTickWhileBusy(window, 'B', 'Four');
  const isRefused = () => window.toast('Tick it again').isVisible();
  await until(async () => (await isRefused()) || isTickedInEditor(window, 'Four')).toBe(true);
  if (await isRefused()) {
    expect(await isTickedInEditor(window, 'Four')).toBe(false);
    await window.row(/^B, unsaved/).waitFor();
    await window.tick('Four');
    await until(() => isTickedInEditor(window, 'Four')).toBe(true);
  }
});
