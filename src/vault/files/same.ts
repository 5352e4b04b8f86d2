/** Whether two lists hold the same objects, by identity, in the same order. */
export const isSameList = <T>(these: T[], those: T[]): boolean =>
  these === those ||
  (these.length === those.length && these.every((item, index) => item === those[index]));
