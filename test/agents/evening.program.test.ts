import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { connect } from '../support/mcp';
import { note, titles, TODAY } from '../support/vault';

const PROJECT = 'Projects/Move.md';

test('an evening review needs no file tool, and keeps what the user writes meanwhile', async () => {
  const { vault, raw } = await connect({
    '.obsidian/daily-notes.json': { folder: 'Daily', template: 'Templates/Day' },
    'Templates/Day.md': note('## Tasks', '', '## End-of-Day Check', '- [ ] Inbox seen'),
    [TODAY]: note(
      ...['## Tasks', '- [x] Measure', '- [ ] Move the racks', '- [ ] Order labels', ''],
      ...['## End-of-Day Check', '- [ ] Inbox seen', '- [ ] Plan made'],
    ),
    [PROJECT]: note(
      ...['---', 'status: active', 'next-action: Book the van', '---'],
      ...['We cut over on the 15th.', '', '## Log', '- Started', '', '## Risks', '- Rain'],
    ),
    'Old.md': 'Untouched',
  });
  utimesSync(vault.file('Old.md'), 0, 0);
  const outdated = [];
  const call = async (name, args?) => {
    const { isError, content } = await raw(name, args);
    expect(isError, content[0].text).toBeUndefined();
    const answer = JSON.parse(content[0].text);
    outdated.push(...(answer.outdated ?? []));
    return answer;
  };

  const review = await call('daily_review');
  expect(review.changedNotes.toSorted()).toEqual([TODAY, PROJECT]);
  const [racks, labels] = review.open;
  expect((await call('read_note', { path: 'Move' })).content).toContain('the 15th');
  await call('edit_note', { path: 'Move', old_text: 'the 15th', new_text: 'the 22nd' });
  const meeting = await call('edit_note', {
    path: '[[Move]]',
    heading: 'Log',
    append: '### Meeting\nThe date slips a week.\n\n- [ ] Tell finance',
  });
  await call('update_project', { project: 'Move', next_action: 'Tell finance' });
  await call('edit_note', { path: 'today', old_text: 'the racks', new_text: 'both racks' });
  const { task: unplug } = await call('add_task', { text: 'Unplug', parent: racks.id });
  await call('add_task', { text: 'Carry', parent: racks.id, after: unplug.id });
  await call('get_today');
  expect(outdated).toEqual([]);

  vault.write({ [PROJECT]: `${vault.read(PROJECT)}- Stairs\n` });
  await call('complete_task', { id: review.endOfDayChecks.map(({ id }) => id).join() });
  await call('postpone_task', { id: `${labels.id},${meeting.task.id}`, when: 'tomorrow' });
  await call('add_task', { text: 'Book the lift', to: 'tomorrow' });
  await call('edit_note', { path: 'tomorrow', heading: 'Plan', append: 'Finance first.' });

  const after = await call('daily_review');
  expect(outdated).toMatchObject([{ path: PROJECT, now: 'changed' }]);
  expect(after.endOfDayChecks.map(({ checked }) => checked)).toEqual([true, true]);
  expect(after.tomorrowTotal).toBeGreaterThanOrEqual(4);
  expect(titles(after.tomorrow)).toEqual(
    expect.arrayContaining(['Tell finance', 'Order labels', 'Book the lift']),
  );
  expect(vault.read(PROJECT)).toMatch(
    /the 22nd\.\n\n## Log\n- Started\n\n### Meeting\nThe date slips a week\.\n\n- \[ \] Tell finance .*\n\n## Risks\n- Rain\n- Stairs\n$/,
  );
  expect(vault.read()).toMatch(/- \[ \] Move both racks\n\s+- \[ \] Unplug .*\n\s+- \[ \] Carry /);
  expect(vault.read('Daily/2026-05-14.md')).toMatch(
    /^## Tasks\n+- \[ \] Book the lift\n[^]*## Plan\nFinance first\.\n$/,
  );
  const { changes } = await call('get_activity');
  expect(JSON.stringify(changes)).toContain(`Appended to ${PROJECT}`);
});
