import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DAY_MS, utcDay } from '../core/day';
import { selectExpired } from './expiry';
import { textsIn } from './records';

const ENDING = '.jsonl';

/** Many processes append to a day log. Each day has a file, so that old lines go without a lock. */
export class DayLog {
  constructor(
    private readonly folder: string,
    private readonly keptMs: number,
  ) {}

  append(line: string): void {
    const file = join(this.folder, utcDay(Date.now()) + ENDING);
    if (!existsSync(file)) this.beginDay();
    // The break comes first, so that a line which a full disk cut short spoils no other.
    appendFileSync(file, `\n${line}`, { mode: 0o600 });
  }

  /** Reads every line, the oldest first. */
  lines(): string[] {
    return textsIn(this.folder, ENDING).flatMap((text) => text.split('\n').filter(Boolean));
  }

  private beginDay(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const days = readdirSync(this.folder).map((name) => ({
      name,
      at: Date.parse(basename(name, ENDING)) + DAY_MS,
    }));
    for (const { name } of selectExpired(days, this.keptMs))
      rmSync(join(this.folder, name), { force: true });
  }
}
