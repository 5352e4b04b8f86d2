import { expect, test } from 'vitest';
import { DrawnRows } from '../../src/editor/sidebar/drawn-rows';
import { findSuccessor, notePlace } from '../../src/editor/sidebar/successor';
import { todayGroup } from '../../src/editor/sidebar/today';
import { draw, outline, rowsOfGroup } from '../support/rows';
import { DAY, TODAY, note } from '../support/vault';

const drawToday = async (files) => rowsOfGroup((await draw(files)).rows, 'today');
const letters = (length) =>
  Array.from({ length }, (_, index) => `- [ ] Letter ${index} 📅 2026-05-01`);

test('deadlines lead, the latest first, and one row stands for all that are overdue', async () => {
  const rows = await drawToday({
    [TODAY]: note('- [ ] Plan', `  - [ ] Book 📅 ${DAY}`, '- [ ] Taken up 📅 2026-01-05'),
    'Daily/2026-05-12.md': '- [ ] Brush 🔺',
    'Home.md': note(
      '- [ ] Fence 📅 2026-01-01',
      '- [ ] Books 📅 2026-05-06',
      '- [ ] Passport 📅 2026-05-12',
      '  - [ ] Photo',
      '- [ ] Mow ⏳ 2026-05-12',
    ),
  });
  expect(outline(rows)).toEqual([
    'Today (8)',
    '  Due today (1)',
    '    Book (due today)',
    '  Overdue (5)',
    '    Passport (due yesterday · Home)',
    '    Books (due 6 May · Home)',
    '    Taken up (due 5 Jan)',
    '    Mow (planned for yesterday · Home)',
    '    Long overdue (1)',
    '      Fence (due 1 Jan · Home)',
    '  Also today (2)',
    '    Plan',
    '    Brush (carried over)',
  ]);
  const find = (label) => rows.find((row) => row.label === label);
  expect(find('Overdue').tasks).toHaveLength(5);
  expect(['Book', 'Books', 'Mow', 'Plan'].map((label) => find(label).tone)).toEqual([
    'warning',
    'error',
    undefined,
    undefined,
  ]);
});

test.each([
  [5, [], ['Overdue', 'Own']],
  [6, [], ['Own', 'Overdue, folded']],
  [6, ['- [ ] Rent 📅 2026-05-06'], ['Overdue', 'Also overdue, folded', 'Own']],
])('%i older deadlines beside %j give %j', async (amount, recent, expected) => {
  const rows = await drawToday({
    [TODAY]: '- [ ] Own',
    'Home.md': note(...letters(amount), ...recent),
  });
  expect(
    rows
      .filter(({ tasks, label }) => tasks ?? label === 'Own')
      .map(({ label, tasks, isExpanded }) => (tasks && !isExpanded ? `${label}, folded` : label)),
  ).toEqual(expected);
});

const CLOCK = { day: DAY, now: 0, timekeeping: {} };
const task = (id, more) => ({ id, title: id, source: 'vault', status: 'open', tags: [], ...more });

/** Draws Today with every row open, as VS Code would ask for it. */
function redraw(drawn, tasks) {
  const today = tasks.length > 0 ? todayGroup(tasks, CLOCK) : [];
  const rows = [...today, { id: 'upcoming', label: 'Upcoming' }];
  drawn.update(rows, false);
  const walk = (parent) => drawn.listChildren(parent).flatMap((node) => [node, ...walk(node)]);
  return walk(undefined);
}

test('a ticked row keeps its place and its heading while rows are held', () => {
  const tasks = [task('Late', { due: '2026-01-01', status: 'in-progress' }), task('Own')];
  const ticked = tasks.map((each) => ({ ...each, status: 'done', statusBefore: each.status }));
  const ids = (some) => redraw(new DrawnRows(), some).map(({ id }) => id);
  expect(ids(ticked)).toEqual(ids(tasks));
});

test.each([
  ['B', 'Late A A1 C', 'C'],
  ['B', 'Late C', 'C'],
  ['B', 'Late A A1 Reworded C', 'Reworded'],
  ['C', 'Late A A1 B', 'B'],
  ['A1', 'Late A B C', 'B'],
  ['A', 'Late A1 B C', 'A1'],
  ['Late', 'A A1 B C', 'A'],
  ['Due', 'Late A A1 B C', 'Late'],
  ['B', '', 'Upcoming'],
])('when %s goes and "%s" is left, the next row is %s', (gone, left, next) => {
  const more = { Due: { due: DAY }, Late: { due: '2026-05-12' }, A1: { parentId: 'A' } };
  const tasks = (ids) => (ids.match(/\w+/g) ?? []).map((id) => task(id, more[id]));
  const drawn = new DrawnRows();
  const node = redraw(drawn, tasks('Due Late A A1 B C')).find(({ row }) => row.label === gone);
  const place = notePlace(drawn, node);
  redraw(drawn, tasks(left));
  expect([drawn.isDrawn(node), findSuccessor(drawn, place).row.label]).toEqual([false, next]);
});
