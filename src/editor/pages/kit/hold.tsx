const HOLD_MS = 5000;

/**
 * A hold lets no row come, go or move until the user has paused. Otherwise the rows below a finished
 * one would move up, and the next click would reach a task that the user was not aiming at.
 */
export class Hold {
  private timer: number | undefined;
  /** The pointer is dragging, or is on a box or a button that it has not clicked yet. */
  private isAiming = false;
  private isPinned = false;

  constructor(
    private readonly isBusy: () => boolean,
    private readonly onEnd: () => void,
  ) {
    for (const type of ['pointermove', 'pointerdown', 'wheel'] as const)
      addEventListener(type, ({ target, buttons }) => {
        if (!(target instanceof Element)) return;
        this.isAiming = buttons > 0 || target.matches('button, input');
        if (target.closest('li, button')) this.extend();
      });
    for (const type of ['pointerup', 'pointerout', 'blur', 'keydown'])
      addEventListener(type, () => (this.isAiming = false));
    addEventListener('keydown', (event) => {
      if (this.isActive) this.extend();
      if (event.repeat && event.key === 'Enter') event.preventDefault();
    });
  }

  get isActive(): boolean {
    return this.isPinned || this.timer !== undefined;
  }

  extend(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.isAiming || this.isBusy()) this.extend();
      else this.end();
    }, HOLD_MS);
  }

  /** Holds the rows however long the user pauses, until `release`. */
  pin(): void {
    this.isPinned = true;
  }

  release(): void {
    this.isPinned = false;
    this.end();
  }

  end(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.onEnd();
  }
}
