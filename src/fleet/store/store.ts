/** A subject is a task as the store knows it. An id is only unique within its scope, such as one vault. */
export interface Subject {
  scope: string;
  id: string;
}

export interface StoredClaim {
  id: string;
  owner: string;
  expiresAt: number;
  /** This text was stored with the claim, and the store does not look into it. */
  about?: string;
}

/** The holdings are all that one read of a scope gives, apart from its marks and events. */
export interface Holdings {
  claims: StoredClaim[];
  /** Each claim that ran out, and was not released or finished, is here once until it is forgotten by its name. */
  expired: (StoredClaim & { name: string })[];
  /** These records were read no later than the claims. The store does not look into them. */
  traces: string[];
  /** Release 0.2.0 marked these ids as finished in Redis, each for a day and in place of its claim. */
  finished: string[];
  /** Each task that has failed has one record here, which the store does not look into. */
  failures: string[];
}

/** A mark says that a task was finished in one checkout, since it may still look open in the others. */
export interface StoredMark {
  id: string;
  checkout: string;
  /** The store does not look into this text. */
  about: string;
}

/** The state folder answers at once, and Redis later. */
type Reply<T> = T | Promise<T>;

/** A claim store keeps leases on tasks. Every method is atomic across all the processes that share the store. */
export interface ClaimStore {
  /** Returns when the new claim expires, or undefined if the task is held, or is among the `finished`. */
  take(subject: Subject, owner: string, ttlMs: number, about: string): Reply<number | undefined>;
  /** Returns when the claim expires, or undefined unless this owner holds the task now. */
  renew(subject: Subject, owner: string, ttlMs: number): Reply<number | undefined>;
  /** Returns false unless this owner holds the task now. */
  release(subject: Subject, owner: string): Reply<boolean>;
  /** Ends anyone's claim, because the task is finished. */
  finish(subject: Subject): Reply<unknown>;
  /** Replaces the task's mark, which lasts for a week. */
  mark(subject: Subject, checkout: string, about: string): Reply<unknown>;
  /** Takes away the mark that this checkout made, or with no checkout, any mark. */
  unmark(subject: Subject, checkout?: string): Reply<unknown>;
  listMarks(scope: string): Reply<StoredMark[]>;
  /** An undefined record deletes the failures. Only the task's holder writes them, so they need no lock. */
  setFailures(subject: Subject, record: string | undefined): Reply<unknown>;
  forgetExpired(scope: string, name: string): Reply<unknown>;
  /** What is stored with a claim never changes, so its newer trace is kept apart. An undefined record deletes it. */
  setTrace(scope: string, key: string, record: string | undefined): Reply<unknown>;
  /**
   * An event is one line of text, and is kept for at least a week or the latest 10,000. An outcome
   * is kept for the week, however many events follow it.
   */
  log(scope: string, event: string, isOutcome?: boolean): Reply<unknown>;
  /** Returns the scope's events, oldest first. */
  listEvents(scope: string): Reply<string[]>;
  readHoldings(scope: string): Reply<Holdings>;
  close(): void;
}
