import { beforeEach, expect, test } from 'vitest';
import { pickUp, planDrop } from '../../src/editor/sidebar/drops';
import { draw } from '../support/rows';
import { TODAY, note } from '../support/vault';

let rows;
beforeEach(async () => {
  ({ rows } = await draw({
    [TODAY]: note('- [ ] Own', '- [ ] Other', '- [x] Fed'),
    'Inbox/Flyer.md': 'Old.',
    'Home.md': note(
      '- [ ] Late 📅 2026-05-12',
      '- [ ] Ancient 📅 2026-01-01',
      '- [ ] Jabs ⏳ 2026-05-15',
      '- [ ] Gate',
    ),
    'Projects/Shed.md': '- [ ] Saw',
  }));
});

const node = (label) => rows.findLast((row) => row.label === label)?.node;
const drop = (from, to) => planDrop(from.map(node).map(pickUp), node(to));

test('every drop of a row on a row, or on nothing, either acts or says why not', () => {
  for (const from of rows)
    for (const to of [...rows, {}]) {
      const { action, refusals } = planDrop([pickUp(from.node)], to.node);
      expect(Boolean(action), `${from.id} on ${to.id}`).toBe(refusals.length === 0);
    }
});

test.each([
  [['Own'], 'Tomorrow', 'postpone 2026-05-14: Own'],
  [['Own'], 'Jabs', 'postpone 2026-05-15: Own'],
  [['Jabs'], 'Wednesday', 'postpone 2026-05-20: Jabs'],
  [['Jabs'], 'Upcoming', 'postpone: Jabs'],
  [['Own'], 'Waiting', 'wait: Own'],
  [['Late'], 'Today', 'doToday: Late'],
  [['Gate'], 'Late', 'doToday: Gate'],
  [['Flyer'], 'Saw', 'moveTo Shed: Flyer'],
  [['Overdue'], 'Tomorrow', 'postpone 2026-05-14: Late, Ancient'],
])('%j on %s runs %s', (from, to, expected) => {
  const { command, values = {}, tasks } = drop(from, to).action;
  const titles = tasks.map(({ title }) => title).join(', ');
  expect(`${[command, ...Object.values(values)].join(' ')}: ${titles}`).toBe(expected);
});

test.each([
  ['Own', 'Other', 'Already there'],
  ['Own', 'Late', 'Already there'],
  ['Own', 'Next up', 'follows the ranking'],
  ['Own', 'Gate', 'Anytime holds only'],
  ['Own', 'Daily note', '“Daily note” takes no tasks'],
  ['Fed', 'Today', 'Only open tasks'],
  ['Shed', 'Today', 'Only tasks can be dragged: “Shed”'],
])('%s on %s says "%s"', (from, to, words) => {
  expect(drop([from], to).refusals.join(' ')).toContain(words);
});

test('of a mixed selection, what can go does, and the rest is named', () => {
  expect(drop(['Own', 'Flyer', 'Fed', 'Jabs', 'Overdue'], 'Friday')).toMatchObject({
    action: { tasks: [{ title: 'Own' }] },
    refusals: [
      'A whole note can only be filed in a project: “Flyer”.',
      'Only open tasks can be planned: “Fed”.',
      'Already there, and rows cannot be reordered: “Jabs”.',
      'Only tasks can be dragged: “Overdue”.',
    ],
  });
});

test('an issue can be dropped on a day, and nowhere else', () => {
  const task = {
    id: 'team/tool#1',
    source: 'github',
    kind: 'issue',
    title: 'Bug',
    status: 'open',
    tags: [],
  };
  const dropOn = (to) =>
    planDrop([{ label: 'Bug', task, placeId: undefined }], node(to)).action?.command;
  expect(['Today', 'Tomorrow', 'Waiting', 'Saw'].map(dropOn)).toEqual([
    'doToday',
    'postpone',
    undefined,
    undefined,
  ]);
});
