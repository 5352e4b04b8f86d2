import * as fs from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { digest, uniqueName } from './digest';
import { ignoreCodes } from './errors';
import { LOCKED, removeUnlessLocked } from './locked';
import { parseRecord, readRecord, toRecord } from './records';
import { inStateFolder } from './state';

export interface Lease {
  key: string;
  owner: string;
  expiresAt: number;
  /** `about` is whatever the holder stored with the lease. */
  about?: string;
}

const Holder = z.object({ key: z.string(), owner: z.string(), about: z.string().optional() });

/** A record is named by its expiry, the lease's length in ten hex digits if known, and a random part. */
const RECORD_NAME = /^(\d+)-(?:([0-9a-f]{10})[0-9a-f]{16}|[0-9a-f]+)$/;
const DRAFT_NAME = /^draft-(\d+)-/;
const ABANDONED_AFTER_MS = 60_000;
/** Where other systems say that a folder is not empty, or is being removed, Windows says that it is locked. */
const OCCUPIED = ['ENOTEMPTY', 'EEXIST', ...LOCKED];
const GONE = ['ENOENT'];

/**
 * Processes share these expiring leases through a folder.
 *
 * Each key has a slot: a folder holding at most one record, whose name is its expiry and a random
 * part. Every change is a single atomic call that names the exact state it expects, so a process
 * that stalls for any time, at any point, can only fail:
 *
 * - Taking renames a ready-made folder onto the slot, which works only if the slot is empty.
 * - Renewing renames the record, which works only if nobody has removed it.
 * - Releasing and expiry unlink the record by name, which misses one that was renewed or replaced.
 *
 * A lease that ends leaves nothing behind, so the folder stays as small as the live leases. With
 * `expiredFolder`, expiry renames the record into that folder, where it can therefore arrive only once.
 */
export class Leases {
  constructor(
    private readonly folder: string,
    private readonly expiredFolder?: string,
  ) {}

  /** Takes a lease. Returns undefined if somebody holds the key, even the same owner. */
  take(key: string, owner: string, ttlMs: number, about?: string): Lease | undefined {
    return inStateFolder(this.folder, () => {
      const slot = this.locateSlot(key);
      if (this.findLiveRecord(slot)) return undefined;
      const expiresAt = Date.now() + ttlMs;
      const name = nameRecord(expiresAt, ttlMs);
      const draft = join(this.folder, `draft-${Date.now()}-${uniqueName()}`);
      fs.mkdirSync(draft, { recursive: true, mode: 0o700 });
      try {
        ignoreCodes([...OCCUPIED, ...GONE], () => {
          fs.writeFileSync(join(draft, name), toRecord({ key, owner, about }));
          fs.renameSync(draft, slot);
        });
      } finally {
        removeUnlessLocked(draft);
      }
      return fs.existsSync(join(slot, name)) ? { key, owner, expiresAt } : undefined;
    });
  }

  /** Extends a lease. Returns undefined unless this owner holds the key now. */
  renew(key: string, owner: string, ttlMs: number): Lease | undefined {
    const expiresAt = Date.now() + ttlMs;
    const renewed = this.changeRecord(key, owner, (file) => {
      fs.renameSync(file, join(this.locateSlot(key), nameRecord(expiresAt, ttlMs)));
    });
    return renewed ? { key, owner, expiresAt } : undefined;
  }

  /** Ends this owner's lease, or with no owner, anybody's. */
  release(key: string, owner?: string, { isPatient = true } = {}): boolean {
    const end = (file: string): void => {
      fs.unlinkSync(file);
      removeIfEmpty(this.locateSlot(key));
    };
    return this.changeRecord(key, owner, end, isPatient);
  }

  /** Clears away expired leases and what killed processes left, and returns the live leases. */
  sweep(): Lease[] {
    return inStateFolder(this.folder, () =>
      namesIn(this.folder).flatMap((name) => {
        const path = join(this.folder, name);
        const draftedAt = DRAFT_NAME.exec(name)?.[1];
        if (!draftedAt) return this.findLiveRecord(path)?.lease ?? [];
        const isAbandoned = Date.now() - Number(draftedAt) > ABANDONED_AFTER_MS;
        if (isAbandoned) removeUnlessLocked(path);
        return [];
      }),
    );
  }

  /** Lists the leases that have run out, each with the name by which it can be forgotten. */
  listExpired(): (Lease & { name: string })[] {
    const { expiredFolder } = this;
    if (expiredFolder === undefined || !fs.existsSync(expiredFolder)) return [];
    return namesIn(expiredFolder).flatMap((name) => {
      const record = readRecord(join(expiredFolder, name), Holder);
      return record ? { ...record, name, expiresAt: Number(RECORD_NAME.exec(name)?.[1] ?? 0) } : [];
    });
  }

  forgetExpired(name: string): void {
    if (this.expiredFolder !== undefined) removeUnlessLocked(join(this.expiredFolder, name));
  }

  private changeRecord(
    key: string,
    owner: string | undefined,
    change: (file: string) => void,
    isPatient = true,
  ): boolean {
    const attempt = (): boolean => {
      for (;;) {
        const record = this.findLiveRecord(this.locateSlot(key));
        if (!record || (owner !== undefined && record.lease.owner !== owner)) return false;
        const isChanged = ignoreCodes(GONE, () => {
          change(record.file);
          return true;
        });
        if (isChanged) return true;
      }
    };
    return inStateFolder(this.folder, attempt, isPatient);
  }

  private findLiveRecord(slot: string): { file: string; lease: Lease } | undefined {
    for (const name of namesIn(slot)) {
      const file = join(slot, name);
      const [, expiry = 0, length] = RECORD_NAME.exec(name) ?? [];
      const [expiresAt, ttlMs] = [Number(expiry), length ? parseInt(length, 16) : Infinity];
      // The clock has gone back since the lease was taken, so its term restarts, and it cannot last
      // longer than was asked.
      if (expiresAt - Date.now() > ttlMs) {
        ignoreCodes(GONE, () =>
          fs.renameSync(file, join(slot, nameRecord(Date.now() + ttlMs, ttlMs))),
        );
        return this.findLiveRecord(slot);
      }
      if (expiresAt > Date.now()) {
        const text = ignoreCodes(GONE, () => fs.readFileSync(file, 'utf8'));
        // The lease was renewed or released since the listing.
        if (text === undefined) return this.findLiveRecord(slot);
        // A record is written before it is visible, so only a power cut damages one, and that ended its holder too.
        const record = parseRecord(text, Holder);
        if (record) return { file, lease: { ...record, expiresAt } };
      } else if (this.expiredFolder !== undefined && expiresAt > 0) {
        const kept = join(this.expiredFolder, name);
        fs.mkdirSync(this.expiredFolder, { recursive: true, mode: 0o700 });
        ignoreCodes([...GONE, ...LOCKED], () => fs.renameSync(file, kept));
        continue;
      }
      removeUnlessLocked(file);
    }
    removeIfEmpty(slot);
    return undefined;
  }

  private locateSlot(key: string): string {
    return join(this.folder, digest(key));
  }
}

const nameRecord = (expiresAt: number, ttlMs: number): string =>
  `${expiresAt}-${ttlMs.toString(16).padStart(10, '0')}${uniqueName()}`;

const namesIn = (folder: string): string[] =>
  ignoreCodes([...GONE, 'ENOTDIR'], () => fs.readdirSync(folder)) ?? [];

const removeIfEmpty = (slot: string): void =>
  ignoreCodes([...OCCUPIED, ...GONE, 'ENOTDIR'], () => fs.rmdirSync(slot));
