import { describe, expect, test } from 'vitest';
import { listDeferred } from '../../src/day/anytime';
import { selectBriefing } from '../../src/day/briefing';
import { releaseClaim } from '../../src/fleet/releasing';
import { perform } from '../../src/changes/perform';
import { readAll } from '../../src/day/read';
import { releaseClaims, retryTasks } from '../../src/fleet/steering';
import { undo } from '../../src/changes/undo';
import { addDays } from '../../src/core/day';
import { explainByTitle } from '../../src/core/refusal';
import { claimNext } from '../support/claims';
import { act } from '../support/actions';
import { DAY, TODAY, dueToday, makeVault, note, titles } from '../support/vault';

describe('a refusal gives a program its id, and a person the title', () => {
  const PAY = '- [ ] Pay **rent**';
  test.each([
    ['deleted', note('- [ ] Other'), /^“Pay rent” was reworded, moved or deleted/],
    ['edited', note(`${PAY} ⏫`), /^“Pay rent” has changed since it was seen/],
    [
      'doubled',
      note(PAY, PAY),
      /^“Pay rent” cannot be told from its namesakes, at .*:1 and .*:2\./,
    ],
  ])('for a task that was %s', async (_, text, forPerson) => {
    const vault = makeVault({ [TODAY]: note(PAY) });
    const [task] = (await vault.briefing()).today;
    vault.write({ [TODAY]: text });
    const request = { action: 'start', ids: task.id, revisions: task.revision };
    const error = await perform(vault.app, request).catch((refusal) => refusal);
    expect(error.message).toContain(task.id);
    expect(explainByTitle(error, [task])).toMatch(forPerson);
    expect(explainByTitle(error, [task])).not.toContain(task.id);
  });

  test('for the one task of a batch that stops it', async () => {
    const vault = makeVault({ [TODAY]: note('- [ ] Open', '- [x] Closed') });
    const error = await act(vault, 'start', ['Open', 'Closed']).catch((refusal) => refusal);
    expect(error.message).toContain(await vault.idOf('Closed'));
    expect(explainByTitle(error, [])).toBe('“Closed” is done. Reopen it first.');
  });
});

describe('a batch gets one sentence for each kind of side effect', () => {
  const names = Array.from({ length: 19 }, (_, index) => `T${index}`);
  test.each([
    [
      'postpone',
      { when: 'friday' },
      (index) => `📅 ${addDays(DAY, -index)}`,
      'are scheduled for after their deadlines.',
    ],
    ['start', {}, (index) => `🛫 ${addDays(DAY, index + 1)}`, 'had their start dates cleared.'],
    ['done', {}, () => `🔁 every day 📅 ${DAY}`, 'had their next instances added.'],
  ])('%s, in 19 notes', async (action, values, fields, predicate) => {
    const vault = makeVault(
      Object.fromEntries(
        names.map((name, index) => [`${name}.md`, note(`- [ ] ${name} ${fields(index)}`)]),
      ),
    );
    expect((await act(vault, action, names, values)).notices).toEqual([
      `“T0”, “T1”, “T2” and 16 more ${predicate}`,
    ]);
  });
});

test.each([
  ['postpone', { when: 'friday' }, 'Upcoming', ''],
  ['wait', {}, 'Waiting', ' #waiting'],
])('%s says so if a task will not show where it was sent', async (action, values, list, tag) => {
  const vault = makeVault({
    'Projects/Shed.md': note('---', 'status: paused', '---', '- [ ] Paint'),
    'Archive/Old.md': note('- [ ] Sand'),
    'A.md': note('- [ ] Sweep'),
  });
  expect((await act(vault, action, ['Paint', 'Sand', 'Sweep'], values)).notices).toEqual([
    `“Paint${tag}”: It is in an inactive project, so it stays out of ${list}.`,
    `“Sand${tag}”: It is in an archive, so it stays out of ${list}.`,
  ]);
  const read = await readAll(vault.app);
  const listed = list === 'Waiting' ? listDeferred(read, 'waiting') : selectBriefing(read).upcoming;
  expect(titles(listed)).toEqual([`Sweep${tag}`]);
});

describe('selected rows', () => {
  async function claimed(...names) {
    const vault = makeVault({ 'A.md': names.map(dueToday).join('') });
    const claim = async (owner) => (await claimNext(vault.app, owner, 600, 1)).claim;
    for (const name of names) await claim(`agent ${name}`);
    return { vault, claim, rows: (await vault.briefing()).today };
  }

  test('are all released, except a claim that has passed to another agent', async () => {
    const { vault, claim, rows } = await claimed('A', 'B', 'C');
    await releaseClaim(vault.app, rows[1].id, 'agent B');
    await claim('successor');
    const change = await releaseClaims(vault.app, rows);
    expect([titles(change.tasks), change.notices]).toEqual([
      ['A', 'C'],
      ['“B”: Another agent has claimed it since, so it was not released.'],
    ]);
    expect((await vault.app.claims.list()).map(({ owner }) => owner)).toEqual(['successor']);
    await expect(releaseClaims(vault.app, [rows[1]])).rejects.toThrow('“B”: Another agent');
    expect(await releaseClaims(vault.app, [rows[0]])).toMatchObject({ changed: false });
  });

  test('are all retried, and one that has gone is named', async () => {
    const { vault, rows } = await claimed('A', 'B', 'C');
    for (const { id, claimedBy } of rows.slice(0, 2))
      await releaseClaim(vault.app, id, claimedBy, { failed: 'No network' });
    vault.write({ 'A.md': ['A', 'B'].map(dueToday).join('') });
    const change = await retryTasks(vault.app, rows);
    expect([titles(change.tasks), change.notices]).toEqual([
      ['A', 'B'],
      ['“C”: It was reworded, moved or deleted since it was listed.'],
    ]);
    expect((await vault.app.claims.owners()).failed.size).toBe(0);
  });

  test('of projects are one change, which one undo takes back', async () => {
    const active = note('---', 'status: active', '---');
    const vault = makeVault({ 'Projects/Shed.md': active, 'Projects/Pond.md': active });
    const texts = () => ['Shed', 'Pond'].map((name) => vault.read(`Projects/${name}.md`));
    const request = {
      action: 'project',
      values: { status: 'paused' },
      projects: [{ name: 'Shed' }, { name: 'Pond' }],
    };
    expect((await perform(vault.app, request)).message).toBe('Updated 2 projects');
    expect(texts()).toEqual(Array(2).fill(expect.stringContaining('status: paused')));
    await undo(vault.app);
    expect(texts()).toEqual([active, active]);
  });
});
