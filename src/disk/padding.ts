// A file that is changed in place is padded with a blank line, so that both versions have one length.

export const NEWLINE = 0x0a;

export function padded(bytes: Buffer, length: number): Buffer {
  if (bytes.length === length) return bytes;
  return Buffer.concat([bytes, Buffer.alloc(length - bytes.length - 1, ' '), Buffer.of(NEWLINE)]);
}

/** The blank line that makes up the difference between two versions. */
export const paddingBetween = (before: Buffer, after: Buffer): Buffer =>
  padded(Buffer.alloc(0), Math.abs(after.length - before.length));

export function firstDifference(a: Buffer, b: Buffer): number {
  const length = Math.min(a.length, b.length);
  let at = 0;
  while (at < length && a[at] === b[at]) at++;
  return at;
}

/** Whether a file is at some point on the way between two contents, where a killed or late writer could leave it. */
export function isPartWay(bytes: Buffer, before: Buffer, after: Buffer): boolean {
  const length = Math.max(before.length, after.length);
  if (bytes.length > length || bytes.length < Math.min(before.length, after.length)) return false;
  const [from, to] = [padded(before, length), padded(after, length)];
  if (bytes.length < length)
    return (
      (bytes.length >= before.length || bytes.length === after.length) &&
      from.subarray(0, bytes.length).equals(bytes)
    );
  // A write and its rollback both run from the start, so either version can be the first part.
  const isMix = (front: Buffer, back: Buffer): boolean => {
    const at = firstDifference(bytes, front);
    return bytes.subarray(at).equals(back.subarray(at));
  };
  return isMix(to, from) || isMix(from, to);
}
