// Another program: it reads a note, adds a line and saves, knowing nothing of Freshlist's lock.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { FIRST_TEXT, damageTo, lineOf } from './note.mjs';

const { file, style, pauseMs } = JSON.parse(process.argv[2]);
const held = fs.openSync(file, 'a');

/** Each reads the note once, as real programs do, and saves it with one more line. */
const SAVES = {
  'by readFile and writeFile': async (line) =>
    fs.promises.writeFile(file, (await fs.promises.readFile(file, 'utf8')) + line),
  'in place': (line) => fs.writeFileSync(file, read() + line),
  async slowly(line) {
    const text = read() + line;
    const descriptor = fs.openSync(file, 'w');
    const size = Math.ceil(text.length / 3);
    for (let at = 0; at < text.length; at += size) {
      await sleep(8);
      fs.writeSync(descriptor, text.slice(at, at + size));
    }
    fs.closeSync(descriptor);
  },
  'by renaming'(line) {
    fs.writeFileSync(`${file}.tmp`, read() + line);
    fs.renameSync(`${file}.tmp`, file);
  },
  async 'by deleting'(line) {
    const text = read() + line;
    fs.unlinkSync(file);
    await sleep(8);
    fs.writeFileSync(file, text);
  },
  // The backup's suffix and the form of the command are those that GNU and BSD both take.
  'with sed -i': (line) => execFileSync('sed', ['-i.bak', `$a\\\n${line}`, file]),
  'by appending': (line) => fs.appendFileSync(file, line),
  'holding the file open': (line) => fs.writeSync(held, line),
};

const read = () => fs.readFileSync(file, 'utf8');

const tally = { saves: 0, lost: 0, wiped: 0, torn: 0, samples: [] };

/** Only for judging the note. One read could join two versions of a note that was whole all along. */
function readWhole() {
  for (;;) {
    const text = read();
    if (text === read()) return text;
  }
}

/** Only this process empties the note, so whatever is wrong with it between saves is Freshlist's doing. */
function inspect() {
  const text = readWhole();
  if (!text.includes(lineOf('Theirs', tally.saves))) tally.lost++;
  const damage = damageTo(text);
  if (!damage) return;
  tally[damage]++;
  if (tally.samples.length < 3) tally.samples.push(text);
  // Mended, so that it counts once.
  fs.writeFileSync(file, FIRST_TEXT);
}

let isStopping = false;
process.on('message', () => (isStopping = true)).on('disconnect', () => process.exit());
while (!isStopping) {
  await SAVES[style](`${lineOf('Theirs', ++tally.saves)}\n`);
  process.send(tally.saves);
  await sleep(pauseMs * 0.5);
  inspect();
  await sleep(pauseMs * Math.random());
}
process.send(tally, () => process.exit());
