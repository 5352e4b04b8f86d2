import type { Stats } from 'node:fs';

/** The stats that vouch for a note's content. */
export type Stamp = Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino'>;

export const isSameStamp = (a: Stamp, b: Stamp): boolean =>
  a.size === b.size && a.mtimeMs === b.mtimeMs && a.ctimeMs === b.ctimeMs && a.ino === b.ino;

const FIELDS = 4;
export const STAMP_BYTES = FIELDS * Float64Array.BYTES_PER_ELEMENT;

/** Many stamps in one block of memory, which the index stores as it is. */
export class Stamps {
  private readonly values: Float64Array;

  constructor(memory: ArrayBufferLike) {
    this.values = new Float64Array(memory);
  }

  at(index: number): Stamp {
    const { values } = this;
    const start = index * FIELDS;
    return {
      size: values[start] ?? NaN,
      mtimeMs: values[start + 1] ?? NaN,
      ctimeMs: values[start + 2] ?? NaN,
      ino: values[start + 3] ?? NaN,
    };
  }

  set(index: number, { size, mtimeMs, ctimeMs, ino }: Stamp): void {
    const { values } = this;
    const start = index * FIELDS;
    values[start] = size;
    values[start + 1] = mtimeMs;
    values[start + 2] = ctimeMs;
    values[start + 3] = ino;
  }
}
