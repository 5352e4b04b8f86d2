/** A tally counts how often each text occurs. */
export class Tally {
  private readonly counts = new Map<string, number>();

  constructor(texts: Iterable<string>) {
    for (const text of texts) this.counts.set(text, this.count(text) + 1);
  }

  count(text: string): number {
    return this.counts.get(text) ?? 0;
  }

  /** Uses up one occurrence, and returns false if none is left. */
  take(text: string): boolean {
    const count = this.count(text);
    if (count > 0) this.counts.set(text, count - 1);
    return count > 0;
  }
}
