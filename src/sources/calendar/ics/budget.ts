import { Refusal } from '../../../core/refusal';

/**
 * A budget bounds the work on a stranger's rules. It counts steps and not time, so that a calendar
 * gives the same answer on a busy machine. A step is about the work of testing one day against a rule.
 */
export class Budget {
  /** Steps are also taken from `whole`, the budget of which this is a share. */
  constructor(
    private steps: number,
    private readonly whole?: Budget,
  ) {}

  spend(steps: number): void {
    this.steps -= steps;
    if (this.steps < 0) throw new Refusal('too-large', 'it takes too long to work out');
    this.whole?.spend(steps);
  }
}
