import * as vscode from 'vscode';
import { joinParts } from '../core/words';
import { describeFreshness } from './window/freshness';
import type { Session } from './window/session';
import { describeNowAndNext } from './window/times';

/** Creates the one item that says how many tasks are open today, how old that answer is, and what is on now or next. */
export function createStatusBar(session: Session): vscode.StatusBarItem {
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
    const hours = snapshot && describeNowAndNext(snapshot.nowAndNext, snapshot.clock);
    const lines = [...freshness.lines, ...(hours?.lines ?? [])];
    item.text = joinParts([freshness.text, hours?.text]);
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
