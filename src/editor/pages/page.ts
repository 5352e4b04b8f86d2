import * as vscode from 'vscode';
import { runCommand } from '../commands/register';
import type { RowSubject } from '../commands/subject';
import type { ReviewKind, Snapshot } from '../engine/protocol';
import type { Session } from '../window/session';
import type { OpenTarget } from '../sidebar/row';
import { type Html, html } from './html';

/** What the page's script sends, which is only ever data that the page was drawn with. */
type PageMessage =
  'ready' | { opens: OpenTarget } | { ticket: number; command: string; subject: RowSubject };

export interface PageKind {
  /** The command that shows it, without `freshlist.`. VS Code knows a restored tab by it too. */
  command: string;
  title: string;
  render(snapshot: Snapshot): Html | undefined;
  review?: ReviewKind;
}

/** A page in an editor tab that follows the session's snapshot, and comes back after a reload. */
export class WebviewPage implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private readonly restorer: vscode.Disposable;

  constructor(
    private readonly session: Session,
    private readonly kind: PageKind,
  ) {
    this.restorer = vscode.window.registerWebviewPanelSerializer(`freshlist.${kind.command}`, {
      deserializeWebviewPanel: async (panel) => {
        if (this.panel) panel.dispose();
        else this.attach(panel);
        await session.refresh('decision');
      },
    });
  }

  async show(): Promise<void> {
    const { engine } = this.session;
    const { command, title } = this.kind;
    if (this.panel) this.panel.reveal();
    else
      this.attach(
        vscode.window.createWebviewPanel(`freshlist.${command}`, title, vscode.ViewColumn.Active, {
          enableFindWidget: true,
        }),
      );
    await engine.refresh('decision');
  }

  /** The tab is left to VS Code, which would not restore one that was closed as the window went. */
  dispose(): void {
    this.restorer.dispose();
  }

  private attach(panel: vscode.WebviewPanel): void {
    const { session, kind } = this;
    const { webview } = panel;
    const media = vscode.Uri.joinPath(session.context.extensionUri, 'media');
    // The body is sent as a message: setting `html` again would lose the scroll position.
    const draw = (answers?: number): void => {
      const body = session.snapshot
        ? kind.render(session.snapshot)
        : html`<p class="quiet">${session.crash ?? 'Nothing has been read.'}</p>`;
      if (this.panel === panel && panel.visible)
        void webview.postMessage({ markup: body?.markup, answers });
    };
    const listeners = vscode.Disposable.from(
      session.onDidChange(() => draw()),
      webview.onDidReceiveMessage(async (message: PageMessage) => {
        if (message === 'ready') {
          draw();
          await session.refresh('hint');
        } else if ('opens' in message) await runCommand('open', message.opens);
        else {
          await runCommand(message.command, message.subject);
          draw(message.ticket);
        }
      }),
    );
    const setPanel = (now: vscode.WebviewPanel | undefined): void => {
      this.panel = now;
      if (kind.review) session.setReviewOpen(kind.review, now !== undefined);
    };
    panel.onDidDispose(() => {
      listeners.dispose();
      setPanel(undefined);
    });
    setPanel(panel);
    panel.iconPath = vscode.Uri.joinPath(media, 'icon.png');
    webview.options = { enableScripts: true, localResourceRoots: [media] };
    webview.html = frame(webview, media).markup;
  }
}

function frame(webview: vscode.Webview, media: vscode.Uri): Html {
  const source = (name: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(media, name)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <link rel="stylesheet" href="${source('page.css')}" />
      </head>
      <body>
        <main><p class="quiet">Reading…</p></main>
        <p class="hold-notice quiet" role="status" hidden>Rows move when you pause</p>
        <script src="${source('page.js')}"></script>
      </body>
    </html>`;
}
