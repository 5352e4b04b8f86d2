import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { suggest } from '../../src/fleet/claiming';
import { find } from '../../src/day/find';
import { findComponents } from '../../src/vault/tasks/graph';
import { act } from '../support/actions';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

describe('a parent never blocks what it waits for', () => {
  test.each([
    ['directly', ['- [ ] P ⛔ a', '  - [ ] A 🆔 a', '    - [ ] A1', '  - [ ] B'], ['A', 'A1']],
    ['further down', ['- [ ] P ⛔ a', '  - [ ] M', '    - [ ] A 🆔 a', '    - [ ] B'], ['A']],
    ['through a chain', ['- [ ] P ⛔ t', '  - [ ] A 🆔 a', '- [ ] T 🆔 t ⛔ a'], ['A']],
    [
      "through another's sub-task",
      ['- [ ] P ⛔ b', '  - [ ] A 🆔 a', '- [ ] Q ⛔ a', '  - [ ] B 🆔 b'],
      ['A', 'B'],
    ],
    [
      'but one further up may',
      ['- [ ] Z 🆔 z', '- [ ] O ⛔ z', '  - [ ] P ⛔ a', '    - [ ] A 🆔 a'],
      ['Z'],
    ],
    [
      'and so may one between',
      ['- [ ] Z 🆔 z', '- [ ] P ⛔ a', '  - [ ] M ⛔ z', '    - [ ] A 🆔 a'],
      ['Z'],
    ],
    ['and it may shelve it', ['- [ ] P #someday ⛔ a', '  - [ ] A 🆔 a'], []],
  ])('%s', async (_, lines, expected) => {
    const vault = makeVault({ [TODAY]: note(...lines) });
    expect(titles((await vault.briefing()).today)).toEqual(expected);
    expect(await vault.problems()).toEqual([]);
  });

  test('so an agent can claim it', async () => {
    const { app } = makeVault({ [TODAY]: note('- [ ] Launch ⛔ a', '  - [ ] Build 🆔 a') });
    const { claim } = await suggest(app, { limit: 1, claim: 'agent', ttl: 60 });
    expect(claim.title).toBe('Build');
  });
});

describe('a circle is one problem', () => {
  test.each([
    [
      ['Text', '- [ ] A 🆔 a ⛔ a'],
      [{ line: 2, message: expect.stringMatching(/“A” waits for itself/) }],
    ],
    [
      ['- [ ] Outside 🆔 o ⛔ a', '- [ ] A 🆔 a ⛔ b', '- [ ] B 🆔 b ⛔ a'],
      [{ path: 'Plan.md', line: 2, message: expect.stringMatching(/^“A” and “B” wait/) }],
    ],
    [['- [ ] A 🆔 a ⛔ b', '- [x] B 🆔 b ⛔ a'], []],
  ])('%j', async (lines, expected) => {
    const vault = makeVault({ 'Plan.md': note(...lines), 'Archive/Old.md': '- [ ] O 🆔 x ⛔ x' });
    expect(await vault.problems()).toMatchObject(expected);
  });

  test('however long it is', async () => {
    const size = 15_000;
    const lines = Array.from(
      { length: size },
      (_, n) => `- [ ] T${n} 🆔 t${n} ⛔ t${(n + 1) % size}`,
    );
    expect(await makeVault({ 'Plan.md': lines.join('\n') }).problems()).toMatchObject([
      { line: 1, message: expect.stringContaining('14997 more') },
    ]);
  });
});

describe('Backlog.md', () => {
  const backlog = (...tasks) =>
    makeVault({
      'backlog/config.yml': 'project_name: Shed',
      ...Object.fromEntries(
        tasks.map(([id, ...fields]) => [
          `backlog/tasks/${id}.md`,
          note('---', `id: ${id}`, `title: ${id}`, 'status: To Do', ...fields, '---'),
        ]),
      ),
    });
  const blockedIn = async ({ app }) =>
    titles((await find(app, 'is:blocked', { limit: 9 })).tasks).sort();

  test('a sub-task is blocked with its parent, unless the parent waits for it', async () => {
    const vault = backlog(
      ['a'],
      ['b', 'dependencies: [a]'],
      ['b1', 'parent_task_id: B', `due_date: ${DAY}`],
      ['b11', 'parent_task_id: b1'],
      ['c', 'dependencies: [c1]'],
      ['c1', 'parent_task_id: c'],
    );
    expect(await blockedIn(vault)).toEqual(['b', 'b1', 'b11', 'c']);
    expect((await vault.briefing()).omitted).toMatchObject([{ because: 'under “b”' }]);
  });

  test('a sub-task that is in progress is blocked too', async () => {
    const vault = backlog(['a'], ['b', 'dependencies: [a]'], ['b1', 'parent_task_id: b']);
    await act(vault, 'start', 'b1');
    expect(await vault.briefing()).toMatchObject({
      today: [],
      omitted: [{ reason: 'blocked', because: 'under “b”' }],
    });
  });

  test('dependencies in a circle are a problem, and parents in a circle block nothing', async () => {
    const vault = backlog(
      ['a', 'dependencies: [b]'],
      ['b', 'dependencies: [a]'],
      ['c', 'parent_task_id: d'],
      ['d', 'parent_task_id: c'],
    );
    expect(await blockedIn(vault)).toEqual(['a', 'b']);
    expect(await vault.problems()).toMatchObject([{ path: 'backlog/tasks/a.md' }]);
  });
});

test('two nodes share a component exactly when each leads to the other', () => {
  const nodes = [0, 1, 2, 3, 4, 5];
  fc.assert(
    fc.property(fc.tuple(...nodes.map(() => fc.subarray(nodes, { maxLength: 2 }))), (edges) => {
      const reached = nodes.map((start) => {
        const seen = new Set([start]);
        for (const node of seen) for (const next of edges[node]) seen.add(next);
        return seen;
      });
      const components = findComponents(nodes, (node) => edges[node]);
      for (const a of nodes)
        expect(components.get(a).toSorted()).toEqual(
          nodes.filter((b) => reached[a].has(b) && reached[b].has(a)),
        );
    }),
  );
});
