import * as vscode from 'vscode';
import { explainMisfit, mainReason } from '../../core/rank';
import type { Task } from '../../core/task';
import { orderSuggestions } from '../../core/timing';
import { joinParts, signed } from '../../core/words';
import { describeSource } from '../../sources';
import type { DaySnapshot } from '../engine/protocol';
import { withoutIcons } from '../window/escape';
import { describeFreshness } from '../window/freshness';
import type { Session } from '../window/session';
import { taskItem, type TaskItem } from './pick-task';

type Item = TaskItem | vscode.QuickPickItem;

/** Shows the top three as soon as the local sources have answered, and again once the others have. */
export async function pickNext(session: Session): Promise<Task | undefined> {
  const { engine } = session;
  const pick = vscode.window.createQuickPick<Item>();
  const chosen = new Promise<Task | undefined>((resolve) => {
    pick.onDidAccept(() => {
      const [item] = pick.selectedItems;
      if (item) resolve('task' in item ? item.task : undefined);
    });
    pick.onDidHide(() => resolve(undefined));
  });
  let isOpen = true;
  const draw = (isFinal: boolean): void => {
    if (!isOpen || !session.snapshot) return;
    const [active] = pick.activeItems;
    pick.items = listItems(session.snapshot, isFinal);
    // The row that Enter is about to take must not become another task.
    const same = pick.items.filter(
      (item) => active && 'task' in active && 'task' in item && item.task.id === active.task.id,
    );
    if (same.length > 0) pick.activeItems = same;
    pick.busy = !isFinal;
    pick.placeholder = isFinal
      ? 'The top three, read and verified just now'
      : 'The top three so far. Other sources are still being read.';
  };
  Object.assign(pick, { title: "What's Next?", busy: true });
  pick.show();
  const all = engine.refresh('decision');
  const drawn = Promise.all([all, session.readLocal().then(() => draw(false))]).then(() =>
    draw(true),
  );
  return Promise.race([chosen, drawn.then(() => chosen)]).finally(() => {
    isOpen = false;
    pick.dispose();
  });
}

function listItems(snapshot: DaySnapshot, isFinal: boolean): Item[] {
  const { next, fallback } = snapshot.lists;
  const items = orderSuggestions(next, fallback).map((each) => {
    // Until its source has answered this question, an issue is as the last read left it.
    const isVerified = each.verified && (isFinal || !describeSource(each.task.source)?.verifies);
    return {
      ...taskItem(each.task, snapshot.clock),
      description: withoutIcons(
        joinParts([
          each.task.vault,
          fallback.includes(each) ? 'from Anytime' : mainReason(each),
          explainMisfit(each),
          !isVerified && 'not verified',
        ]),
      ),
      detail: each.reasons.map(({ points, why }) => `${signed(points)} ${why}`).join(', '),
    };
  });
  const { isWarning, text } = describeFreshness(snapshot);
  if (isWarning) return [...items, { label: text, description: 'so this answer is partial' }];
  return items.length > 0 || !isFinal ? items : [{ label: 'Nothing to suggest' }];
}
