import { expect, test } from 'vitest';
import { nameDay } from '../../../src/editor/pages/plan/words';
import { checklist, DAY, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench({ settings: { 'freshlist.reminders': false } });

/** Opens the page on a new vault. It is about noon there, so the early afternoon is in sight. */
async function openPlan(text, files) {
  const window = await openVault(text, files);
  const { page, webview } = window;
  await window.sidebar.getByRole('button', { name: /^Plan/ }).click();
  const lane = (name) => webview.getByRole('region', { name, exact: true });
  await lane('Timeline').waitFor();

  const findMiddle = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  return {
    ...window,
    lane,
    card: (title, within = webview) =>
      within.getByRole('button', { name: new RegExp(`^${title}`) }),
    status: (text) => webview.getByRole('status').filter({ hasText: text }),
    focused: () => webview.locator(':focus').getAttribute('aria-label'),
    async grab(locator) {
      await locator.hover();
      await page.mouse.down();
    },
    moveOnto: async (locator) => page.mouse.move(...(await findMiddle(locator)), { steps: 5 }),
    hour: (time) => webview.locator('.hour', { hasText: time }),
    /** Reads by a return to the window, which leaves the pointer and the keyboard where they are. */
    async awaitRead(title) {
      await window.leaveAndReturn();
      await window.task(title).waitFor();
    },
  };
}

test('a task is dragged onto an hour and stretched, and each is undone, while its note changes', async () => {
  const before = checklist(['Write the report (45 min)', 'Call Sam']);
  const plan = await openPlan(before);
  const { page, webview, card, lane, read, write, status } = plan;
  const report = card('Write the report', lane('Timeline'));

  await plan.grab(card('Write the report'));
  await plan.moveOnto(plan.hour('14:00'));
  await webview.locator('.ghost', { hasText: '14:00–14:45' }).waitFor();
  write(`- [ ] Arrived in mid-drag\n${before}`);
  await plan.awaitRead('Arrived in mid-drag');
  await webview.getByText('Rows move when you pause').waitFor();
  expect(await card('Arrived in mid-drag').count()).toBe(0);
  await page.mouse.up();
  await until(read).toContain('- [ ] 14:00 - 14:45 Write the report (45 min)\n');
  await card('Arrived in mid-drag').waitFor();

  await plan.grab(lane('Timeline').locator('.grip'));
  await plan.moveOnto(plan.hour('16:00'));
  await page.mouse.up();
  await until(read).toContain('- [ ] 14:00 - 16:00 Write the report (45 min)\n');
  await status('to 14:00–16:00').waitFor();

  await plan.grab(report);
  await plan.moveOnto(plan.hour('13:00'));
  await webview.locator('.ghost', { hasText: '12:00–14:00' }).waitFor();
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await status('was not moved').waitFor();

  await plan.grab(report);
  await plan.moveOnto(lane('Tasks with no time'));
  await page.mouse.up();
  await status('Cleared the time').waitFor();
  expect(read()).toBe(`- [ ] Arrived in mid-drag\n${before}`);

  write(`${read()}- [ ] Arrived later\n`);
  for (const hours of ['14:00–16:00', '14:00–14:45']) {
    await page.keyboard.press('ControlOrMeta+z');
    await card(`Write the report, ${hours}`).waitFor();
  }
  await webview.getByRole('button', { name: 'Undo' }).click();
  await until(read).toBe(`- [ ] Arrived in mid-drag\n${before}- [ ] Arrived later\n`);
});

test('the keyboard moves a task through the hours and the days, one change at a time', async () => {
  const before = checklist(['13:00 - 13:30 Call Sam']);
  const plan = await openPlan(before, { 'Home.md': `- [ ] Pay the rent 📅 ${dayAfter(-1)}\n` });
  const { page, webview, card, lane, read, write, status, focused } = plan;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await card('Call Sam').press('Space');
  await press('ArrowDown', 'ArrowDown', 'Shift+ArrowDown');
  await status('13:30–14:15').waitFor();
  expect(read()).toBe(before);
  await press('Enter');
  await until(focused).toBe('Call Sam, 13:30–14:15');
  await press('ControlOrMeta+z');
  await until(read).toBe(before);

  await webview.getByRole('button', { name: 'Week', exact: true }).click();
  await card('Call Sam', lane(nameDay(DAY))).press('Space');
  await press('ArrowRight');
  write(`${before}- [ ] Arrived meanwhile\n`);
  await press('ArrowRight', 'Space');
  await card('Call Sam', lane(nameDay(dayAfter(2))))
    .and(webview.locator(':focus'))
    .waitFor();
  expect(read()).toContain(`13:00 - 13:30 Call Sam ⏳ ${dayAfter(2)}\n`);

  await card('Pay the rent', lane('Overdue')).press('Space');
  await press('ArrowLeft', 'Space');
  await status('was not moved. It is due yesterday').waitFor();
  await press('Space', 'ArrowRight', 'Space');
  await card('Pay the rent', lane(nameDay(DAY))).waitFor();
  await press('ControlOrMeta+z');
  await card('Pay the rent', lane('Overdue')).waitFor();

  // The view, the day and the receipts all outlast a reload.
  await webview.getByRole('button', { name: 'Next week' }).click();
  await lane(nameDay(dayAfter(7))).waitFor();
  await plan.reload();
  await lane(nameDay(dayAfter(7))).waitFor();
  await webview.getByRole('button', { name: 'Undo' }).click();
  await until(read).toBe(`${before}- [ ] Arrived meanwhile\n`);
});

test('keys and a drag that come while a move is being written wait for it', async () => {
  const plan = await openPlan(checklist(['13:00 - 13:30 Call Sam', '15:00 - 15:30 Buy milk']));
  const { page, webview, card, read, status, hour } = plan;

  // All the keys come in one turn of the page, so no write can end between them.
  await card('Call Sam').focus();
  await card('Call Sam').evaluate(() => {
    const move = [' ', 'PageDown', ' '];
    for (const key of [...move, ...move, ...move, 'z'])
      document.activeElement.dispatchEvent(
        new KeyboardEvent('keydown', { key, ctrlKey: key === 'z', bubbles: true }),
      );
  });
  await status('Undid').waitFor();
  expect(read()).toContain('15:00 - 15:30 Call Sam');

  // The two blocks are side by side, and the second is taken as soon as the first is let go.
  const [milk, target] = [await card('Buy milk').boundingBox(), await hour('14:00').boundingBox()];
  await plan.grab(card('Call Sam'));
  await plan.moveOnto(hour('12:00'));
  await page.mouse.up();
  await page.mouse.move(milk.x + milk.width / 2, milk.y + 2);
  await page.mouse.down();
  await page.mouse.move(milk.x + milk.width / 2, target.y + 4);
  await page.mouse.up();
  await until(read).toMatch(/1[12]:\d\d Call Sam\n.*14:00 - 14:30 Buy milk/);

  await webview.getByRole('button', { name: 'Week', exact: true }).click();
  await plan.lane('Anytime').waitFor();
  await plan.nowItem.click();
  await plan.lane('Timeline').waitFor();
});

test('a task that changed in mid-drag is refused, and a task is ticked and opened', async () => {
  const plan = await openPlan(checklist(['Call Sam', 'Buy <b>milk</b>']));
  const { page, webview, card, read, write } = plan;

  await plan.grab(card('Call Sam'));
  await plan.moveOnto(plan.hour('14:00'));
  const changed = checklist(['Call Sam ⏫', 'Buy <b>milk</b>']);
  write(changed);
  await page.mouse.up();
  await plan.toast('Call Sam').waitFor();
  await plan.status('was not changed').waitFor();
  expect(read()).toBe(changed);

  await webview.getByRole('checkbox', { name: 'Buy <b>milk</b>' }).click();
  await until(plan.finished).toEqual(['Buy <b>milk</b>']);
  await plan.status('Finished').waitFor();
  await card('Call Sam').press('Enter');
  await plan.cursor(/Ln 1, Col (?!1\b)/).waitFor();
});
