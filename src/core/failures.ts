import { describeError, Refusal, type Code } from './refusal';

/** Runs a step that may fail in any way without harm, and gives undefined if it does. */
export function ignoreFailure<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

/** Runs a step, and refuses if it fails. `explain` is given the failure's own message. */
export function refuseOnFailure<T>(
  code: Code,
  explain: (cause: string) => string,
  step: () => T,
): T {
  try {
    return step();
  } catch (error) {
    throw new Refusal(code, explain(describeError(error)));
  }
}

/** Makes the refusal of a change, which assures the user that the notes are as they were. */
export const refuseWrite = (code: Code, cause: string): Refusal =>
  new Refusal(code, `${cause} Nothing was written.`);
