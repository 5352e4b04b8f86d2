import * as vscode from 'vscode';

/** A form is the box of one question. */
export interface Form<T> {
  box: vscode.InputBox | vscode.QuickPick<vscode.QuickPickItem>;
  /** The box starts with its suggestion selected, unless the user has typed ahead. */
  suggestion?: string;
  /** Returns the row that Enter has just taken. */
  selected?(): T | undefined;
}

/** A line is what was typed up to an Enter. */
export interface Line<T> {
  text: string;
  /** A line is unseen if its Enter came before the user could have read the question. */
  isUnseen: boolean;
  selected?: T | undefined;
}

interface Entered {
  text: string;
  selected: unknown;
  /** `create` says which question's box took the Enter, unless the user had no time to read it. */
  create: (() => Form<unknown>) | undefined;
}

/** By every system's default, the two clicks of a double click are no further apart than this. */
const DOUBLE_CLICK_MS = 500;

/**
 * A dialogue is the boxes of one command. A box that closes hands the keyboard to the open note, so
 * each stays until the next replaces it. What is typed between two questions is kept for the
 * second, as a terminal would keep it.
 */
export class Dialogue {
  /** A long dialogue goes on after a write, and outlasts a click elsewhere. */
  isLong = false;
  /** `current` is the box on the screen, with the typed text that it shows and the way to make it again. */
  private current:
    { box: vscode.QuickInput; shown: string; create: () => Form<unknown> } | undefined;
  /** `text` is what was typed since the last Enter, in whichever boxes. */
  private text = '';
  /** These lines wait for a question to take them. An undefined line is an Escape. */
  private entered: (Entered | undefined)[] = [];
  /** `clickedAt` is when a row was last taken with nothing typed. */
  private clickedAt = -Infinity;
  private wake: (() => void) | undefined;
  private pause: NodeJS.Immediate | undefined;

  /** Keeps the keyboard in a busy box, unless the next question comes at once. */
  wait(title: string | undefined): void {
    clearImmediate(this.pause);
    this.pause = setImmediate(() => {
      if (this.entered.includes(undefined)) return;
      this.show(() => ({
        box: Object.assign(vscode.window.createQuickPick(), { title, busy: true }),
      }));
    });
  }

  /** Gives the keyboard back before a write, unless more questions are to follow it. */
  release(): void {
    if (!this.isLong) this.close();
  }

  /** Returns the next line, or undefined for Escape. `create` may be called several times, or never. */
  async read<T>(create: () => Form<T>): Promise<Line<T> | undefined> {
    if (this.entered.length === 0) {
      clearImmediate(this.pause);
      this.show(create);
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    const line = this.entered.shift();
    if (!line) return undefined;
    const { text, selected } = line;
    return line.create === create
      ? { text, isUnseen: false, selected: selected as T | undefined }
      : { text, isUnseen: true };
  }

  /**
   * Starts the next box with this text. Lines that were typed ahead are then out of step with the
   * questions, so they follow it in the box and answer nothing.
   */
  putBack(text = ''): void {
    const ahead = this.entered.map((line) => (line?.text ? `${line.text} ` : ''));
    this.text = [text, ...ahead, this.text].join('');
    this.entered = this.entered.filter((line) => !line);
  }

  private show(create: () => Form<unknown>): void {
    const form = create();
    const { box } = form;
    const current = (this.current = { box, shown: this.text, create });
    let suggestion = this.text ? undefined : form.suggestion;
    box.value = suggestion ?? this.text;
    // A quick pick takes a selection too, though its type has none.
    Object.assign(box, { valueSelection: [this.text.length, box.value.length] });
    if (this.isLong) box.ignoreFocusOut = true;

    box.onDidChangeValue((value) => {
      // VS Code reports the value that a box starts with as a change.
      if (value === suggestion) return;
      suggestion = undefined;
      this.text = repeatEdit(current.shown, value, this.text);
      current.shown = value;
    });
    box.onDidAccept(() => {
      // If some of the keys went to another box, this one's row was chosen by other words.
      const selected = current.shown === this.text ? form.selected?.() : undefined;
      const seen = this.isSecondClick() ? undefined : create;
      this.enter({ text: this.text || (suggestion ?? ''), selected, create: seen });
      if (this.current) this.wait(box.title);
    });
    box.onDidHide(() => {
      box.dispose();
      if (this.current === current) {
        this.current = undefined;
        this.enter(undefined);
      } else if (this.current && this.current.shown !== this.text) {
        // Keys reached this box while its successor was on its way. Setting the successor's value
        // would overwrite the keys that follow, so it is replaced in its turn.
        this.show(this.current.create);
      }
    });
    box.show();
  }

  /** In a long dialogue, the second click of a double click would settle an item that the user has not read. */
  private isSecondClick(): boolean {
    if (!this.isLong || this.text) return false;
    const now = performance.now();
    if (now - this.clickedAt < DOUBLE_CLICK_MS) return true;
    this.clickedAt = now;
    return false;
  }

  private enter(line: Entered | undefined): void {
    clearImmediate(this.pause);
    this.entered.push(line);
    this.text = '';
    this.wake?.();
  }

  close(): void {
    const { current } = this;
    clearImmediate(this.pause);
    this.current = undefined;
    this.entered = [];
    this.text = '';
    current?.box.dispose();
  }
}

/** Makes to the end of `text` the edit that turned `before` into `after`. */
function repeatEdit(before: string, after: string, text: string): string {
  let kept = 0;
  while (kept < before.length && before[kept] === after[kept]) kept++;
  return text.slice(0, Math.max(0, text.length - (before.length - kept))) + after.slice(kept);
}
