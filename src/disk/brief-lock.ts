// This lock is for a step of a few milliseconds that cannot await. A write of the user's notes takes
// `Lock` instead, which is renewed while it is held.
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { blockFor } from './block';
import { findErrorCode } from './errors';

/** No step takes this long, so an older lock was left by a process that was killed. */
const LONGEST_HOLD_MS = 2000;
const RETRY_MS = 3;

/** Runs a step while other processes are kept out. The lock is a folder, since only one process can make that. */
export function withBriefLock<T>(lock: string, step: () => T): T {
  while (!tryToTake(lock)) {
    if (isAbandoned(lock)) release(lock);
    else blockFor(RETRY_MS);
  }
  try {
    return step();
  } finally {
    release(lock);
  }
}

function tryToTake(lock: string): boolean {
  try {
    mkdirSync(lock);
    return true;
  } catch (error) {
    if (findErrorCode(error) !== 'EEXIST') throw error;
    return false;
  }
}

function isAbandoned(lock: string): boolean {
  const stats = statSync(lock, { throwIfNoEntry: false });
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > LONGEST_HOLD_MS;
}

const release = (lock: string): void => rmSync(lock, { recursive: true, force: true });
