// A ledger is a few small tables that several processes keep in one file. Each change is a line that is
// appended, so that no process needs a lock, and each reads only what the others have added.
import { appendFileSync, closeSync, openSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { ignoreFailure } from '../../core/failures';
import { RecentMap } from '../../core/recent-map';
import { writeWhole } from '../../disk/write-whole';
import type { Conversation } from './conversation';

/** The file is written anew when it is this much larger than twice what its tables hold. */
const SLACK_BYTES = 64 * 1024;

interface LedgerRow<Value> {
  value: Value;
  line: string;
  /** The ledger's clock had this time when the row was last set. */
  at: number;
}

/** A table forgets the row that was set longest ago once it is full. Its values are never changed in place. */
export class Table<Value> {
  readonly rows: RecentMap<string, LedgerRow<Value>>;

  constructor(
    private readonly ledger: Ledger,
    private readonly name: string,
    private readonly schema: z.ZodType<Value>,
    most: number,
  ) {
    this.rows = new RecentMap(most);
  }

  get(key: string): Value | undefined {
    return this.rows.get(key)?.value;
  }

  /** Most answers show what was shown before, and so write nothing. */
  set(key: string, value: Value): void {
    const line = JSON.stringify([this.name, key, value]);
    if (line !== this.rows.get(key)?.line) this.ledger.add(line);
    this.rows.set(key, { value, line, at: this.ledger.now() });
  }

  delete(key: string): void {
    if (this.rows.delete(key)) this.ledger.add(JSON.stringify([this.name, key]));
  }

  /** Takes in a stored line. A line with no value, or a damaged one, deletes its row. */
  replay(key: string, stored: unknown, line: string): void {
    const { data: value } = this.schema.safeParse(stored);
    if (value === undefined) this.rows.delete(key);
    else this.rows.set(key, { value, line, at: this.ledger.now() });
  }
}

export class Ledger {
  private readonly tables = new Map<string, Table<unknown>>();
  private unsaved: string[] = [];
  private clock = 0;
  /** This much of the file with this identity has been read. */
  private read = { identity: '', bytes: 0 };

  /** A ledger with no conversation is kept only in memory. */
  constructor(
    private readonly conversation: Conversation | undefined,
    private readonly name: string,
  ) {}

  addTable<Value>(name: string, schema: z.ZodType<Value>, most: number): Table<Value> {
    const table = new Table(this, name, schema, most);
    this.tables.set(name, table);
    return table;
  }

  /** Returns a number that orders this process's events. */
  now(): number {
    return ++this.clock;
  }

  add(line: string): void {
    if (this.conversation) this.unsaved.push(line);
  }

  /** Takes in what has been stored since the last time. If that cannot be read, the tables stay as they are. */
  load(): void {
    const { conversation } = this;
    if (conversation) ignoreFailure(() => this.readNewLines(join(conversation.folder, this.name)));
  }

  /** Stores what has been set. It throws if the state folder is unusable, and the tables then go on in memory. */
  save(): void {
    const lines = this.unsaved;
    this.unsaved = [];
    if (!this.conversation || lines.length === 0) return;
    this.conversation.keep();
    const file = join(this.conversation.folder, this.name);
    // The first line break ends a line that a killed process left half written.
    const text = `\n${lines.join('\n')}\n`;
    appendFileSync(file, text, { mode: 0o600 });
    const { identity, bytes } = describeFile(file);
    // If no other process has appended meanwhile, the tables are current and nothing need be read back.
    const isAllOwn =
      bytes === this.read.bytes + Buffer.byteLength(text) &&
      [identity, ''].includes(this.read.identity);
    if (isAllOwn) this.read = { identity, bytes };
    else this.readNewLines(file);
    if (bytes > SLACK_BYTES) this.compact(file);
  }

  private readNewLines(file: string): void {
    const { identity, bytes } = describeFile(file);
    if (identity !== this.read.identity || bytes < this.read.bytes) {
      // Another process has written the file anew or deleted it, so it is read from its start.
      if (this.read.identity) for (const { rows } of this.tables.values()) rows.clear();
      this.read = { identity, bytes: 0 };
    }
    if (bytes === this.read.bytes) return;
    const added = readPart(file, this.read.bytes, bytes);
    // Another process may be in the middle of the last line.
    const end = added.lastIndexOf('\n') + 1;
    this.read.bytes += end;
    for (const line of added.toString('utf8', 0, end).split('\n').filter(Boolean))
      ignoreFailure(() => {
        const [name, key, value] = JSON.parse(line) as [string, unknown, unknown];
        this.tables.get(name)?.replay(String(key), value, line);
      });
  }

  /**
   * Writes the file anew with one line for each row, if most of it is out of date. A line that another
   * process appends in this instant is lost, and its row is then as it was before.
   */
  private compact(file: string): void {
    const lines = [...this.tables.values()].flatMap(({ rows }) =>
      Array.from(rows.values(), ({ line }) => line),
    );
    const needed = lines.reduce((sum, line) => sum + line.length + 1, 0);
    if (this.read.bytes < 2 * needed + SLACK_BYTES) return;
    const text = `${lines.join('\n')}\n`;
    writeWhole(file, text);
    this.read = { identity: describeFile(file).identity, bytes: Buffer.byteLength(text) };
  }
}

/** A missing file has the empty identity. The time of birth is part of it, since a system may reuse a deleted file's inode. */
function describeFile(file: string): { identity: string; bytes: number } {
  const stats = statSync(file, { throwIfNoEntry: false });
  return { identity: stats ? `${stats.ino} ${stats.birthtimeMs}` : '', bytes: stats?.size ?? 0 };
}

function readPart(file: string, start: number, end: number): Buffer {
  const buffer = Buffer.allocUnsafe(end - start);
  const descriptor = openSync(file, 'r');
  try {
    return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start));
  } finally {
    closeSync(descriptor);
  }
}
