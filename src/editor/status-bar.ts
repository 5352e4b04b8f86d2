import * as vscode from 'vscode';
import { describeFreshness } from './window/freshness';
import type { Session } from './window/session';
import { describeNowAndNext } from './window/times';

/** Creates the item that says how many tasks are open today, and how old that answer is. */
export function createFreshnessItem(session: Session): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem('freshness', vscode.StatusBarAlignment.Left, -10);
  item.name = 'Freshlist';
  item.command = 'freshlist.refresh';
  session.onDidChange(() => {
    const { snapshot, crash } = session;
    const stopped = crash && {
      text: '$(warning) Freshlist stopped',
      isWarning: true,
      lines: [crash],
    };
    const freshness = stopped ?? (snapshot && describeFreshness(snapshot));
    if (!freshness) {
      item.hide();
      return;
    }
    const { text, lines } = freshness;
    item.text = text;
    item.tooltip = [...lines, 'Click to refresh'].join('\n');
    item.accessibilityInformation = {
      label: `Freshlist: ${lines.join('. ')}`,
      role: 'button',
    };
    item.backgroundColor = freshness.isWarning
      ? new vscode.ThemeColor('statusBarItem.warningBackground')
      : undefined;
    item.show();
  });
  return item;
}

/** Creates the item that says what is on now or next. Beside the time of the read, that would pass for its start. */
export function createNowItem(session: Session): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem('now', vscode.StatusBarAlignment.Left, -11);
  item.name = 'Freshlist: Now and Next';
  item.command = 'freshlist.planToday';
  session.onDidChange(() => {
    const { snapshot, crash } = session;
    const hours = !crash && snapshot && describeNowAndNext(snapshot.nowAndNext, snapshot.clock);
    if (!hours || !hours.text) {
      item.hide();
      return;
    }
    item.text = `$(watch) ${hours.text}`;
    item.tooltip = [...hours.lines, 'Click to open the Plan page'].join('\n');
    item.accessibilityInformation = { label: hours.lines.join('. '), role: 'button' };
    item.show();
  });
  return item;
}
