import { expect, test } from 'vitest';
import { checklist, DAY, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openFolder, openVault } = useWorkbench();
const project = (fields, ...tasks) => `---\n${fields}\n---\n${tasks.join('\n')}\n`;

test('rows are dragged onto a project, and three are postponed as one change', async () => {
  const window = await openVault(checklist(['Grout', 'One', 'Two', 'Three']), {
    'Projects/Kitchen.md': '- [ ] Tiles\n',
  });
  await window.row(/^Projects/).click();
  await window.task('Grout').dragTo(window.row(/^Kitchen/));
  await until(() => window.read('Projects/Kitchen.md')).toBe(checklist(['Tiles', 'Grout']));
  await window.row(/^Today, 3/).waitFor();

  await window.openTask('One', 1);
  await window.task('Three').click({ modifiers: ['Shift'] });
  await window.sidebar.locator('.monaco-list-row.selected').nth(2).waitFor();
  await window.page.keyboard.press('Control+K');
  await window.page.keyboard.press('Alt+P');
  await window.answer('Postpone: 3 tasks', 'tomorrow');
  await until(() => window.read().split(`⏳ ${dayAfter(1)}`).length).toBe(4);
  await window.command('Freshlist: Undo Last Change');
  await until(window.read).toBe(checklist(['One', 'Two', 'Three']));
});

test('Shift+Down selects rows from the keyboard, and opens none', async () => {
  const window = await openVault(checklist(['One', 'Two', 'Three']));
  await window.command('Freshlist: Focus on');
  await window.moveFocus('Home', 0);
  await window.moveFocus('ArrowDown', 1);
  await window.moveFocus('Shift+ArrowDown', 2);
  await window.page.keyboard.press('Control+K');
  await window.page.keyboard.press('Alt+P');
  await window.answer('Postpone: 2 tasks', 'someday');
  await until(window.read).toBe(checklist(['One #someday', 'Two #someday', 'Three']));
});

test('a recurring task is toggled at the cursor, and dates and tags are completed', async () => {
  const water = `Water 🔁 every day 📅 ${DAY}`;
  const window = await openVault(checklist([water]), { 'A.md': checklist(['Dig #garden']) });
  const { keyboard } = window.page;
  await window.openTask('Water', 1);
  await window.command('Freshlist: Toggle Task at Cursor');
  await until(window.read).toBe(
    `- [ ] Water 🔁 every day 📅 ${dayAfter(1)}\n- [x] ${water} ✅ ${DAY}\n`,
  );

  await window.typeAtEnd('- [ ] Sow #');
  const accept = async (label) => {
    await window.page
      .locator('.suggest-widget .monaco-list-row.focused', { hasText: label })
      .waitFor();
    await keyboard.press('Tab');
  };
  await accept('#garden');
  await keyboard.type(' 📅 tom');
  await accept('tomorrow');
  await keyboard.press('ControlOrMeta+S');
  await until(window.read).toContain(`Sow #garden 📅 ${dayAfter(1)}`);
});

test('a task is added with a time, which Set Time offers for editing', async () => {
  const window = await openVault(checklist(['Dig']));
  await window.command('Freshlist: Add Task');
  await window.answer('Add Task', 'Call Sam tomorrow at 3pm', 'at 15:00');
  await until(window.read).toContain(`- [ ] 15:00 Call Sam ⏳ ${dayAfter(1)}\n`);

  await window.command('Freshlist: Set Time');
  await window.answer('Set Time', 'Sam', 'Call Sam');
  await until(window.typed).toBe('15:00');
  await window.page.keyboard.type('soon\n');
  await window.quickInput.getByText('is not a time').waitFor();
  await window.answer('Set Time', '4-5pm');
  await until(window.read).toContain(`- [ ] 16:00 - 17:00 Call Sam ⏳ ${dayAfter(1)}\n`);
});

test('Add Task shows what it understood, and Process Inbox works from the keyboard', async () => {
  const window = await openVault(
    '## Tasks\n## Captures\n- Grout for the kitchen\n- Learn Dutch\n',
    { 'Projects/Kitchen.md': '- [ ] Tiles\n' },
  );
  await window.command('Freshlist: Add Task');
  await window.answer('Add Task', 'Call Sam tomorrow #home !high', 'high priority');
  await until(window.read).toContain(`- [ ] Call Sam #home ⏫ ⏳ ${dayAfter(1)}\n`);

  await window.command('Freshlist: Process Inbox');
  await window.answer('Grout for the kitchen (1 of 2)', '', 'Move to Kitchen');
  await window.answer('Learn Dutch (2 of 2)', 'some', 'Someday');
  await window.toast('The Inbox is empty').waitFor();
  expect(window.read('Projects/Kitchen.md')).toContain('- [ ] Grout for the kitchen');
  expect(window.read()).toContain('- [ ] Learn Dutch #someday');
});

test('a review is emptied from its page, keeps its focus, and comes back after a reload', async () => {
  const window = await openVault(
    '## Captures\n- Grout for [[Kitchen]]\n- Spam\n- Ring back\n## End-of-Day Check\n- [ ] Desk clear\n',
    {
      'Home.md': checklist(['Rent', 'Tax', 'Bins'].map((title) => `${title} 📅 ${dayAfter(-2)}`)),
      'Inbox/Quote.md': 'For the #kitchen.\n',
      'Inbox/Flyer.md': 'Old.\n',
      'Projects/Kitchen.md': project(
        'next-action: Order tiles',
        '- [x] Order tiles',
        '- [ ] Paint',
      ),
      'Projects/Boat.md': project('updated: 2020-01-01', '- [ ] Varnish'),
    },
  );
  const page = window.webview;
  const size = (title, amount) =>
    page.getByRole('heading', { name: `${title} ${amount}` }).waitFor();
  await window.command('Freshlist: Daily Review');
  await page.getByRole('checkbox', { name: 'Rent' }).press('Space');
  await size('Still open', 2);
  await page.getByRole('checkbox', { name: 'Tax' }).and(page.locator(':focus')).waitFor();
  await page.getByRole('button', { name: 'All to tomorrow' }).click();
  await size('Still open', 0);

  const filing = [
    'File in Kitchen: Quote',
    'Dismiss: Flyer',
    'File in Kitchen: Grout',
    'Dismiss: Spam',
    'Tomorrow: Ring back',
  ];
  for (const [index, name] of filing.entries()) {
    await page.getByRole('button', { name }).press('Enter');
    await size('Inbox', filing.length - 1 - index);
  }
  for (const name of ['Next: Paint', 'Up to date: Boat']) {
    await page.getByRole('button', { name }).press('Enter');
    await page.getByRole('button', { name }).waitFor({ state: 'hidden' });
  }
  await page.getByRole('checkbox', { name: 'Desk clear' }).press('Space');
  await until(window.finished).toEqual(['Desk clear']);
  await until(() => page.locator('.item + .item').count()).toBe(0);
  expect(window.read('Projects/Kitchen/Quote.md')).toBe('For the #kitchen.\n');

  await window.reload();
  await page.getByRole('link', { name: 'Desk clear' }).click({ timeout: 120_000 });
  await window.cursor('Ln 5,').waitFor();
});

test('a guessed vault says so, and is confirmed before the first write', async () => {
  const window = await openFolder({ [`changes/${DAY}.md`]: checklist(['Release']) });
  await window.row('This vault is a guess').waitFor();
  await window.finishReads();
  await window.tick('Release');
  await window.page.getByRole('dialog').getByRole('button', { name: 'Use This Folder' }).click();
  await until(() => window.read(`changes/${DAY}.md`)).toContain('[x] Release');
});
