import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listChanges } from '../../src/changes/list';
import { perform } from '../../src/changes/perform';
import { undo } from '../../src/changes/undo';
import { allTasks } from '../../src/day/briefing';
import { Journal } from '../../src/disk/journal';
import { Turn } from '../../src/disk/turn';
import { writeFiles } from '../support/files';
import { makeVault, note, TODAY } from '../support/vault';

const WORK = note('- [ ] Stand up', '- [ ] Ship');
const HOME = note('- [ ] Stand up', '- [ ] Swim');

function makeTwo() {
  const work = makeVault({ [TODAY]: WORK }, { name: 'work' });
  const home = join(work.home, 'home');
  writeFiles(home, { [TODAY]: HOME });
  const app = work.open({ vaults: [work.root, home] });
  const findId = async (vault, title) =>
    (await allTasks(app)).tasks.find((task) => task.vault === vault && task.title === title).id;
  const readBoth = () => [work.read(), fs.readFileSync(join(home, TODAY), 'utf8')];
  return { work, home, app, findId, readBoth, homeAlone: work.open({ vaults: [home] }) };
}

test('an id goes to its own vault, and a bare one only if it means one task', async () => {
  const { app, findId, readBoth } = makeTwo();
  const [bare] = (await findId('home', 'Stand up')).split('@');
  await expect(perform(app, { action: 'done', ids: bare })).rejects.toThrow(
    `${bare}@work in "work" or ${bare}@home in "home"`,
  );
  await expect(perform(app, { action: 'done', ids: `${bare}@club` })).rejects.toThrow(
    'a vault that is not open',
  );
  expect(readBoth()).toEqual([WORK, HOME]);
  const [swim] = (await findId('home', 'Swim')).split('@');
  const change = await perform(app, { action: 'done', ids: `${bare}@home,${swim}` });
  expect(change.vault).toBe('home');
  expect(readBoth().map((text) => text.match(/\[x\]/g)?.length)).toEqual([undefined, 2]);
});

test('an addition goes to the first vault or the one named, and never falls through', async () => {
  const { work, app, readBoth } = makeTwo();
  const capture = (text, vault?) => perform(app, { action: 'capture', values: { text }, vault });
  for (const [vault, name] of [
    [undefined, 'work'],
    ['home', 'home'],
  ])
    expect(await capture(`For ${name}`, vault)).toMatchObject({
      vault: name,
      message: expect.stringContaining(name),
    });
  await expect(capture('For club', 'club')).rejects.toThrow('no vault named "club"');
  const [, home] = readBoth();
  expect(readBoth().map((text) => text.match(/For \w+/g))).toEqual([['For work'], ['For home']]);
  fs.rmSync(work.root, { recursive: true });
  await expect(capture('Lost')).rejects.toThrow(work.root);
  writeFiles(join(work.home, 'home'), { 'Projects/Shed.md': note('# Shed') });
  const values = { name: 'Shed', status: 'paused' };
  await expect(perform(app, { action: 'project', values })).rejects.toThrow(work.root);
  expect(fs.existsSync(work.root)).toBe(false);
  expect(fs.readFileSync(join(work.home, 'home', TODAY), 'utf8')).toBe(home);
});

test('a change to two vaults has one receipt, and one undo that needs both', async () => {
  const { app, findId, readBoth, homeAlone } = makeTwo();
  const ids = [await findId('work', 'Ship'), await findId('home', 'Swim')];
  const { receipt } = await perform(app, { action: 'done', ids: ids.join() });
  expect(await listChanges(app)).toMatchObject([
    { receipt, vaults: ['work', 'home'], summary: expect.stringMatching(/Ship.*Swim/) },
  ]);
  expect((await listChanges(homeAlone))[0].summary).not.toContain('Ship');
  await expect(undo(homeAlone, receipt)).rejects.toThrow('work and home, which must all be open');
  expect((await undo(app)).tasks.map(({ id }) => id)).toEqual(ids);
  expect(readBoth()).toEqual([WORK, HOME]);
  expect(await listChanges(homeAlone)).toMatchObject([{ undone: true }]);
});

test.each(['work', 'home'])('a read-only note in %s leaves both vaults alone', async (name) => {
  const { work, app, findId, readBoth } = makeTwo();
  const ids = [await findId('work', 'Ship'), await findId('home', 'Swim')].join();
  fs.chmodSync(join(work.home, name, TODAY), 0o444);
  await expect(perform(app, { action: 'done', ids })).rejects.toThrow('read-only');
  expect([readBoth(), await listChanges(app)]).toEqual([[WORK, HOME], []]);
});

test('changes that name the vaults in either order do not wait for each other', async () => {
  const { work, home, app, findId, readBoth } = makeTwo();
  const own = [await findId('work', 'Ship'), await findId('home', 'Swim')].join();
  const shared = [await findId('home', 'Stand up'), await findId('work', 'Stand up')].join();
  await Promise.all([
    perform(app, { action: 'done', ids: own }),
    perform(work.open({ vaults: [home, work.root] }), { action: 'done', ids: shared }),
  ]);
  expect(readBoth().join('')).not.toContain('[ ]');
});

test('a change is listed and undone however its vault is opened', async () => {
  const { app, findId, readBoth, homeAlone } = makeTwo();
  const id = await findId('home', 'Swim');
  await perform(app, { action: 'edit', ids: id, values: { title: 'Dive' } });
  expect(await listChanges(homeAlone)).toMatchObject([{ vault: undefined, paths: [TODAY] }]);
  expect((await undo(homeAlone)).task).toMatchObject({ id: id.split('@')[0], vault: undefined });
  await perform(homeAlone, { action: 'done', ids: id });
  expect((await listChanges(app))[0].vault).toBe('home');
  expect(await undo(app)).toMatchObject({ vault: 'home', task: { id, vault: 'home' } });
  expect(readBoth()).toEqual([WORK, HOME]);
});

test('a killed change to two vaults is taken back by a read of either vault alone', async () => {
  const { work, home, app, readBoth, homeAlone } = makeTwo();
  const [host, guest] = app.logs.map(({ writer }) => writer);
  const steps = [
    [join(home, TODAY), HOME],
    [work.file(TODAY), WORK],
  ].map(([file, text]) => ({
    file,
    name: file,
    before: Buffer.from(text),
    after: Buffer.from(text.replace('[ ]', '[x]')),
  }));
  await guest.lendTo(host, async () => {
    new Journal(host.folder, new Turn(host.folder)).open({ steps, records: {} });
    fs.writeFileSync(steps[0].file, steps[0].after);
  });
  expect((await allTasks(homeAlone)).tasks.map(({ status }) => status)).toEqual(['open', 'open']);
  expect(readBoth()).toEqual([WORK, HOME]);
});

test('a name is known in any letter case, and a refusal says which vault gave it', async () => {
  const { home, app, findId } = makeTwo();
  const add = (values) => perform(app, { action: 'add', vault: 'HOME', values });
  const { vault, receipt } = await add({ text: 'Dentist' });
  expect(vault).toBe('home');
  await expect(add({ text: 'Dentist', to: 'Teeth' })).rejects.toThrow(/^home: .* no project/);
  const [bare] = (await findId('work', 'Ship')).split('@');
  writeFiles(home, { '.freshlist/config.json': '{' });
  await expect(perform(app, { action: 'done', ids: bare })).rejects.toThrow(/^home: Correct/);
  fs.rmSync(home, { recursive: true });
  await expect(undo(app, receipt)).rejects.toThrow('Cannot open the vault');
});
