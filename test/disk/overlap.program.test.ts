// Another program acts at one exact point of a write. A preload runs it from inside a call of the writer's.
import * as fs from 'node:fs';
import { expect, test } from 'vitest';
import { decode } from '../../src/markdown/text/encoding';
import { makeVault, note, TODAY } from '../support/vault';

const OLD = note('## Tasks', '- [ ] Pay', '- [ ] Ring', '- [ ] The last line');
const TICKED = OLD.replace('[ ] Pay', '[x] Pay ✅ 2026-05-13');

/** `script` can call `before(name, step)` and `after(name, step)`, each of which fires once, on the note. */
async function writeBeside(script, text = OLD, command = 'done') {
  const vault = makeVault({ [TODAY]: text });
  const { logbook, today } = await vault.briefing();
  const { id } = [...today, ...logbook.map((entry) => entry.task ?? entry)].find(
    ({ title }) => title === 'Pay',
  );
  vault.write({
    '../other.cjs': `const fs = require('fs'), file = ${JSON.stringify(vault.file(TODAY))};
      const read = () => fs.readFileSync(file, 'utf8'), save = (text) => fs.writeFileSync(file, text);
      const isNote = (fd) => typeof fd === 'number' && fs.fstatSync(fd).ino === fs.statSync(file).ino;
      const hook = (isBefore) => (name, step) => {
        const real = fs[name];
        fs[name] = (...args) => {
          if (!isNote(args[0])) return real(...args);
          fs[name] = real;
          if (isBefore) step();
          const result = real(...args);
          if (!isBefore) step();
          return result;
        };
      };
      const [before, after] = [hook(true), hook(false)];
      ${script}`,
  });
  const { ino } = fs.statSync(vault.file(TODAY));
  vault.env.NODE_OPTIONS = `--require "${vault.file('../other.cjs')}"`;
  const { stderr } = await vault.run(command, id);
  expect(fs.statSync(vault.file(TODAY)).ino).toBe(ino);
  const saved = (await vault.problems()).map(({ message }) =>
    fs.readFileSync(/earlier text is in (.*)\. Delete/.exec(message)[1], 'utf8'),
  );
  return { text: decode(fs.readFileSync(vault.file(TODAY))).text, saved, stderr };
}

test.each([
  [
    'took the size before the note grew, and reads that much just after',
    `const { size } = fs.statSync(file);
     after('writeFileSync', () => setImmediate(() => save(fs.readFileSync(file).subarray(0, size) + '- Theirs\\n')));`,
    `${TICKED}- Theirs\n`,
  ],
  [
    'read the padding, and saves it after the write',
    `after('writeFileSync', () => { const text = read(); after('fsyncSync', () => save(text + '- Theirs\\n')); });`,
    `${TICKED}- Theirs\n`,
  ],
  [
    'appends while the note is padded',
    `after('writeFileSync', () => fs.appendFileSync(file, '- Theirs\\n'));`,
    `${TICKED}- Theirs\n`,
  ],
  [
    'appends just before the padding',
    `before('writeFileSync', () => fs.appendFileSync(file, '- Theirs\\n'));`,
    `${TICKED}- Theirs\n`,
  ],
  [
    'saves a text of the same size after the first comparison',
    `before('writeFileSync', () => save(read().replace('Ring', 'Sing')));`,
    TICKED.replace('Ring', 'Sing'),
  ],
])('nothing is lost or left behind when a program %s', async (_, script, text) => {
  expect(await writeBeside(script)).toEqual({ text, saved: [], stderr: '' });
});

test.each([
  [
    'appends while it is padded',
    `after('writeFileSync', () => fs.appendFileSync(file, '- Theirs\\n', 'utf16le'));`,
    `${TICKED}- Theirs\n`,
  ],
  [
    'changes a letter above the task as the write ends',
    `after('writeSync', () => save(Buffer.from(fs.readFileSync(file, 'utf16le').replace('Tasks', 'Masks'), 'utf16le')));`,
    TICKED.replace('Tasks', 'Masks'),
  ],
])('a UTF-16 note stays whole when a program %s', async (_, script, text) => {
  expect(await writeBeside(script, Buffer.from(`\ufeff${OLD}`, 'utf16le'))).toMatchObject({ text });
});

test("spaces that end a line of the other program's are not taken for padding", async () => {
  const theirs = `- Theirs${' '.repeat(20)}\n- More\n`;
  const script = `after('fsyncSync', () => save(${JSON.stringify(OLD + theirs)}));`;
  expect(await writeBeside(script)).toMatchObject({ text: TICKED + theirs });
});

test('a line that is appended as the note shrinks stays, and the padding goes', async () => {
  const script = `after('writeSync', () => fs.appendFileSync(file, '- Theirs\\n'));`;
  expect(await writeBeside(script, TICKED, 'reopen')).toEqual({
    text: `${OLD}- Theirs\n`,
    saved: [],
    stderr: '',
  });
});

test.each([
  [
    'saves between the last comparison and the write',
    `after('writeFileSync', () => before('writeSync', () => save('A new and rather long first line\\n' + read())));`,
  ],
  [
    'reads so slowly that it saves the note without its end',
    `const { size } = fs.statSync(file); after('fsyncSync', () => save(fs.readFileSync(file).subarray(0, size)));`,
  ],
])(
  'the earlier text is kept and reported if the note is not whole, when a program %s',
  async (_, script) => {
    expect(await writeBeside(script)).toMatchObject({
      saved: [OLD],
      stderr: expect.stringMatching(/saved it at the same moment.*earlier text is in/),
    });
  },
);

test('a note that Windows will not shorten while it is mapped is waited for', async () => {
  const script = `const { ftruncateSync } = fs;
    let tries = 0;
    fs.ftruncateSync = (...args) => {
      if (++tries < 4) throw Object.assign(new Error('UNKNOWN'), { code: 'UNKNOWN' });
      return ftruncateSync(...args);
    };`;
  expect(await writeBeside(script, TICKED, 'reopen')).toEqual({ text: OLD, saved: [], stderr: '' });
});
