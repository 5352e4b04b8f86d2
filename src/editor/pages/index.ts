import * as vscode from 'vscode';
import { registerCommands } from '../commands/register';
import { Session } from '../window/session';
import type { Sidebar } from '../sidebar/tree';
import { type PageKind, WebviewPage } from './page';
import { reportPage } from './report';
import { dailyPage, weeklyPage } from './review';

const PAGES: PageKind[] = [
  { command: 'dailyReview', title: 'Daily Review', render: dailyPage, review: 'daily' },
  { command: 'weeklyReview', title: 'Weekly Review', render: weeklyPage, review: 'weekly' },
  { command: 'freshnessReport', title: 'Freshness Report', render: reportPage },
];

/** Every page, with the command that shows it. */
export const registerPages = (session: Session, sidebar: Sidebar): vscode.Disposable =>
  vscode.Disposable.from(
    ...PAGES.flatMap((kind) => {
      const page = new WebviewPage(session, kind);
      return [page, registerCommands(session, sidebar, { [kind.command]: () => page.show() })];
    }),
  );
