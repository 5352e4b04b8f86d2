// Stands in for Things: it runs the statements that Things' dictionary has on the database, and rejects any other.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';

const args = process.argv.slice(2);
const lines = [];
while (args[0] === '-e') lines.push(args.splice(0, 2)[1]);
if (args[0].startsWith('-')) throw new Error(`illegal option ${args[0]}`);

let [uuid] = args;
const [title, notes] = args.slice(1).map((text) => `'${text.replaceAll("'", "''")}'`);
const dates = {};
const packed = (name) =>
  dates[name].year * 65536 + dates[name].month * 4096 + dates[name].day * 128;
const sql = (statement) =>
  execFileSync('sqlite3', ['-cmd', '.timeout 2000', process.env.THINGSDB, statement]);
const set = (columns, condition = '1') =>
  sql(`UPDATE TMTask SET ${columns} WHERE uuid = '${uuid}' AND (${condition})`);
const STARTS = { TMInboxListSource: 0, TMNextListSource: 1, TMSomedayListSource: 2 };

const STATEMENTS = [
  [/^(?:on run argv|end run)$/, () => {}],
  [/^set (\w+) to current date$/, (name) => (dates[name] = {})],
  [/^set (year|month|day) of (\w+) to (\d+)$/, (part, name, value) => (dates[name][part] = value)],
  [
    /^Things: set newToDo to make new to do with properties \{name:\(item 2 of argv\)\}$/,
    () => {
      uuid = randomBytes(11).toString('hex').toUpperCase();
      sql(`INSERT INTO TMTask (uuid, title, start) VALUES ('${uuid}', ${title}, 0)`);
    },
  ],
  [/^Things: set name of IT to \(item 2 of argv\)$/, () => set(`title = ${title}`)],
  [/^Things: set notes of IT to \(item 3 of argv\)$/, () => set(`notes = ${notes}`)],
  [
    /^Things: set status of IT to (open|canceled|completed)$/,
    (name) => set(`status = ${{ open: 0, canceled: 2, completed: 3 }[name]}, stopDate = 1`),
  ],
  [/^Things: set due date of IT to (\w+)$/, (name) => set(`deadline = ${packed(name)}`)],
  [/^Things: delete due date of IT$/, () => set('deadline = NULL')],
  [/^Things: schedule \(IT\) for (\w+)$/, (name) => set(`start = 2, startDate = ${packed(name)}`)],
  [
    /^Things: move \(IT\) to list id "(\w+)"$/,
    // Things moves no project to Anytime, and reports no error.
    (list) => set(`start = ${STARTS[list]}, startDate = NULL`, `type = 0 OR ${STARTS[list]} != 1`),
  ],
  [/^Things: delete \(IT\)$/, () => set('trashed = 1')],
];

for (const line of lines) {
  const short = line
    .replace('tell application "Things3" to', 'Things:')
    .replace(/to do id \(item 1 of argv\)|(?<=of |\()newToDo/, 'IT');
  const [pattern, run] = STATEMENTS.find(([each]) => each.test(short)) ?? [];
  if (!run) throw new Error(`syntax error: ${line}`);
  run(...pattern.exec(short).slice(1));
}
