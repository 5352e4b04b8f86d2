/** Pauses the whole thread, for code that cannot await. Nothing ever wakes this wait before its time. */
export function blockFor(ms: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}
