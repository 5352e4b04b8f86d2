import { spawn } from 'node:child_process';
import { once } from 'node:events';

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA wal_autocheckpoint = 0;
  CREATE TABLE Meta (key TEXT PRIMARY KEY, value TEXT);
  INSERT INTO Meta VALUES ('databaseVersion', '<plist version="1.0"><integer>26</integer></plist>');
  CREATE TABLE TMTag (uuid TEXT PRIMARY KEY, title TEXT);
  CREATE TABLE TMTaskTag (tasks TEXT, tags TEXT);
  CREATE TABLE TMTask (
    uuid TEXT PRIMARY KEY, title TEXT, notes TEXT, type INTEGER DEFAULT 0, status INTEGER DEFAULT 0,
    trashed INTEGER DEFAULT 0, start INTEGER DEFAULT 1, startDate INTEGER, startBucket INTEGER DEFAULT 0,
    deadline INTEGER, deadlineSuppressionDate INTEGER, todayIndexReferenceDate INTEGER,
    todayIndex INTEGER DEFAULT 0, "index" INTEGER DEFAULT 0, stopDate REAL, creationDate REAL,
    project TEXT, heading TEXT, rt1_recurrenceRule BLOB, rt1_repeatingTemplate TEXT,
    rt1_instanceCreationPaused INTEGER DEFAULT 0, rt1_nextInstanceStartDate INTEGER
  );`;

export function packed(day) {
  const [year, month, date] = day.split('-').map(Number);
  return year * 65536 + month * 4096 + date * 128;
}

export const uuidOf = (title) => title.replace(/\W/g, '').padEnd(22, 'Q').slice(0, 22);

/**
 * A database as Things keeps it: in WAL mode, with a writer that holds it open and never
 * checkpoints, so that every row is in the log alone.
 */
export async function startThings(database) {
  const writer = spawn('sqlite3', ['-bail', database], { stdio: ['pipe', 'pipe', 'inherit'] });
  const ended = once(writer, 'exit');
  const things = {
    database,
    async sql(statements) {
      writer.stdin.write(`${statements};\nSELECT 'all written';\n`);
      for (let output = ''; !output.includes('all written');) {
        const [chunk] = await Promise.race([once(writer.stdout, 'data'), ended]);
        if (writer.exitCode !== null) throw new Error(`sqlite3 refused: ${statements}`);
        output += chunk;
      }
    },
    add(title, columns = {}) {
      const row = { uuid: uuidOf(title), title, ...columns };
      const values = Object.values(row).map((value) =>
        typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : value,
      );
      return things.sql(
        `INSERT INTO TMTask ("${Object.keys(row).join('", "')}") VALUES (${values.join(', ')})`,
      );
    },
    finish: (title, at = Date.now()) =>
      things.sql(
        `UPDATE TMTask SET status = 3, stopDate = ${at / 1000} WHERE uuid = '${uuidOf(title)}'`,
      ),
    async stop() {
      writer.stdin.end();
      await ended;
    },
  };
  await things.sql(SCHEMA);
  return things;
}
