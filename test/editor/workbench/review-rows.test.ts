import { expect, test } from 'vitest';
import { checklist, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();
const TITLES = [...'ABCDEFGH'].map((letter) => `Row ${letter}`);

async function openReview(text, files = {}) {
  const window = await openVault(text, files);
  const { webview, page } = window;
  await window.command('Freshlist: Daily Review');
  await webview.getByRole('heading', { name: 'Still open' }).waitFor();
  await window.finishReads();
  const section = (name) => webview.getByRole('region', { name });
  return {
    ...window,
    section,
    box: (name) => section('Still open').getByRole('checkbox', { name }),
    button: (name) => webview.getByRole('button', { name }).first(),
    listed: (name) => section(name).getByRole('link').allTextContents(),

    /** Clicks where each control was before the first click, as a hand that has already aimed does. */
    async clickInTurn(controls, pause = 600) {
      for (const point of await Promise.all(controls.map(middle))) {
        await page.mouse.click(...point);
        await page.waitForTimeout(pause);
      }
    },
  };
}

async function middle(control) {
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

test.each([600, 2000])(
  'ticks down the review, %i ms apart, finish the rows aimed at',
  async (pause) => {
    const window = await openReview(checklist(TITLES));
    const aimedAt = TITLES.slice(0, 4);
    await window.clickInTurn(aimedAt.map(window.box), pause);
    await until(async () => (await window.listed('Done today')).length).toBe(4);
    expect(window.finished()).toEqual(aimedAt);
    await until(() => window.listed('Still open')).toEqual(TITLES.slice(4));
  },
);

test('buttons hold still too, in the sections below, and "All" takes the rows that are left', async () => {
  const window = await openReview(
    `${checklist(TITLES.slice(0, 6))}## Captures\n- Spam\n- Flyer\n- Keep\n`,
  );
  await window.clickInTurn([
    window.button('Tomorrow: Row A'),
    window.button('Cancel: Row B'),
    window.box('Row C'),
    window.button('Dismiss: Spam'),
    window.button('Dismiss: Flyer'),
    window.button('All to tomorrow'),
  ]);
  await until(() => window.listed('Still open')).toEqual([]);
  await until(() => window.listed('Inbox')).toEqual(['Keep']);
  expect(window.finished()).toEqual(['Row C']);
  const postponed = window.read().match(new RegExp(`Row .(?= ⏳ ${dayAfter(1)})`, 'g'));
  expect(postponed).toEqual(['Row A', 'Row D', 'Row E', 'Row F']);
});

test('"All" with no row left says so, and offers no other task', async () => {
  const window = await openReview(checklist(['One', 'Two']));
  const [one, two, all] = await Promise.all(
    [window.box('One'), window.box('Two'), window.button('All to tomorrow')].map(middle),
  );
  // A pointer that rests on a button holds the rows for as long as a slow machine needs.
  await window.page.mouse.click(...one);
  await window.page.mouse.click(...two);
  await window.page.mouse.move(...all);
  await until(window.finished).toEqual(['One', 'Two']);
  await window.webview.getByRole('heading', { name: 'Still open 0' }).waitFor();
  await window.page.mouse.click(...all);
  await window.toast('dealt with already').waitFor();
  expect(await window.quickInput.count()).toBe(0);
});

test('a held row is unticked in its place, and a parent is ticked after its child', async () => {
  const window = await openReview('- [ ] Slip\n- [ ] Parent\n  - [ ] Child\n- [ ] Other\n');
  const left = (count) =>
    window.webview.getByRole('heading', { name: `Still open ${count}` }).waitFor();
  const [slip, parent, child, other] = await Promise.all(
    ['Slip', 'Parent', 'Child', 'Other'].map(window.box).map(middle),
  );
  // A pointer that rests on a box holds the rows for as long as a slow machine needs.
  const click = async (point, next) => {
    await window.page.mouse.click(...point);
    await window.page.mouse.move(...next);
  };
  await click(slip, child);
  await left(3);
  await window.webview.getByText('1 done in the last 14 days').waitFor();
  await window.webview.getByText('Nothing yet.').waitFor({ state: 'hidden' });
  await click(child, parent);
  await left(2);
  await click(parent, slip);
  await left(1);
  await click(slip, other);
  await left(2);
  expect(window.finished()).toEqual(['Parent', 'Child']);
});

test('a tick on a reworded task is refused aloud, and is taken off its box', async () => {
  const window = await openReview('- [ ] Old words\n');
  const [x, y] = await middle(window.box('Old words'));
  await window.page.mouse.move(x, y);
  window.write('- [ ] New words\n');
  await window.page.mouse.click(x, y);
  await window.page.mouse.move(x + 1, y);
  await window.toast('reworded').waitFor();
  await until(() => window.box('Old words').isChecked()).toBe(false);
  expect(window.read()).toBe('- [ ] New words\n');
});

test('a row that is aimed at stays while a section above it grows, and the page says that it is behind', async () => {
  const checks = `## End-of-Day Check\n${checklist(['Desk clear', 'Lights off'])}`;
  const window = await openReview(checklist(['One']) + checks);
  const notice = window.webview.getByRole('status');
  const point = await middle(window.webview.getByRole('checkbox', { name: 'Lights off' }));
  await window.page.mouse.move(...point);
  window.write(checklist(['One', 'Two']) + checks);
  await window.leaveAndReturn();
  await window.webview.getByRole('heading', { name: 'Still open 2' }).waitFor();
  await notice.waitFor();
  // This is longer than a hold lasts by itself. A slow machine cannot make it fail.
  await window.page.waitForTimeout(6000);
  await window.page.mouse.click(...point);
  await until(window.finished).toEqual(['Lights off']);
  await until(() => window.listed('Still open')).toEqual(['One', 'Two']);
  await notice.waitFor({ state: 'hidden' });
});

test('the arrow keys work down a list, and the focus ends on the first row that is left', async () => {
  const window = await openReview(checklist(TITLES));
  await window.box('Row A').focus();
  for (const key of ['Space', 'ArrowDown', 'Space', 'ArrowDown', 'Space'])
    await window.page.keyboard.press(key);
  await until(() => window.listed('Still open')).toEqual(TITLES.slice(3));
  expect(window.finished()).toEqual(TITLES.slice(0, 3));
  await window.box('Row D').and(window.webview.locator(':focus')).waitFor();
});

test('a redraw keeps a drag that selects text, and what is typed in a question', async () => {
  const window = await openReview(checklist(TITLES));
  const { page, webview } = window;
  const selected = () => webview.locator('main').evaluate(() => String(getSelection()));
  const redraw = async (...added) => {
    window.write(checklist([...TITLES, ...added]));
    await window.leaveAndReturn();
    await webview.getByRole('heading', { name: `Still open ${8 + added.length}` }).waitFor();
  };
  const { x, y, height } = await webview.getByRole('heading', { level: 1 }).boundingBox();
  const title = await webview.getByRole('heading', { level: 1 }).innerText();
  await page.mouse.move(x + 1, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 50, y + height / 2, { steps: 3 });
  await redraw('New');
  await page.mouse.move(x + 600, y + height / 2, { steps: 3 });
  await page.mouse.up();
  await until(selected).toBe(title);

  await window.button('Later…: Row B').press('Enter');
  await window.question('Row B').waitFor();
  await page.keyboard.type('tomo');
  await redraw('New', 'Newer');
  await page.keyboard.type('rrow');
  await until(window.typed).toBe('tomorrow');
  await page.keyboard.press('Enter');
  await until(window.read).toContain(`Row B ⏳ ${dayAfter(1)}`);
});

test('a redraw keeps the focus, the selected text and the scroll position', async () => {
  const titles = Array.from({ length: 60 }, (_, index) => `Task ${index + 10}`);
  const window = await openReview(checklist(titles));
  const main = window.webview.locator('main');
  const place = () =>
    main.evaluate(() => [document.activeElement.ariaLabel, String(getSelection()), scrollY]);
  await window.button('Cancel: Task 60').focus();
  await window
    .section('Still open')
    .getByRole('link', { name: 'Task 59' })
    .evaluate((link) => {
      getSelection().selectAllChildren(link);
      document.querySelector('[aria-label="Cancel: Task 60"]').focus();
    });
  const before = await place();
  expect(before).toEqual(['Cancel: Task 60', 'Task 59', expect.toSatisfy((top) => top > 0)]);

  window.write(checklist([...titles, 'New']));
  await window.leaveAndReturn();
  await until(() => window.listed('Still open')).toContain('New');
  await until(place).toEqual(before);
});
