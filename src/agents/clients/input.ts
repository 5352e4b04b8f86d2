// This file reads a hook's standard input. It is light.

/** No event that a model could cause is this long, and a longer one could exhaust the memory. */
const LONGEST_INPUT = 64 * 1024 * 1024;
/** On a machine so slow that the deadline passed during start-up, what is ready can still arrive. */
const SHORTEST_WAIT_MS = 500;

/**
 * Never fails. A hook that is run by hand has no input, and an overlong input counts as none. A client
 * may never close the input, so the reading ends at a deadline, which counts from the start of the process.
 */
export function readInput(input: NodeJS.ReadStream, deadlineMs: number): Promise<string> {
  if (input.isTTY) return Promise.resolve('');
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let length = 0;
    const finish = (): void => {
      clearTimeout(timer);
      resolve(length > LONGEST_INPUT ? '' : Buffer.concat(chunks).toString());
    };
    const timer = setTimeout(
      finish,
      Math.max(SHORTEST_WAIT_MS, deadlineMs - process.uptime() * 1000),
    );
    input.on('end', finish).on('error', finish);
    input.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length <= LONGEST_INPUT) chunks.push(chunk);
    });
  });
}
