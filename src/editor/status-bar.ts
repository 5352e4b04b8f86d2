import * as vscode from 'vscode';
import { freshnessOf, type Freshness } from './window/freshness';
import type { Session } from './window/session';

/** One item: how many tasks are open today, and how old that answer is. */
export function createStatusBar(session: Session): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem('freshness', vscode.StatusBarAlignment.Left, -10);
  item.name = 'Freshlist';
  item.command = 'freshlist.refresh';
  session.onDidChange(() => {
    const freshness = current(session);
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

function current({ snapshot, crash }: Session): Omit<Freshness, 'warning'> | undefined {
  if (crash) return { text: '$(warning) Freshlist stopped', isWarning: true, lines: [crash] };
  return snapshot && freshnessOf(snapshot);
}
