import { expect, test } from 'vitest';
import { DAY, TODAY, makeVault, note } from '../support/vault';

const FILES = {
  [TODAY]: note(
    '## Tasks',
    `- [ ] Parent 🆔 p 📅 ${DAY}`,
    '  - [x] Child ⛔ p',
    '  - [ ] Child 📅 2026-02-30',
    '### Garden',
    '## Captures',
    '- Idea',
    '## End-of-Day Check',
    '- [ ] Desk',
  ),
  'Inbox/Clipping.md': 'Text',
  'logseq/config.edn': '{:journals-directory "Daily" :journal/file-name-format "yyyy-MM-dd"}',
  'pages/A.md': note('- TODO Block', `  DEADLINE: <${DAY} Wed>`),
};

const read = ({ app }) => app.vaults[0].read({ clock: app.clock() });
const throughJson = (value) => JSON.parse(JSON.stringify(value));

test('parsed notes and their tasks come back from JSON as they were', async () => {
  const reading = await read(makeVault(FILES));
  const data = [reading.contents.notes, reading.contents.inboxNotes, reading.tasks()];
  expect(throughJson(data)).toEqual(data);
  expect(reading.tasks().map(({ kind, title }) => `${kind} ${title}`)).toEqual([
    'task Parent',
    'task Child',
    'task Child',
    'capture Idea',
    'check Desk',
    'task Block',
    'note Clipping',
  ]);
});

test("an unchanged note's tasks are reused when another note changes", async () => {
  const vault = makeVault(FILES);
  const [before] = (await read(vault)).tasks();
  vault.write({ 'pages/A.md': '- TODO Other\n' });
  const after = (await read(vault)).tasks();
  expect(after[0]).toBe(before);
  expect(after.at(-2).title).toBe('Other');
});
