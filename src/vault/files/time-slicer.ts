import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 15;

/**
 * Reads a vault in slices. Synchronous file calls are several times faster than promises, and the
 * pauses let other sources, timers and requests get their turn meanwhile.
 */
export class TimeSlicer {
  private steps = 0;
  private sliceEndsAt = performance.now() + SLICE_MS;

  shouldYield(): boolean {
    return ++this.steps % 16 === 0 && performance.now() > this.sliceEndsAt;
  }

  async yieldTurn(): Promise<void> {
    await setImmediate();
    this.sliceEndsAt = performance.now() + SLICE_MS;
  }
}
