// This file reads what a client sends to its hook. It uses no stream, since loading Node's streams
// would take all the time that the guard has for a call.
import { fstatSync, readSync } from 'node:fs';
import { ignoreFailure } from '../../core/failures';
import { blockFor } from '../../disk/block';
import { findErrorCode } from '../../disk/errors';

/** No event that a model could cause is this long, and a longer one could exhaust the memory. */
export const LONGEST_INPUT = 64 * 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;
const LONGEST_WAIT_MS = 3000;

/** A terminal gives no input, and an overlong input counts as none. */
export function readInput(): string {
  if (fstatSync(0).isCharacterDevice()) return '';
  const chunks: Buffer[] = [];
  let length = 0;
  for (let chunk; (chunk = readChunk()).length > 0;) {
    length += chunk.length;
    if (length <= LONGEST_INPUT) chunks.push(chunk);
    // Most events come in one piece, and then the hook need not wait for its input to be closed.
    if (length === chunk.length && ignoreFailure((): unknown => JSON.parse(chunk.toString())))
      break;
  }
  return length > LONGEST_INPUT ? '' : Buffer.concat(chunks).toString();
}

function readChunk(): Buffer {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (const giveUpAt = Date.now() + LONGEST_WAIT_MS; Date.now() < giveUpAt;) {
    try {
      return buffer.subarray(0, readSync(0, buffer));
    } catch (error) {
      // EAGAIN means that the pipe has nothing yet. Any other error ends the input, since Windows reports the end as one.
      if (findErrorCode(error) !== 'EAGAIN') break;
      blockFor(1);
    }
  }
  return Buffer.of();
}
