// This file reads a hook's standard input. It is light.

/** No event that a model could cause is this long, and a longer one could exhaust the memory. */
const LONGEST_INPUT = 64 * 1024 * 1024;
/** A client that never closes the input must not keep its agent waiting. */
const LONGEST_SILENCE_MS = 2000;

/** Never fails. A hook that is run by hand has no input, and an overlong input counts as none. */
export function readInput(input: NodeJS.ReadStream): Promise<string> {
  if (input.isTTY) return Promise.resolve('');
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const finish = (): void => {
      clearTimeout(timer);
      resolve(length > LONGEST_INPUT ? '' : Buffer.concat(chunks).toString());
    };
    const timer = setTimeout(finish, LONGEST_SILENCE_MS);
    input.on('end', finish).on('error', finish);
    input.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length > LONGEST_INPUT) return;
      chunks.push(chunk);
      timer.refresh();
    });
  });
}
