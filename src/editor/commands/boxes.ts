// These are the kinds of box that a dialogue shows. Each gives undefined if the user backs out.

import { setTimeout } from 'node:timers/promises';
import * as vscode from 'vscode';
import { folded } from '../../disk/paths';
import type { Dialogue, Form } from './dialogue';

interface BoxOptions {
  title: string;
  placeholder?: string;
  /** The box starts with its suggestion selected. */
  suggestion?: string;
  ignoreFocusOut?: boolean;
}

export async function askText(
  dialogue: Dialogue,
  { suggestion, ...options }: BoxOptions & { prompt: string },
): Promise<string | undefined> {
  const line = await dialogue.read(() => ({
    box: Object.assign(vscode.window.createInputBox(), options),
    suggestion,
  }));
  return line?.text;
}

/** Asks for one item of a fixed list, which VS Code filters. */
export function pickOne<T extends vscode.QuickPickItem>(
  dialogue: Dialogue,
  options: Pick<BoxOptions, 'title' | 'placeholder'>,
  items: T[],
): Promise<T | undefined> {
  const create = (): Form<T> => {
    const box = Object.assign(vscode.window.createQuickPick<T>(), options, { items });
    return { box, selected: () => box.selectedItems[0] };
  };
  return readChoice(dialogue, create, (typed) => findByLabel(items, typed));
}

/** Finds the shortest label that starts with the words, as VS Code would, or else the first with them. */
function findByLabel<T extends vscode.QuickPickItem>(items: T[], typed: string): T | undefined {
  const words = folded(typed.trim());
  const plain = ({ label }: T): string => folded(label.replace(/^\$\([\w-]+\) /, ''));
  const [closest] = items
    .filter((item) => plain(item).startsWith(words))
    .sort((a, b) => plain(a).length - plain(b).length);
  return closest ?? items.find((item) => plain(item).includes(words));
}

export interface Offers<T> {
  items: T[];
  /** Enter takes the preferred item unless the user moves. */
  preferred: T | undefined;
  title?: string;
  placeholder?: string;
}

export const preferFirst = <T>(items: T[]): Offers<T> => ({ items, preferred: items[0] });

/** A row with `retypes` is no answer. Enter on it puts those words in the box. */
export type TypedItem = vscode.QuickPickItem & { retypes?: string };

export type Button = vscode.QuickInputButton & { run(typed: string): unknown };

/** Asks for one item of a list that is worked out from what is typed. */
export function pickAsTyped<T extends TypedItem>(
  dialogue: Dialogue,
  { suggestion, button, ...options }: BoxOptions & { button?: Button | undefined },
  offersFor: (typed: string) => Offers<T> | Promise<Offers<T>>,
): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const create = (): Form<T> => {
      const box = vscode.window.createQuickPick<T>();
      let latest = 0;
      let shown: number | undefined;
      const offer = async (): Promise<void> => {
        const turn = ++latest;
        const { items, preferred, ...texts } = await offersFor(box.value);
        if (turn !== latest) return;
        const rows = items.map((item) => ({ ...item, alwaysShow: true }));
        // Without `activeItems`, VS Code would move to whichever label best matches the typing.
        const activeItems = rows.filter((_, index) => items[index] === preferred);
        Object.assign(box, texts, { items: rows, activeItems, busy: false });
        await untilShown();
        shown = turn;
      };
      const startOffer = (): void => void offer().catch(reject);
      Object.assign(box, options, { busy: true, buttons: button ? [button] : [] });
      box.onDidChangeValue(startOffer);
      box.onDidTriggerButton(() => button?.run(box.value));
      // The dialogue has given the box its text by then.
      queueMicrotask(startOffer);
      // Enter can come before the list has caught up with the typing. The selection is then a row
      // that VS Code chose, or none.
      return {
        box,
        suggestion,
        selected: () => (shown === latest ? box.selectedItems[0] : undefined),
      };
    };
    const prefer = async (typed: string): Promise<T | undefined> =>
      (await offersFor(typed)).preferred;
    readChoice(dialogue, create, prefer).then(resolve, reject);
  });
}

/** Asks until a line is an answer. `interpret` finds the row for a line that came with none. */
async function readChoice<T extends TypedItem>(
  dialogue: Dialogue,
  create: () => Form<T>,
  interpret: (typed: string) => T | undefined | Promise<T | undefined>,
): Promise<T | undefined> {
  for (;;) {
    const line = await dialogue.read(create);
    if (!line) return undefined;
    // A bare Enter would take a row that the user has not seen.
    const isBlind = line.isUnseen && !line.text.trim();
    const item = line.selected ?? (isBlind ? undefined : await interpret(line.text));
    if (item && item.retypes === undefined) return item;
    dialogue.putBack(item?.retypes ?? line.text);
  }
}

/** Waits until the list is drawn. Messages keep their order, so an Enter on the old list comes first. */
async function untilShown(): Promise<void> {
  // VS Code sends a box's changes from a timer of its own, which this one follows.
  await setTimeout(0);
  await vscode.commands.executeCommand('noop');
}
