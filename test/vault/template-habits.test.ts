import { expect, test } from 'vitest';
import { createTodaysNote } from '../support/actions';
import { makeVault, note, titles } from '../support/vault';

test.each([
  ['# martes, 12 mayo\n', '# miércoles, 13 mayo\n'],
  ['# Dienstag, 12 Mai\r\nText\r\n', '# Mittwoch, 13 Mai\n'],
  ['# Tuesday, 12 May\n', '# Wednesday, 13 May\n'],
  ['Llamar el martes\n', '# Wednesday, 13 May\n'],
])("after a note with %j, the template's date is %j", async (yesterday, expected) => {
  const vault = makeVault({
    'Templates/Daily.md': '# <% tp.date.now("dddd, D MMMM") %>\n',
    'Daily/2026-05-12.md': yesterday,
  });
  await createTodaysNote(vault.app);
  expect(vault.read()).toBe(expected);
});

const FOAM = {
  '.vscode/settings.json': { 'foam.openDailyNote.directory': 'journal' },
  '.foam/templates/daily.md': note('# $FOAM_TITLE', '- [ ] Stretch'),
  'journal/2026-05-12.md': note('- [ ] Stretch', '- [ ] Rake'),
};

test("a Foam template that is named like a daily one holds the day's habits", async () => {
  const vault = makeVault(FOAM);
  expect(titles((await vault.briefing()).today)).toEqual(['Rake']);
  await createTodaysNote(vault.app);
  expect(vault.read('journal/2026-05-13.md')).toBe(note('# 2026-05-13', '- [ ] Stretch'));
});

test("Foam's own daily template comes first", async () => {
  const vault = makeVault({ ...FOAM, '.foam/templates/daily-note.md': 'Own\n' });
  await createTodaysNote(vault.app);
  expect(vault.read('journal/2026-05-13.md')).toBe('Own\n');
});
