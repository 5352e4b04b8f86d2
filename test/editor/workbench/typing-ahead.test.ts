import { expect, test } from 'vitest';
import { checklist, DAY, dayAfter, until, useWorkbench } from '../../support/workbench-suite';

const { openVault } = useWorkbench();
const PROSE = 'Only prose.\n';

/** A vault with these captures, and the keyboard in a note that no command has reason to change. */
async function openInbox(captures, files = {}) {
  const window = await openVault(
    `## Tasks\n## Captures\n${captures.map((each) => `- ${each}\n`).join('')}`,
    { 'Notes.md': PROSE, ...files },
  );
  await window.openNote('Notes.md');
  return window;
}

/** Counts, from this moment, the keys that go anywhere but to a picker. */
async function watchStrayKeys({ page }) {
  const stray = await page.evaluateHandle(() => {
    const keys = [];
    const note = ({ key, target }) => target.closest('.quick-input-widget') ?? keys.push(key);
    window.addEventListener('keydown', note, true);
    return keys;
  });
  return () => stray.jsonValue();
}

test.each([0, 40])('Process Inbox is typed straight through, %i ms a key', async (delay) => {
  const window = await openInbox(['Ring back', 'Learn Dutch', 'Grout', 'Spam', 'Renew', 'Muse'], {
    'Projects/Boat.md': checklist(['Varnish']),
  });
  await window.command('Freshlist: Process Inbox');
  await window.offer('Someday').waitFor();
  const strayKeys = await watchStrayKeys(window);
  await window.page.keyboard.type('done\nsome\nmove\nboat\ndismiss\nlater\nin 3 days\nskip\n', {
    delay,
  });
  await window.toast('The Inbox keeps 1 item').waitFor();

  expect(await strayKeys()).toEqual([]);
  expect(window.read()).toContain(`- [x] Ring back ✅ ${DAY}\n`);
  expect(window.read()).toContain('- [ ] Learn Dutch #someday\n');
  expect(window.read()).toContain('- [-] Spam');
  expect(window.read()).toContain(`- [ ] Renew ⏳ ${dayAfter(3)}\n`);
  expect(window.read()).toContain('- Muse\n');
  expect(window.read('Projects/Boat.md')).toContain('- [ ] Grout\n');
  await window.quickInput.waitFor({ state: 'hidden' });
  await until(() => window.editor.textContent()).toMatch(/^Only.prose\.$/);
});

test('words typed between two items wait in the next box, and Escape steps back', async () => {
  const window = await openInbox(['First', 'Second']);
  const { keyboard } = window.page;
  await window.command('Freshlist: Process Inbox');
  await window.offer('Someday').waitFor();
  await keyboard.type('done\nlat');
  await window.question('Second (2 of 2)').waitFor();
  await until(window.typed).toBe('lat');
  await keyboard.type('er\n');
  await window.question('Postpone: Second').waitFor();
  await keyboard.press('Escape');
  await window.question('Second (2 of 2)').waitFor();
  await keyboard.press('Escape');
  await window.quickInput.waitFor({ state: 'hidden' });
  expect(window.read()).toBe(`## Tasks\n## Captures\n- [x] First ✅ ${DAY}\n- Second\n`);
});

test('a word in one box and its Enter in the next are one answer', async () => {
  const window = await openInbox(['First', 'Second']);
  await window.command('Freshlist: Process Inbox');
  await window.offer('Someday').waitFor();
  await window.enterAtOnce('done');
  await window.quickInput.evaluate((widget) => {
    const title = widget.querySelector('.quick-input-title');
    // While the window is busy, the next question is on its way, and cannot yet have the word.
    for (const end = performance.now() + 2000; performance.now() < end;);
    widget.ownerDocument.execCommand('insertText', false, 'some');
    const press = () => {
      observer.disconnect();
      const key = { key: 'Enter', code: 'Enter', keyCode: 13, bubbles: true };
      widget.querySelector('input[type=text]').dispatchEvent(new KeyboardEvent('keydown', key));
    };
    const pressOnceAsked = () => title.textContent.includes('Second') && press();
    const observer = new MutationObserver(pressOnceAsked);
    observer.observe(title, { childList: true, characterData: true, subtree: true });
    pressOnceAsked();
  });
  await window.toast('The Inbox is empty').waitFor();
  expect(window.read()).toContain('- [ ] Second #someday\n');
});

test('what was typed ahead of a refusal lands on no item', async () => {
  const window = await openInbox(['First', 'Second']);
  await window.command('Freshlist: Process Inbox');
  await window.offer('Someday').waitFor();
  const reworded = '## Tasks\n## Captures\n- Reworded\n- Second\n';
  window.write(reworded);
  await window.enterAtOnce('some', 'done');
  await window.toast('reworded').waitFor();
  await window.question('Reworded (1 of 2)').waitFor();
  await until(window.typed).toBe('done ');
  expect(window.read()).toBe(reworded);
});

test('a task and its place are typed in one go', async () => {
  const window = await openInbox(['Grout', 'Spam'], {
    'Projects/Boat.md': checklist(['Varnish']),
  });
  await window.command('Freshlist: Move to');
  await window.offer('Spam').waitFor();
  const strayKeys = await watchStrayKeys(window);
  await window.page.keyboard.type('grout\nboat\n');
  await until(() => window.read('Projects/Boat.md')).toBe(checklist(['Varnish', 'Grout']));
  expect(await strayKeys()).toEqual([]);
});

test('a title is offered for editing, and comes back with the cause of a refusal', async () => {
  const window = await openVault(checklist(['Old words']));
  await window.command('Freshlist: Edit Title');
  await window.answer('Edit Title', 'old', 'Old words');
  await until(window.typed).toBe('Old words');
  window.write(checklist(['Other words']));
  await window.page.keyboard.type('New words\n');
  await window.quickInput.getByText('reworded').waitFor();
  await until(window.typed).toBe('New words');
});
