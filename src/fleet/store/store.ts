import type { Claim } from '../../core/answers';

/** A task as the store knows it. Ids are only unique within a scope, such as one vault. */
export interface Subject {
  scope: string;
  id: string;
}

export interface StoredClaim extends Claim {
  /** What was stored with it, which the store does not look into. */
  about?: string;
}

export interface Holdings {
  claims: StoredClaim[];
  /** Ids that were finished through this store and may still look open in an unsynced note. */
  finished: string[];
  /** The record of each task that has failed. The store does not look into one. */
  failures: string[];
}

/** Leases on tasks. Every method is atomic across all the processes that share the store. */
export interface ClaimStore {
  /** Whether other machines share it, where a vault has another path. */
  readonly isShared: boolean;
  /** Undefined if anyone holds the task, or it is marked as finished. */
  take(subject: Subject, owner: string, ttlMs: number, about?: string): Promise<Claim | undefined>;
  /** Undefined unless this owner holds it now. */
  renew(subject: Subject, owner: string, ttlMs: number): Promise<Claim | undefined>;
  /** False unless this owner holds it now. */
  release(subject: Subject, owner: string): Promise<boolean>;
  /** Ends anyone's claim, because the task is finished. */
  finish(subject: Subject): Promise<void>;
  reopen(subject: Subject): Promise<void>;
  /** Undefined deletes it. Only the task's holder writes one, so it needs no lock of its own. */
  setFailures(subject: Subject, record: string | undefined): Promise<void>;
  /** An event is one line of text, and is kept for at least a week or the latest 10,000. */
  log(scope: string, event: string): Promise<void>;
  /** Oldest first. */
  events(scope: string): Promise<string[]>;
  holdings(scope: string): Promise<Holdings>;
  close(): void;
}

export const toClaim = (id: string, owner: string, expiresAt: number): Claim => ({
  id,
  owner,
  expiresAt: new Date(expiresAt).toISOString(),
});
