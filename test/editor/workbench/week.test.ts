import { expect, test } from 'vitest';
import { checklist, DAY, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();
const many = (length, toTitle) => Array.from({ length }, (_, index) => toTitle(index + 1));

/** Matches the row of a day of Upcoming by its date. */
function dayRow(ahead) {
  const date = new Date(dayAfter(ahead));
  const month = date.toLocaleString('en-US', { month: 'short', timeZone: 'UTC' });
  return new RegExp(`^\\w+, ${date.getUTCDate()} ${month}\\b`);
}

test('an empty week is planned by dragging, and a drop that does nothing says why', async () => {
  const week = ['Bins', 'Dentist', 'Shop', 'Hike', 'Bake', 'Invoice', 'Library'];
  const window = await openVault(checklist([...week, 'Quote', 'Stays']), {
    'Inbox/Flyer.md': 'Old.\n',
    [`Daily/${dayAfter(-20)}.md`]: '## Captures\n- Old thought\n',
  });
  const { row, task, drag, labelsUnder, toast } = window;
  await row(/^Next up/).click();
  await row(/^Upcoming/).click();
  await row(dayRow(7)).waitFor();
  await window.photograph('week-empty');

  for (const [index, title] of week.entries()) {
    await drag(task(title), row(dayRow(index + 1)));
    await until(() => labelsUnder(dayRow(index + 1))).toEqual([title]);
  }
  await drag(task('Quote'), row(/^Waiting/));
  await row('Waiting, 1').waitFor();
  await drag(task('Bins'), task('Shop'));
  await until(() => labelsUnder(dayRow(3))).toEqual(['Bins', 'Shop']);
  await until(() => labelsUnder(dayRow(1))).toEqual([]);
  expect(window.read()).toBe(
    checklist([
      ...week.map((title, index) => `${title} ⏳ ${dayAfter(index === 0 ? 3 : index + 1)}`),
      'Quote #waiting',
      'Stays',
    ]),
  );

  await row('Older captures, 1').click();
  await drag(task('Old thought'), row(dayRow(1)));
  await until(() => labelsUnder(dayRow(1))).toEqual(['Old thought']);
  await window.photograph('week-planned');

  const planned = window.read();
  await drag(task('Stays'), { x: 150, y: 930 });
  await toast('That was dropped on no row').waitFor();
  await drag(task('Stays'), row(/^Inbox/));
  await toast('The Inbox holds only').waitFor();
  await drag(task('Bins'), task('Shop'));
  await toast('Already there').waitFor();
  expect(window.read()).toBe(planned);

  await task('Flyer').click();
  await task('Stays').click({ modifiers: ['ControlOrMeta'] });
  await drag(task('Stays'), row(dayRow(2)));
  await toast('A whole note can only be filed in a project: “Flyer”').waitFor();
  await until(() => labelsUnder(dayRow(2))).toEqual(['Dentist', 'Stays']);
  await drag(task('Hike'), row(/^Nothing is/));
  await until(window.read).toContain(`Hike ⏳ ${DAY}`);
});

test("a later day's note is drawn under its day, and its tasks are dragged to others", async () => {
  const window = await openVault(checklist(['Stays']), {
    [`Daily/${dayAfter(3)}.md`]: '- [ ] Pack\n  - [ ] Socks\n- [ ] Print tickets\n',
  });
  const { row, task, drag, labelsUnder } = window;
  await row(/^Upcoming/).click();
  await until(() => labelsUnder(dayRow(3))).toEqual(['Pack', 'Socks', 'Print tickets']);
  for (const ahead of [5, 1]) {
    await drag(task('Pack'), row(dayRow(ahead)));
    await until(() => labelsUnder(dayRow(ahead))).toEqual(['Pack', 'Socks']);
  }
  await drag(task('Print tickets'), row(/^Today/));
  await until(() => labelsUnder(/^Today/)).toEqual(['Stays', 'Print tickets']);
  await until(() => labelsUnder(dayRow(3))).toEqual([]);
});

test("the day's deadlines are on the first screen of 150 tasks, and are postponed together", async () => {
  const long = (words) => `${words}, and then write to everybody who asked about it`;
  const [today, inNote, yesterday, lastWeek] = [
    'Pay the rent',
    'Send the form',
    'Renew the passport',
    'Return the books',
  ].map(long);
  const window = await openVault(
    checklist([...many(40, (n) => long(`Go through chapter ${n}`)), `${inNote} 📅 ${DAY}`]),
    {
      [`Daily/${dayAfter(-1)}.md`]: checklist(many(18, (n) => long(`Sort out box ${n}`))),
      'Home.md': checklist([
        ...many(4, (n) => `${long(`Mend fence ${n}`)} 📅 ${dayAfter(-40 - n)}`),
        ...many(8, (n) => `${long(`Answer letter ${n}`)} 📅 ${dayAfter(-10 - n)}`),
        `${lastWeek} 📅 ${dayAfter(-7)}`,
        `${yesterday} 📅 ${dayAfter(-1)}`,
        `${today} 📅 ${DAY}`,
        ...many(76, (n) => long(`Weed bed ${n}`)),
      ]),
    },
  );
  const { page, row, task, labelsUnder } = window;
  await page.setViewportSize({ width: 1280, height: 720 });
  await until(() => labelsUnder('Due today, 2')).toEqual([inNote, today]);
  await until(() => labelsUnder(/^Overdue, 14/)).toEqual([yesterday, lastWeek, 'Also overdue']);

  const side = await window.sidebar.boundingBox();
  expect(side.width).toBeLessThanOrEqual(300);
  const colours = new Set();
  for (const [title, icon] of [
    [today, 'calendar'],
    [lastWeek, 'warning'],
  ]) {
    const mark = task(title).locator(`.codicon-${icon}`);
    const { x, y, width, height } = await mark.boundingBox();
    expect(x + width).toBeLessThan(side.x + side.width);
    expect(y + height).toBeLessThan(side.y + side.height);
    colours.add(await mark.evaluate(({ style }) => style.color));
  }
  expect([...colours]).toEqual([expect.stringMatching(/^rgb/), expect.stringMatching(/^rgb/)]);
  await window.photograph('deadlines');

  await row(/^Overdue, 14/).hover();
  await row(/^Overdue, 14/)
    .getByRole('button', { name: 'Postpone All Overdue' })
    .click();
  await window.answer('Postpone: 14 tasks', 'tomorrow');
  await until(() => window.read('Home.md').split(`⏳ ${dayAfter(1)}`).length - 1).toBe(14);
  await until(window.focusedRow).toEqual([long('Go through chapter 1')]);
});
