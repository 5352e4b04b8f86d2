import { readFile, stat } from 'node:fs/promises';
import { Refusal, summarizeError } from '../../core/refusal';
import { describeCause, findErrorCode } from '../../disk/errors';
import { MOST_BYTES } from '../http/send';
import { refuseSize } from './download';
import { computeVersion, Edition } from './edition';
import type { CalendarRead, CalendarReader } from './reader';
import type { CalendarStore } from './store';
import { decodeCalendar } from './text';

/** A file is cheap to read, so every read reads it and no copy is kept. */
export class FileReader implements CalendarReader {
  private edition: Edition | undefined;

  constructor(
    private readonly path: string,
    private readonly email: string | undefined,
    private readonly store: CalendarStore,
  ) {}

  async read(): Promise<CalendarRead> {
    const at = Date.now();
    try {
      const text = await readText(this.path);
      const version = computeVersion(text);
      if (this.edition?.version !== version)
        this.edition = new Edition(version, text, this.email, this.store).check();
      return { state: 'fresh', at, edition: this.edition };
    } catch (error) {
      return { state: 'failed', failure: summarizeError(error) };
    }
  }
}

async function readText(path: string): Promise<string> {
  const stats = await stat(path).catch(refuseUnreadable);
  // A pipe or a device may never end.
  if (!stats.isFile()) throw new Refusal('unreadable', 'cannot be read: it is not a file.');
  if (stats.size > MOST_BYTES) throw refuseSize();
  return decodeCalendar(await readFile(path).catch(refuseUnreadable));
}

/** The system's message holds the path, which may be a feed's address that has lost its start. */
function refuseUnreadable(error: unknown): never {
  const { errno } = error as { errno?: number };
  const code = findErrorCode(error);
  const cause = describeCause(Object.assign(new Error(code), { code, errno }));
  throw new Refusal('unreadable', `cannot be read: ${cause}.`);
}
