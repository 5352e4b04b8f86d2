import { spawn } from 'node:child_process';
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../../scripts/lib/project.mjs';
import {
  addTask,
  capture,
  createTodaysNote,
  excludeFolder,
  postpone,
  setStatus,
} from '../support/actions';
import { outcomeOf } from '../support/outcome';
import { DAY, makeVault, note, titles, TODAY } from '../support/vault';

const finish = async (vault, title) => setStatus(vault.app, await vault.idOf(title), 'done');

test.each([
  ['a mark and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
])('a note saved with %s stays so', async (_, save) => {
  const vault = makeVault({ [TODAY]: save('é\n- [ ] A\n- [ ] B') });
  await finish(vault, 'A');
  expect(fs.readFileSync(vault.file(TODAY))).toEqual(save(`é\n- [x] A ✅ ${DAY}\n- [ ] B`));
});

test('a link stays a link, and a mode stays', async () => {
  const vault = makeVault({ '../real.md': `- [ ] A 📅 ${DAY}\n` });
  fs.chmodSync(vault.file('../real.md'), 0o640);
  fs.symlinkSync('../real.md', vault.file('A.md'));
  await finish(vault, 'A');
  expect([
    fs.readlinkSync(vault.file('A.md')),
    fs.statSync(vault.file('A.md')).mode & 0o777,
  ]).toEqual(['../real.md', 0o640]);
  expect(vault.read('../real.md')).toContain('[x]');
});

test('a note that is not UTF-8 is refused', async () => {
  const bytes = Buffer.from('\xe9\n- [ ] A\n', 'latin1');
  const vault = makeVault({ [TODAY]: bytes });
  await expect(finish(vault, 'A')).rejects.toThrow(/not valid UTF-8/);
  expect(fs.readFileSync(vault.file(TODAY))).toEqual(bytes);
});

test('a task is found where it is now, and a reworded one is refused', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Stays', '- [ ] Changes') });
  const [stays, changes] = [await vault.idOf('Stays'), await vault.idOf('Changes')];
  vault.write({ [TODAY]: note('- [ ] Changed', '', '- [ ] Stays') });
  await expect(setStatus(vault.app, changes, 'done')).rejects.toThrow(/reworded/);
  expect(await setStatus(vault.app, stays, 'done')).toMatchObject({
    changed: true,
    task: { line: 3, status: 'done' },
  });
  expect(await setStatus(vault.app, stays, 'done')).toMatchObject({ changed: false });
  expect(vault.read()).toBe(note('- [ ] Changed', '', `- [x] Stays ✅ ${DAY}`));
});

test('lines with one 🆔 are finished together', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] Here 🆔 k'), 'B.md': note('- [ ] There 🆔 k') });
  await finish(vault, 'Here');
  expect(vault.read('B.md')).toBe(note(`- [x] There 🆔 k ✅ ${DAY}`));
  expect(titles((await vault.briefing()).logbook)).toEqual(['Here']);
});

test('finishing a Logseq repeater twice moves it once', async () => {
  const vault = makeVault({
    'logseq/config.edn': '{}',
    'A.md': note('- TODO A', `  SCHEDULED: <${DAY} Wed +1d>`),
  });
  const id = await vault.idOf('A');
  await setStatus(vault.app, id, 'done');
  expect(await setStatus(vault.app, id, 'done')).toMatchObject({
    changed: false,
    task: { scheduled: '2026-05-14' },
  });
});

test('postponing leaves Today, and refuses a day that is past or unknown', async () => {
  const vault = makeVault({ [TODAY]: note('- [ ] A') });
  const id = await vault.idOf('A');
  await expect(postpone(vault.app, id, '2026-05-01')).rejects.toThrow(/has passed/);
  await expect(postpone(vault.app, id, 'sometime')).rejects.toThrow(/sometime/);
  await postpone(vault.app, id, 'monday');
  expect(await vault.briefing()).toMatchObject({
    today: [],
    upcoming: [{ id, scheduled: '2026-05-18' }],
  });
});

test("today's note is made from the template, and says what it left out and where it went", async () => {
  const vault = makeVault({
    'Templates/Daily Note.md': '# {{date:D MMMM}}<% tp.user.weather() %>\n\n## Tasks\n',
  });
  const { notices } = await addTask(vault.app, 'New', 'friday');
  expect(vault.read()).toBe('# 13 May\n\n## Tasks\n- [ ] New 📅 2026-05-15\n');
  expect(notices).toEqual([
    expect.stringContaining(`Created ${TODAY}`),
    expect.stringContaining('1 Templater command'),
  ]);
  expect(await createTodaysNote(vault.app)).toMatchObject({ changed: false, notices: [] });
});

test("Foam's template loses its own settings", async () => {
  const vault = makeVault({
    '.foam/templates/daily-note.md': note(
      '---',
      'type: day',
      'foam_template:',
      '  filepath: j/$FOAM_TITLE.md',
      '---',
      '# ${FOAM_DATE_DAY_NAME}',
    ),
  });
  await createTodaysNote(vault.app);
  expect(vault.read(`j/${DAY}.md`)).toBe(note('---', 'type: day', '---', '# Wednesday'));
});

test('postponing a habit says that it will not come back, and an issue is refused as one', async () => {
  const vault = makeVault({
    'Templates/Daily Note.md': '- [ ] Stretch\n',
    [TODAY]: '- [ ] Stretch\n- [ ] Shop\n',
  });
  const notices = async (title) =>
    (await postpone(vault.app, await vault.idOf(title), 'friday')).notices;
  expect(await notices('Stretch')).toEqual([expect.stringContaining('It is a habit')]);
  expect(await notices('Shop')).toEqual([]);
  await expect(postpone(vault.app, 'acme/app#1', 'friday')).rejects.toThrow(
    /from GitHub, which is not turned on/,
  );
});

test('no note is made over one that iCloud holds, or in a vault that is gone', async () => {
  const vault = makeVault({ [`Days/.${DAY}.md.icloud`]: '' });
  await expect(capture(vault.app, 'Idea')).rejects.toThrow(/iCloud/);
  fs.rmSync(vault.root, { recursive: true });
  await expect(capture(vault.app, 'Idea')).rejects.toThrow(/does not exist/);
  expect(fs.existsSync(vault.root)).toBe(false);
});

test('excluding a folder keeps the other settings, and means that folder alone', async () => {
  const due = `- [ ] T 📅 ${DAY}\n`;
  const vault = makeVault({
    '.freshlist/config.json': { name: 'kept' },
    'Old [1] (*)/A.md': due,
    'Old 1 x/A.md': due,
    [TODAY]: '',
  });
  await excludeFolder(vault.app, 'Old [1] (*)');
  expect((await vault.briefing()).today.map(({ path }) => path)).toEqual(['Old 1 x/A.md']);
  expect(JSON.parse(vault.read('.freshlist/config.json')).name).toBe('kept');
  await expect(excludeFolder(vault.app, 'Daily')).rejects.toThrow(/daily notes/);
});

test.each([
  [TODAY, 0o444, /read-only/],
  [TODAY, 0o200, /permission is denied/],
])('with %s at mode %d, a write is refused and the note untouched', async (path, mode, cause) => {
  const vault = makeVault({ [TODAY]: 'Text\n' });
  fs.chmodSync(vault.file(path), mode);
  const outcome = await vault.runUnprivileged('capture', 'Idea');
  fs.chmodSync(vault.file(path), 0o700);
  expect(outcome).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
  expect(vault.read()).toBe('Text\n');
});

test('a write that runs out of room leaves the note whole, and no litter', async () => {
  const text = 'x'.repeat(100_000);
  const vault = makeVault({ [TODAY]: text });
  const limited = spawn(
    'sh',
    [
      '-c',
      'trap "" XFSZ; ulimit -f 20; exec "$@"',
      'sh',
      process.execPath,
      cli,
      ...vault.flags,
      'log',
      'More',
    ],
    { env: vault.env },
  );
  expect(await outcomeOf(limited)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^freshlist: Cannot .*larger than/),
  });
  expect([vault.read(), fs.readdirSync(vault.file('Daily'))]).toEqual([text, [`${DAY}.md`]]);
});

test('thirty processes that tick and add in one note lose nothing', async () => {
  const names = Array.from({ length: 15 }, (_, index) => `Item ${index}`);
  const vault = makeVault({ [TODAY]: note(...names.map((name) => `- [ ] ${name}`)) });
  const { today } = await vault.briefing();
  await Promise.all(
    today.flatMap(({ id, title }) => [
      vault.json('done', id),
      vault.json('capture', `After ${title}`),
    ]),
  );
  const { logbook, inbox } = await vault.briefing();
  expect([titles(logbook), inbox.length]).toEqual([names, 15]);
  expect(fs.readdirSync(vault.file('Daily'))).toEqual([`${DAY}.md`]);
});

test('if one of the lines with a 🆔 cannot be written, none is', async () => {
  const vault = makeVault({ [TODAY]: '- [ ] Here 🆔 k', 'B.md': '- [ ] There 🆔 k' });
  fs.chmodSync(vault.file('B.md'), 0o444);
  await expect(finish(vault, 'Here')).rejects.toThrow(/B\.md.*read-only/);
  expect(vault.read()).toBe('- [ ] Here 🆔 k');
});

test('in Logseq, a capture that starts with a keyword is not finished by it', async () => {
  const vault = makeVault({ 'logseq/config.edn': '{}' });
  await capture(vault.app, 'DONE beats perfect');
  expect(await vault.briefing()).toMatchObject({ inbox: { length: 1 }, logbook: [] });
});
