import * as vscode from 'vscode';
import { describeFreshness } from './window/freshness';
import type { Session } from './window/session';

/** Creates the one item that says how many tasks are open today, and how old that answer is. */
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
    item.text = freshness.text;
    item.tooltip = [...freshness.lines, 'Click to refresh'].join('\n');
    item.accessibilityInformation = {
      label: `Freshlist: ${freshness.lines.join('. ')}`,
      role: 'button',
    };
    item.backgroundColor = freshness.isWarning
      ? new vscode.ThemeColor('statusBarItem.warningBackground')
      : undefined;
    item.show();
  });
  return item;
}
