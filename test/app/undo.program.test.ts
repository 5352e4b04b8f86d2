import * as fs from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { allTasks } from '../../src/day/briefing';
import { addTask, capture, postpone, setPriority, setStatus } from '../support/actions';
import { actAs } from '../../src/changes/context';
import { undo } from '../../src/changes/undo';
import { TODAY, makeVault, note, plugin, titles } from '../support/vault';

const tasks = (...lines) => note('## Tasks', ...lines);
const vaultWith = (text, more) => makeVault({ [TODAY]: text, ...more });
const done = (app, id) => setStatus(app, id, 'done');
const cancel = (app, id) => setStatus(app, id, 'cancelled');
const reopen = (app, id) => setStatus(app, id, 'open');
const later = (app, id) => postpone(app, id, '2026-05-20');
const lower = (app, id) => setPriority(app, id, 'low');
const on = async (vault, edit, title = 'Pay') => edit(vault.app, await vault.idOf(title));
const undoLatest = ({ app }) => undo(app);
const REPEATER = note('- TODO Pay', '  SCHEDULED: <2026-05-13 Wed .+1w>');
const LOGSEQ = { 'logseq/config.edn': '{}' };

describe('several ids', () => {
  test.each([['done'], ['cancel'], ['reopen'], ['postpone', 'friday'], ['priority', 'high']])(
    '%s makes one change of them',
    async (command, ...rest) => {
      const box = command === 'reopen' ? '[x]' : '[ ]';
      const texts = [tasks(`- ${box} Pay`), note(`- ${box} Ring`)];
      const vault = vaultWith(texts[0], { 'Plan.md': texts[1] });
      const both = () => [vault.read(), vault.read('Plan.md')];
      const change = await vault.json(
        command,
        `${await vault.idOf('Pay')},${await vault.idOf('Ring')}`,
        ...rest,
      );
      expect(titles(change.tasks)).toEqual(['Pay', 'Ring']);
      for (const text of texts) expect(both()).not.toContain(text);
      await vault.json('undo', change.receipt);
      expect(both()).toEqual(texts);
    },
  );

  test('one that is unknown stops them all', async () => {
    const vault = vaultWith(tasks('- [ ] Pay'));
    await expect(done(vault.app, `${await vault.idOf('Pay')},abcdef123456`)).rejects.toThrow(
      'abcdef123456',
    );
    expect(vault.read()).toBe(tasks('- [ ] Pay'));
  });
});

describe('undo', () => {
  test.each([
    ['[/]', tasks('- [/] Pay'), done],
    ['[!]', tasks('- [!] Pay'), cancel],
    ['a plain bullet', note('## Captures', '- Pay'), done],
    ['a deadline', tasks('- [ ] Pay 📅 2026-05-14'), later],
    ['a priority', tasks('- [ ] Pay [priority:: high]'), lower],
    ['a recurring task', tasks('- [ ] Pay 🔁 every week 📅 2026-05-13'), done],
    ['a byte order mark', '\uFEFF- [ ] Pay', done],
    ['a note with no section', '- [ ] Pay', (app) => capture(app, 'Idea')],
    ['a Logseq repeater', REPEATER, done, LOGSEQ],
  ])('restores %s', async (_, text, edit, more) => {
    const path = more ? 'journals/2026_05_13.md' : TODAY;
    const vault = makeVault({ [path]: text, 'Daily/2026-05-01.md': 'Old', ...more });
    await on(vault, edit);
    expect(vault.read(path)).not.toBe(text);
    await undoLatest(vault);
    expect(vault.read(path)).toBe(text);
  });

  test.each([
    ['lines around it', (text) => `Intro\n${text}- [ ] New\n`],
    ['a renamed heading', (text) => text.replace('Acme', 'Acme Ltd')],
    ['a finished namesake', (text) => `## Bolt\n- [x] Pay ✅ 2026-05-13\n${text}`],
    ['converted line breaks', (text) => text.replaceAll('\n', '\r\n')],
  ])('keeps %s', async (_, edit) => {
    const text = note('## Acme', '- [/] Pay');
    const vault = vaultWith(text);
    await on(vault, done);
    vault.write({ [TODAY]: edit(vault.read()) });
    await undoLatest(vault);
    expect(vault.read()).toBe(edit(text));
  });

  test.each([
    ['reworded', (text) => text.replace('Pay', 'Pay rent')],
    ['deleted, beside an equal line', (text) => text.replace(/- .*\n/, '')],
    [
      'unticked, beside an equal line',
      (text) => text.replace(/(- \[x\].*\n)(- \[ \] Ring\n)/, '- [ ] Pay\n$2'),
    ],
  ])('is refused if the line was %s', async (_, edit) => {
    const vault = vaultWith(tasks('- [ ] Pay', '- [ ] Ring', '- [x] Pay ✅ 2026-05-13'));
    await on(vault, done);
    const edited = edit(vault.read());
    vault.write({ [TODAY]: edited });
    await expect(undoLatest(vault)).rejects.toThrow('edited since');
    expect(vault.read()).toBe(edited);
  });

  test.each([
    ['unticked', (ticked) => ['- [ ] Pay', '- [ ] Ring', ticked]],
    ['deleted', (ticked) => ['- [ ] Ring', ticked]],
  ])('leaves a namesake that was ticked after its own line was %s', async (_, edit) => {
    const vault = vaultWith(tasks('- [ ] Pay', '- [ ] Ring', '- [ ] Pay'));
    await done(vault.app, (await allTasks(vault.app)).tasks.find(({ line }) => line === 2).id);
    vault.write({ [TODAY]: tasks(...edit(vault.read().split('\n')[1])) });
    await expect(undoLatest(vault)).rejects.toThrow('edited since');
  });

  test('finds a run of equal lines after a namesake has arrived elsewhere', async () => {
    const text = tasks(...Array(4).fill('- [ ] Pay 🆔 a'));
    const added = note('## Bolt', '- [ ] Pay');
    const vault = vaultWith(text);
    await on(vault, done);
    vault.write({ [TODAY]: vault.read() + added });
    await undoLatest(vault);
    expect(vault.read()).toBe(text + added);
  });

  test("goes back through its caller's own changes", async () => {
    const vault = vaultWith(tasks('- [ ] Pay', '- [ ] Ring', '- [ ] Write'));
    await on(vault, done);
    await on(vault, done, 'Ring');
    await done(actAs(vault.app, 'bot'), await vault.idOf('Write'));
    for (const title of ['Ring', 'Pay']) expect((await undo(vault.app)).task.title).toBe(title);
    await expect(undo(vault.app)).rejects.toThrow('nothing to undo');
    expect((await vault.json('undo', '--owner', 'bot')).task.title).toBe('Write');
    await expect(undoLatest(vault)).rejects.toThrow('nothing to undo');
  });

  test('removes a note that the change created, only if it is untouched', async () => {
    const vault = makeVault({ 'Daily/2026-05-12.md': 'Old' });
    await addTask(vault.app, 'Pay');
    await undoLatest(vault);
    expect(fs.existsSync(vault.file(TODAY))).toBe(false);
    await addTask(vault.app, 'Pay');
    vault.write({ [TODAY]: `${vault.read()}- [ ] Mine\n` });
    await undoLatest(vault);
    expect(vault.read()).toBe('- [ ] Mine\n');
  });

  test('takes a receipt once, and for 7 days', async () => {
    const vault = vaultWith(tasks('- [ ] Pay', '- [ ] Ring'));
    const [first, second] = [await on(vault, done), await on(vault, done, 'Ring')];
    const start = Date.now();
    onTestFinished(() => vi.useRealTimers());
    const after = (days, { receipt }) => {
      vi.setSystemTime(start + days * 86_400_000);
      return undo(vault.app, receipt);
    };
    expect((await after(6.9, first)).task.title).toBe('Pay');
    await expect(after(6.9, first)).rejects.toThrow('undone already');
    await expect(after(7.1, second)).rejects.toThrow('no receipt');
  });
});

describe('reopening', () => {
  test.each(['[/]', '[!]'])('restores %s, also on a line that has gained a date', async (box) => {
    const vault = vaultWith(tasks(`- ${box} Pay`));
    await on(vault, done);
    await on(vault, reopen);
    expect(vault.read()).toBe(tasks(`- ${box} Pay`));
    await on(vault, done);
    vault.write({ [TODAY]: vault.read().replace('Pay', 'Pay 📅 2026-06-01') });
    await on(vault, reopen);
    expect(vault.read()).toBe(tasks(`- ${box} Pay 📅 2026-06-01`));
  });

  test('finds a task in the Logbook where done dates are off', async () => {
    const vault = makeVault({
      'Plan.md': note('- [/] Pay'),
      ...plugin('obsidian-tasks-plugin', { setDoneDate: false }),
    });
    await on(vault, done);
    expect(vault.read('Plan.md')).toBe(note('- [x] Pay'));
    const { logbook } = await vault.briefing();
    await reopen(vault.app, logbook[0].id);
    expect(vault.read('Plan.md')).toBe(note('- [/] Pay'));
  });
});

describe('notices', () => {
  test.each([
    ['- [ ] Pay 📅 2026-05-14', later, /after its deadline, 2026-05-14/],
    ['- [-] Pay', done, /cancelled/],
    ['- [ ] Pay 🛫 2026-06-01', later, /start date, 2026-06-01, was cleared/],
    ['- [ ] Pay 🔁 every week ⏳ 2026-05-13', later, /series moves/],
    ['- [ ] Pay 🔁 every week 📅 2026-05-13', done, /next instance was added/],
    ['- [ ] Pay 🆔 a\n- [ ] Settle 🆔 a', done, /1 other line/],
    ['- [ ] Pay 🆔 a\n- [ ] Settle 🆔 a 📅 2026-05-14', later, /after its deadline, 2026-05-14/],
    ['- [ ] Pay 📅 2026-06-01', later, /^$/],
  ])('name the side effects on %j', async (line, edit, notice) => {
    const vault = vaultWith(tasks(line));
    expect((await on(vault, edit)).notices.join()).toMatch(notice);
    expect(vault.read()).not.toContain('🛫');
  });
});
