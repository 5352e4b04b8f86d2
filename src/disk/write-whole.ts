import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { uniqueName } from './digest';
import { whenUnlockedSync } from './locked';

/** This wait is long enough for another process to read the file, and short beside the hook's deadline. */
const BRIEF_MS = 300;

/**
 * Writes one of Freshlist's own files in one step, readable by this user only. With `flush`, the
 * file survives a power cut. With `isVital`, the write waits for a virus scanner, which a mere
 * cache is not worth.
 */
export function writeWhole(
  file: string,
  content: string | Buffer,
  { flush = false, isVital = false } = {},
): void {
  const draft = `${file}.${uniqueName()}.tmp`;
  fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    fs.writeFileSync(draft, content, { mode: 0o600, flush });
    whenUnlockedSync(() => fs.renameSync(draft, file), isVital ? undefined : BRIEF_MS);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}
