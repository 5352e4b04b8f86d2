import { describeError, Refusal } from '../core/refusal';

const CAUSES: Record<string, string> = {
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOENT: 'it does not exist',
  ENOTDIR: 'part of its path is not a folder',
  EEXIST: 'a file is in the way',
  EISDIR: 'it is a folder',
  ELOOP: 'its links go round in a loop',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it would be larger than the system allows',
  EROFS: 'the disk is read-only',
  EBUSY: 'another program is holding it',
  UNKNOWN: 'another program may be holding it',
};

/** Finds the code that the system gave an error, such as ENOENT. */
export function findErrorCode(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' && !(error instanceof Refusal) ? code : undefined;
}

/** Says why a file operation failed, in words that can end a sentence. */
export const describeCause = (error: unknown): string =>
  (error as { errno?: unknown } | undefined)?.errno === DATALESS &&
  findErrorCode(error) !== 'EAGAIN'
    ? 'iCloud has not downloaded it. Choose Download Now on it in Finder'
    : (CAUSES[findErrorCode(error) ?? ''] ?? describeError(error));

/** macOS gives this nameless error for a file that is only in the cloud. On Linux the number is EAGAIN's. */
const DATALESS = -11;

/** Runs a step whose failure with one of these codes is an answer, not an error. */
export function ignoreCodes<T>(codes: string[], step: () => T): T | undefined {
  try {
    return step();
  } catch (error) {
    if (codes.includes(findErrorCode(error) ?? '')) return undefined;
    throw error;
  }
}
