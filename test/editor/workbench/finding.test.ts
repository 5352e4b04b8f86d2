import { expect, test } from 'vitest';
import { checklist, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();
const block = (language, text) => `\`\`\`${language}\n${text}\n\`\`\`\n`;

test('Anytime opens by note, and a long list grows in place', async () => {
  const window = await openVault(checklist(['One', 'Two', 'Three']), {
    'Garden.md': checklist(Array.from({ length: 52 }, (_, index) => `Weed bed ${index}`)),
  });
  await window.row('Next up').click();
  await window.row('Anytime, 52').click();
  await window.row('Garden, 52').click();
  await window.tick('Weed bed 1');
  await until(() => window.read('Garden.md')).toContain('[x] Weed bed 1 ');
  await window.command('Freshlist: Refresh');
  await window.row('Anytime, 51').waitFor();
  await window.sidebar.locator('.monaco-list').hover();
  const lastLabels = async () => {
    await window.page.mouse.wheel(0, 2000);
    return window.labels();
  };
  await until(lastLabels).toContain('Show 1 more');
  await window.row('Show 1 more').click();
  await until(lastLabels).toContain('Weed bed 51');
});

test('Go to Task completes a filter, refuses a wrong one, and saves it as a view', async () => {
  const window = await openVault(checklist(['Pay rent']), {
    'Trip.md': checklist(['Visa for Zoe\u0308 #waiting', 'Pack']),
  });
  const { keyboard } = window.page;
  const input = window.quickInput.locator('input[type=text]');
  await window.command('Freshlist: Go to Task');
  await window.offer('Pack').waitFor();
  await input.fill('colour:red');
  await window.offer('"colour" is not a key').waitFor();
  await input.fill('is:any');
  await window.offer('anytime').waitFor();
  await keyboard.press('Enter');
  await until(() => input.inputValue()).toBe('is:anytime ');
  await input.fill('zoe #waiting');
  await window.offer('Pack').waitFor({ state: 'hidden' });
  await window.offer('Visa for').waitFor();
  await window.quickInput.getByLabel('Save as View').click();
  await window.answer('Save as View', 'Chase');
  await window.row('Chase, 1').click();
  await window.row(/^Edit query, read \d/).waitFor();
  expect(window.read('.freshlist/views.md')).toContain(block('freshlist', 'zoe #waiting'));
});

test('a block has a count and a diagnostic, and in the preview follows a tick', async () => {
  const dashboard = [
    block('tasks', 'not done\ngroup by filename'),
    block('tasks', 'not done\nsort by colour'),
  ];
  const window = await openVault(
    `${checklist(['Call <img src=x> **now**', 'Post letter'])}\n${dashboard.join('\n')}`,
  );
  await window.openTask('Post letter', 2);
  await window.page.locator('.codelens-decoration', { hasText: /2\stasks\s·\sread/ }).waitFor();
  await window.page.locator('.squiggly-error').waitFor();

  await window.command('Markdown: Open Locked Preview to the Side');
  const listed = () => window.webview.locator('.freshlist li a').allTextContents();
  await until(listed).toEqual(['Call <img src=x> now', 'Post letter']);
  await window.webview.locator('.freshlist-error', { hasText: 'sort by colour' }).waitFor();
  await window.tick('Post letter');
  await until(listed).toEqual(['Call <img src=x> now']);
  await window.page.locator('.codelens-decoration a', { hasText: /1\stask\s·/ }).click();
  await window.offer('Call <img').waitFor();
});

test('a right-to-left title moves nothing beside it, in the tree or in the preview', async () => {
  const isInOrder = async (first, second) => {
    const [left, right] = [await first.boundingBox(), await second.boundingBox()];
    return left.x + left.width <= right.x + 1;
  };
  const window = await openVault(
    `${block('tasks', 'path includes מטבח')}\n- [ ] Oil \u202egate\n`,
    {
      'מטבח.md': checklist(['دفع الإيجار']),
    },
  );
  await window.row('Anytime, 1').click();
  const group = window.row(/^מטבח, 1/);
  await until(() =>
    isInOrder(group.locator('.label-name'), group.locator('.label-description')),
  ).toBe(true);

  await window.openTask('Oil gate', 5);
  await window.command('Markdown: Open Locked Preview to the Side');
  const [box, title, notes] = ['[role=img]', 'a', '.freshlist-quiet'].map((part) =>
    window.webview.locator(`.freshlist li ${part}`),
  );
  await until(() => isInOrder(box, title)).toBe(true);
  await until(() => isInOrder(title, notes)).toBe(true);
});
