import type * as vscode from 'vscode';

const HOLD_MS = 5000;

/**
 * A hold is the time after a tick in which no row may come, go or move. Otherwise the rows below a
 * finished one would move up, and the next click would finish a task that the user was not aiming
 * at.
 */
export class Hold {
  private timer: NodeJS.Timeout | undefined;
  private running = 0;

  constructor(
    private readonly view: vscode.TreeView<unknown>,
    private readonly onEnd: () => void,
  ) {
    view.onDidChangeSelection(() => this.timer?.refresh());
    view.onDidChangeVisibility(({ visible }) => {
      if (!visible) this.end();
    });
  }

  get isActive(): boolean {
    return this.timer !== undefined;
  }

  /** Holds the rows for some seconds from this moment. */
  begin(): void {
    if (!this.view.visible) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.running === 0) this.end();
    }, HOLD_MS);
  }

  /** Holds the rows while a job runs, however slow it is, and for some seconds after. */
  async during<T>(job: () => Promise<T>): Promise<T> {
    this.begin();
    this.running++;
    try {
      return await job();
    } finally {
      this.running--;
      this.timer?.refresh();
    }
  }

  end(): void {
    if (!this.timer) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.onEnd();
  }
}
