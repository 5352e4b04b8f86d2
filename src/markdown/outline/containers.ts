import type { Cursor } from '../text/cursor';
import type { ListItem } from './spans';

export const CODE_INDENT = 4;
/** Every line is matched against every open container, so nesting is limited to keep a scan linear. */
const DEEPEST = 100;

/** A margin holds a run of lines that are all indented, and that are read as if they were not. */
type Container =
  | { kind: 'quote' }
  | { kind: 'item'; item: ListItem; width: number; isEmpty: boolean }
  | { kind: 'margin'; width: number };

/** This class keeps the quotes, list items and margins that are open at a line, outermost first. */
export class Containers {
  private readonly open: Container[] = [];
  /** The current line continues this many of the open containers. */
  private continued = 0;

  constructor(private readonly cursor: Cursor) {}

  get areContinued(): boolean {
    return this.continued === this.open.length;
  }

  get isEmpty(): boolean {
    return this.open.length === 0;
  }

  get isFull(): boolean {
    return this.continued >= DEEPEST;
  }

  get hasQuote(): boolean {
    return this.open.some(({ kind }) => kind === 'quote');
  }

  get innermostItem(): ListItem | undefined {
    for (let index = this.open.length - 1; index >= 0; index--) {
      const container = this.open[index];
      if (container?.kind === 'item') return container.item;
    }
    return undefined;
  }

  /** Moves the cursor past the marks and indents of the containers that its line continues. */
  continueOnLine(): void {
    const { cursor } = this;
    this.continued = 0;
    for (const container of this.open) {
      if (container.kind === 'quote') {
        if (cursor.indent >= CODE_INDENT || cursor.character !== '>') return;
        this.passQuoteMark();
      } else if (cursor.isBlank) {
        if (container.kind === 'item' && container.isEmpty) return;
      } else if (container.kind === 'item') {
        if (cursor.indent < container.width) return;
        cursor.useIndent(container.width);
        container.isEmpty = false;
      } else {
        if (cursor.indent < CODE_INDENT) return;
        container.width = Math.min(container.width, cursor.indent);
        cursor.useIndent(container.width);
      }
      this.continued++;
    }
  }

  /** Closes the containers that the current line does not continue. */
  closeRest(): void {
    if (!this.areContinued) this.open.length = this.continued;
  }

  openQuote(): void {
    this.passQuoteMark();
    this.continued = this.open.push({ kind: 'quote' });
  }

  /** The item's content is indented by `width`. */
  openItem(item: ListItem, width: number): void {
    this.continued = this.open.push({ kind: 'item', item, width, isEmpty: this.cursor.isBlank });
  }

  openMargin(): void {
    const width = this.cursor.indent;
    this.cursor.useIndent(width);
    this.continued = this.open.push({ kind: 'margin', width });
  }

  private passQuoteMark(): void {
    this.cursor.pass(1);
    if (this.cursor.indent > 0) this.cursor.useIndent(1);
  }
}
