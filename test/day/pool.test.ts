import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clockAt } from '../../src/core/clock';
import { DayView } from '../../src/day/day-view';

const candidate = (id, source = 'vault', facts = {}) => ({
  task: {
    id,
    source,
    path: source === 'vault' ? 'Note.md' : undefined,
    title: 'Same title',
    status: 'open',
    tags: [],
  },
  ...facts,
});
const toView = (lists) =>
  new DayView(clockAt(0), [{ status: { name: 'vault' }, lists: () => lists }]);
const buildPool = (lists) => toView(lists).pool();
const ids = (list) => list.map(({ task }) => task.id);

const anyLists = fc
  .uniqueArray(
    fc.record({
      id: fc.nat(30),
      source: fc.constantFrom('vault', 'things', 'github'),
      aliases: fc.subarray(['x', 'y', 'z', '1', '2'], { maxLength: 2 }),
      leftOut: fc.constantFrom(undefined, undefined, 'moved', 'blocked'),
      lists: fc.subarray(['today', 'inbox', 'logbook'], { minLength: 1 }),
    }),
    { selector: ({ id }) => id },
  )
  .map((specs) => {
    const lists = { today: [], inbox: [], logbook: [] };
    for (const { id, source, lists: names, ...facts } of specs) {
      for (const name of names) lists[name].push(candidate(String(id), source, facts));
    }
    return lists;
  });

test('every candidate appears exactly once, in a list or in Left out', () => {
  fc.assert(
    fc.property(anyLists, (lists) => {
      const { today, inbox, omitted } = buildPool(lists);
      expect(ids([...today, ...inbox, ...omitted]).sort()).toEqual(
        [...new Set(ids([...lists.today, ...lists.inbox]))].sort(),
      );
    }),
  );
});

test('nothing in the Logbook is suggested, under any of its names, and nothing is suggested twice', () => {
  const namesOf = ({ task, aliases }) => [...new Set([task.id, ...aliases])];
  fc.assert(
    fc.property(anyLists, (lists) => {
      const finished = new Set(lists.logbook.flatMap(namesOf));
      const suggested = toView(lists)
        .shortlist()
        .flatMap(({ candidate }) => namesOf(candidate));
      expect(suggested.filter((name) => finished.has(name))).toEqual([]);
      expect(new Set(suggested).size).toBe(suggested.length);
    }),
  );
});

test('a title is not an identity', () => {
  const pool = buildPool({ today: [candidate('a')], inbox: [], logbook: [candidate('b')] });
  expect(ids(pool.today)).toEqual(['a']);
});

test("an issue that today's note links to is listed once, in Today, as planned", () => {
  const line = candidate('line', 'vault', { aliases: ['link'], planned: true });
  const pool = buildPool({
    today: [line],
    inbox: [candidate('issue', 'github', { aliases: ['link'] })],
    logbook: [],
  });
  expect(pool).toMatchObject({
    today: [{ task: { id: 'issue' }, planned: true }],
    inbox: [],
    omitted: [{ task: { id: 'line' }, reason: 'superseded' }],
  });
});
