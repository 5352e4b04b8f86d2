import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findTask } from '../../src/editor/engine/search';
import { pickUp, planDrop } from '../../src/editor/sidebar/drops';
import { describeRow } from '../../src/editor/sidebar/row';
import { writeFiles } from '../support/files';
import { draw } from '../support/rows';
import { TODAY, note, tempFolder } from '../support/vault';

const FILES = {
  [TODAY]: note('## Tasks', '- [ ] Call Sam', '```tasks', 'not done', '```'),
  'Projects/Shed.md': note('---', 'status: active', '---', '- [ ] Saw'),
  'Home.md': note('- [ ] Gate 📅 2026-99-01'),
};

/** Draws two vaults with the same notes, and any more folders that are named. */
function drawTwins(...others) {
  const home = tempFolder();
  const vaults = ['work', 'home'].map((name) => join(home, name));
  for (const root of vaults) writeFiles(root, FILES);
  return draw({}, { vaults: [...vaults, ...others.map((name) => join(home, name))] });
}

test('equal notes in two vaults have rows of their own, which name and open their vault', async () => {
  const { app, rows } = await drawTwins();
  expect(new Set(rows.map(({ id }) => id)).size).toBe(rows.length);
  const named = (label) => rows.filter((row) => row.label === label);
  for (const label of ['Call Sam', 'Saw', 'Gate', 'Shed', 'Home', 'Daily note'])
    expect(new Set(named(label).map((row) => describeRow(row).slice(0, 4))), label).toEqual(
      new Set(['work', 'home']),
    );
  for (const { id, opens, node } of rows.filter((row) => row.opens?.path))
    expect(opens.vault, id).toBe(node.row.vault ?? node.parent.row.vault);

  const { task } = named('Saw').findLast(({ vault }) => vault === 'home');
  expect(await findTask(app, task)).toMatchObject({ id: task.id, vault: 'home' });
});

test('a project takes only the tasks of its own vault', async () => {
  const { rows } = await drawTwins();
  const node = (label, vault) =>
    rows.find((row) => row.label === label && row.vault === vault && (row.task ?? row.drop)).node;
  const dragged = [node('Call Sam', 'work'), node('Call Sam', 'home')].map(pickUp);
  const { action, refusals } = planDrop(dragged, node('Shed', 'home'));
  expect(action.tasks.map(({ vault }) => vault)).toEqual(['home']);
  expect(refusals).toEqual(['A task cannot be moved to another vault: “Call Sam”.']);
});

test('a missing vault is named, with a way out, and hides no other', async () => {
  const { rows } = await drawTwins('gone');
  expect(rows[0].command).toBe('chooseVault');
  expect(rows.map(describeRow)).toContainEqual(expect.stringMatching(/^gone · .*does not exist/));
  expect(rows.some(({ label }) => label === 'Call Sam')).toBe(true);
});
