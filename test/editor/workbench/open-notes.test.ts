import { test } from 'vitest';
import { checklist, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();

test('a click lands on a line that has moved, and the selection survives the refresh', async () => {
  const window = await openVault('- [ ] Wanderer\n');
  window.write(`- [ ] Newcomer\n${'\n'.repeat(20)}- [ ] Wanderer\n`);
  await window.openTask('Wanderer', 22);
  await until(window.labels).toContain('Newcomer');
  await until(() => window.task('Wanderer').getAttribute('aria-selected')).toBe('true');
});

test('a tick just after typing is not swallowed', async () => {
  const titles = ['Soon A', 'Soon B', 'Soon C', 'Soon D'];
  const window = await openVault(`${checklist(titles)}\nProse`);
  const ticksInEditor = async () => (await window.editor.textContent()).match(/\[x\]/g)?.length;
  const openRows = async () => (await window.labels()).filter((label) => titles.includes(label));
  await window.openTask('Soon A', 1);
  for (const [index, title] of titles.toReversed().entries()) {
    await window.typeAtEnd(' more');
    await window.page.waitForTimeout(index * 40);
    await window.page.mouse.click(...(await window.locateBox(title)), { delay: 100 });
    await until(ticksInEditor).toBe(index + 1);
    // Refresh ends the hold, which would shield the next tick.
    await window.statusBar.click();
    const left = titles.slice(0, titles.indexOf(title));
    await until(openRows).toEqual([...left, ...left]);
  }
});

test('unsaved text shows without being saved; a tick keeps it, and Undo takes the tick back', async () => {
  const window = await openVault('- [ ] On disk\n');
  const inEditor = () => window.editor.textContent();
  await window.openTask('On disk', 1);
  await window.typeAtEnd('- [ ] Only typed');
  await window.row(/^Only typed, unsaved/).waitFor();
  await until(() => window.row('On disk, unsaved').count()).toBe(0);
  await window.finishReads();

  await window.tick('On disk');
  await until(inEditor).toMatch(/\[x\].On.disk.*Only.typed/);
  await window.focusEditor();
  await window.page.keyboard.press('ControlOrMeta+z');
  await until(inEditor).toMatch(/\[\s\].On.disk-.*Only.typed/);
  await until(window.read).toBe('- [ ] On disk\n');
  await window.command('View: Revert and Close Editor');
  await until(window.labels).not.toContain('Only typed');
});
