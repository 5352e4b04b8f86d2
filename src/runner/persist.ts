// This file repeats a step through errors that may pass.
import { setTimeout as sleep } from 'node:timers/promises';
import { classifyError, type Code } from '../core/refusal';

const RETRY_MS = 1000;
const PASSING: readonly Code[] = ['busy', 'unavailable', 'unreachable', 'server-error'];
/**
 * An id finds no single line while a merge rewrites its note, or between the tick of an equal line and
 * the move of the claim. That is over in a moment or never, so such a step gets only a few tries.
 */
const UNSETTLED: readonly Code[] = ['not-found', 'ambiguous'];
const UNSETTLED_TRIES = 3;

export async function persist<T>(step: () => Promise<T>, isTooLate: () => boolean): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await step();
    } catch (error) {
      const code = classifyError(error);
      const mayPass =
        PASSING.includes(code) || (UNSETTLED.includes(code) && tries < UNSETTLED_TRIES);
      if (!mayPass || isTooLate()) throw error;
      await sleep(RETRY_MS);
    }
  }
}
