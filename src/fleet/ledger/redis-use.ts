// Some clients strip variables from the programs that they start. A process that has lost the Redis
// address would claim locally, unseen by the fleet, so the machine remembers where it has used Redis.
// The extension host imports this file, so it needs no zod.
import { rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { ignoreFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import { digest } from '../../disk/digest';
import { KEPT_MS } from '../../disk/kept';
import { findMainFolder } from '../../disk/worktrees';
import { writeWhole } from '../../disk/write-whole';
import type { ClaimSettings } from './seated-store';

/** Each vault has an empty file here, whose time is that of its last claim. The 1 is the format's version. */
const FOLDER = join('claims', 'redis-1');

/** Says in which of these vaults this machine has claimed through Redis. The address is never stored. */
export class RedisUse {
  constructor(
    private readonly settings: ClaimSettings,
    private readonly roots: string[],
  ) {}

  /** Records which store a claim was made in. The claim stands even if the state folder cannot be written. */
  record(): void {
    if (this.settings.declinesRedis) this.forget();
    if (!this.settings.redisUrl) return;
    const now = new Date();
    for (const { file } of this.listFiles())
      ignoreFailure(() => {
        writeWhole(file, '');
        utimesSync(file, now, now);
      });
  }

  forget(): void {
    for (const { file } of this.listFiles()) ignoreFailure(() => rmSync(file, { force: true }));
  }

  /** Refuses if this process has no Redis address, though the machine's claims in these vaults are in Redis. */
  checkAddress(): void {
    const message = this.explainLostAddress();
    if (message) throw new Refusal('misconfigured', message);
  }

  explainLostAddress(): string | undefined {
    if (this.settings.redisUrl || this.settings.declinesRedis) return undefined;
    const used = this.listFiles().find(({ file }) => {
      const stats = ignoreFailure(() => statSync(file, { throwIfNoEntry: false }));
      return stats && Math.abs(Date.now() - stats.mtimeMs) < KEPT_MS;
    });
    if (!used) return undefined;
    return `This machine has claimed through Redis${used.root && ` in ${used.root}`} in the last 7 days, but FRESHLIST_REDIS_URL is not set here. Some agent clients strip it. Set it to the address, or to "none" to return to local claims.`;
  }

  /** Claims that are made with no vault open have a file of their own. */
  private listFiles(): { root: string; file: string }[] {
    return (this.roots.length > 0 ? this.roots : ['']).map((root) => {
      const main = root && findMainFolder(root);
      return { root, file: join(this.settings.stateFolder, FOLDER, digest(main)) };
    });
  }
}
