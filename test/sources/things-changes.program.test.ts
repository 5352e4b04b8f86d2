import { execFileSync, spawn } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import { perform } from '../../src/changes/perform';
import { review } from '../../src/day/review';
import { setStatus } from '../support/actions';
import { outcomeOf } from '../support/outcome';
import { packed, startThings, uuidOf } from '../support/things';
import { addProgram, DAY, makeVault, NOW, tempFolder, titles } from '../support/vault';

async function withApp(files = {}) {
  const database = join(tempFolder(), 'main.sqlite');
  const things = await startThings(database);
  onTestFinished(things.stop);
  const vault = makeVault(files, {
    things: { database },
    env: { FRESHLIST_THINGS: '1', THINGSDB: database },
  });
  addProgram(
    vault,
    'osascript',
    `exec "${process.execPath}" "${join(import.meta.dirname, '../support/osascript.mjs')}" "$@"`,
  );
  return { things, vault };
}

test('a to-do is reworded, given a deadline and planned, and each is undone', async () => {
  const { things, vault } = await withApp();
  await things.add('Call', { start: 0 });
  const title = `-e "quit" & 'é' \\ end tell`;
  const id = uuidOf('Call');
  expect(
    (await vault.json('edit', id, `--title=${title}`, '--due', '31 dec', '--scheduled', 'friday'))
      .task,
  ).toMatchObject({ title, due: '2026-12-31' });
  expect((await vault.briefing()).upcoming).toMatchObject([{ title, scheduled: '2026-05-15' }]);
  await vault.json('postpone', id, 'someday');
  expect(titles((await review(vault.app, { week: true })).week.someday)).toEqual([title]);

  await vault.json('undo');
  await vault.json('undo');
  expect((await vault.briefing()).inbox).toMatchObject([{ title: 'Call', due: undefined }]);
  await expect(perform(vault.app, { action: 'wait', ids: id })).rejects.toThrow(/done in Things/);
  const values = { scheduled: 'friday', at: '14:00', text: 'Ring', to: 'things' };
  await expect(perform(vault.app, { action: 'edit', ids: id, values })).rejects.toThrow(/no time/);
  await expect(perform(vault.app, { action: 'add', values })).rejects.toThrow(/can have a time/);
  expect(titles((await vault.briefing()).inbox)).toEqual(['Call']);
});

test('with no vault to speak of, Add goes to Today and Capture to the Inbox', async () => {
  const { things, vault } = await withApp({ 'README.md': 'Code.\n' });
  await things.add('Milk', { start: 0 });
  const run = (...args) =>
    outcomeOf(
      spawn(process.execPath, [cli, '--now', NOW, ...args], { env: vault.env, cwd: vault.root }),
    );
  expect((await run('add', 'Milk')).stdout).toContain('Added to Things');
  await run('capture', 'Idea');
  const lists = async () => {
    const { today, inbox } = await vault.briefing();
    return [titles(today), titles(inbox).sort()];
  };
  expect([await lists(), readdirSync(vault.root)]).toEqual([
    [['Milk'], ['Idea', 'Milk']],
    ['README.md'],
  ]);
  await run('undo');
  expect(await lists()).toEqual([['Milk'], ['Milk']]);

  expect((await vault.json('add', 'Named')).task.source).toBe('vault');
  expect((await vault.json('add', 'Eggs', '--to', 'things', '--due', 'friday')).task).toMatchObject(
    { source: 'things', due: '2026-05-15' },
  );
});

test('the further lines of a capture become the notes of its to-do', async () => {
  const { things, vault } = await withApp({ 'README.md': 'Code.\n' });
  const text = '\nCall Sam\r\n\r\n- about "the" roof\n  - it\'s leaking\n';
  await outcomeOf(
    spawn(process.execPath, [cli, 'capture', text], { env: vault.env, cwd: vault.root }),
  );
  const rows = execFileSync('sqlite3', [
    '-json',
    things.database,
    'SELECT title, notes FROM TMTask',
  ]);
  expect(JSON.parse(String(rows))).toEqual([
    { title: 'Call Sam', notes: '- about "the" roof\n  - it\'s leaking' },
  ]);
});

test('a project with open to-dos is not ticked', async () => {
  const { things, vault } = await withApp();
  await things.add('Move', { type: 1, startDate: packed(DAY) });
  await things.add('Boxes', { type: 2, project: uuidOf('Move') });
  await things.add('Pack', { heading: uuidOf('Boxes') });
  await expect(setStatus(vault.app, uuidOf('Move'), 'done')).rejects.toThrow(/1 open to-do/);
  await things.finish('Pack');
  expect((await vault.json('done', uuidOf('Move'))).task.status).toBe('done');
});

test('a project is never asked into Anytime, so no edit is made by half', async () => {
  const { things, vault } = await withApp();
  await things.add('Move', { type: 1, startDate: packed(DAY) });
  await things.add('Taxes', { type: 1, deadline: packed(DAY) });
  const refusal = { code: 1, stderr: expect.stringMatching(/is a project.*Anytime/) };
  expect(
    await vault.run('edit', uuidOf('Move'), '--title', 'Stay', '--scheduled', 'none'),
  ).toMatchObject(refusal);
  expect(titles((await vault.briefing()).today).sort()).toEqual(['Move', 'Taxes']);

  const { task, notices } = await vault.json('postpone', uuidOf('Taxes'), 'friday');
  expect(task.due).toBe(DAY);
  expect(notices).toEqual([
    expect.stringMatching(/Undo cannot/),
    expect.stringMatching(/Taxes.*after its deadline/),
  ]);
  expect(await vault.run('undo')).toMatchObject(refusal);
});

test("a repeating to-do is not moved onto its next copy's day", async () => {
  const { things, vault } = await withApp();
  const template = {
    rt1_recurrenceRule: 'weekly',
    rt1_nextInstanceStartDate: packed('2026-05-15'),
  };
  await things.add('Template', template);
  await things.add('Bins', { startDate: packed(DAY), rt1_repeatingTemplate: uuidOf('Template') });
  const id = uuidOf('Bins');
  for (const args of [
    ['postpone', id, 'friday'],
    ['edit', id, '--scheduled', 'friday'],
  ])
    expect(await vault.run(...args)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Bins.*2026-05-15.*twice/),
    });
  expect(titles((await vault.briefing()).today)).toEqual(['Bins']);

  expect((await vault.json('postpone', id, 'tomorrow')).notices).toEqual([]);
  expect((await vault.json('postpone', id, 'saturday')).notices.join()).toMatch(/next copy/);
  await things.sql('UPDATE TMTask SET rt1_instanceCreationPaused = 1');
  expect(await vault.json('postpone', id, 'friday')).toMatchObject({ changed: true, notices: [] });
});

test.each([
  ['Not authorized to send Apple events to Things3. (-1743)', true],
  ['AppleEvent timed out. (-1712)', true],
  ['Cannot get to do id. (-1728)', false],
])('"%s" is a matter of permission: %s', async (complaint, isPermission) => {
  const { things, vault } = await withApp();
  await things.add('Call');
  addProgram(vault, 'osascript', `echo 'execution error: ${complaint}' >&2; exit 1`);
  const { stderr } = await vault.run('done', uuidOf('Call'));
  expect(stderr).toContain(complaint);
  expect(stderr.includes('Automation')).toBe(isPermission);
});

test('rewording a to-do rewords the next action that names it, and one undo restores both', async () => {
  const project = (action) => `---\nnext-action: ${action}\n---\n`;
  const { things, vault } = await withApp({ 'Projects/Pond.md': project('Dig') });
  await things.add('Dig', { start: 0 });
  const both = async () => [titles((await vault.briefing()).inbox), vault.read('Projects/Pond.md')];
  await vault.json('edit', uuidOf('Dig'), '--title', 'Drill');
  expect(await both()).toEqual([['Drill'], project('Drill')]);
  await vault.json('undo');
  expect(await both()).toEqual([['Dig'], project('Dig')]);
});

test("a to-do's notes are read, added to and put back", async () => {
  const { things, vault } = await withApp();
  const [id, notes] = [uuidOf('Call'), 'Ask first. '.repeat(30).trim()];
  await things.add('Call', { notes });
  expect((await vault.json('show', id)).task.notes).toBe(notes);
  await vault.json('edit', id, '--notes', '-e after five');
  expect((await vault.json('show', id)).task.notes).toBe(`${notes}\n\n-e after five`);
  await vault.json('undo');
  expect((await vault.json('show', id)).task).toMatchObject({ title: 'Call', notes });
  expect((await vault.run('add', 'Dial', '--parent', id)).stderr).toMatch(/no task in a note/);
});

test('a to-do is finished with a note, once, and one undo takes back both', async () => {
  const { things, vault } = await withApp();
  const id = uuidOf('Call');
  await things.add('Call', { notes: 'Ask first' });
  await vault.json('done', id, '--note', 'No answer', '--owner', 'bot');
  expect((await vault.json('done', id, '--note', 'No answer')).changed).toBe(false);
  expect((await vault.json('review')).agents.finished).toMatchObject([{ note: 'No answer' }]);
  expect((await vault.json('show', id)).task).toMatchObject({
    status: 'done',
    notes: 'Ask first\n\nNo answer',
  });
  await vault.json('undo', '--owner', 'bot');
  expect((await vault.json('show', id)).task).toMatchObject({ status: 'open', notes: 'Ask first' });
});

test('notes that are written later stop only an undo that would lose them', async () => {
  const { things, vault } = await withApp();
  const added = await vault.json('add', 'Call', '--to', 'things', '--notes', 'Mine');
  expect(added.task.notes).toBe('Mine');
  const { receipt } = await vault.json('edit', added.task.id, '--title', 'Ring');
  await things.sql("UPDATE TMTask SET notes = 'Theirs'");
  await vault.json('undo', receipt);
  expect((await vault.run('undo', added.receipt)).stderr).toMatch(/changed since/);
});
