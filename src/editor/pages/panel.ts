import * as vscode from 'vscode';
import { describeError } from '../../core/refusal';
import { SharedRuns } from '../../core/shared-runs';
import type { Commands } from '../commands/register';
import { runCommand, type Session } from '../window/session';
import type { HostMessage, PageMessage, Redirect, Reply } from './kit/protocol';

export interface Page {
  /** The command shows the page, and VS Code knows a restored tab by the command's id too. */
  command: string;
  title: string;
  /** The build makes the page's script from the `view.tsx` in this folder. */
  folder: string;
  /** The page has these files of `media/`, in this order, after the styles that all pages share. */
  stylesheets?: string[];
  /** Asks the engine for the page's data, and returns the model that the view draws. */
  load(session: Session, query?: object): Promise<object>;
}

/** Returns the command that shows the page. Its tab is never disposed of here, since VS Code would then not restore it. */
export function registerPage(session: Session, page: Page): Commands {
  const viewType = `freshlist.${page.command}`;
  const loads = new SharedRuns();
  let tab: vscode.WebviewPanel | undefined;
  let query: object | undefined;
  let redirect: Redirect | undefined;

  // Loads run one at a time, so an older answer never replaces a newer one.
  const update = (...replies: Reply[]): Promise<void> =>
    loads.runFor(viewType, replies, async (all) => {
      const asker = tab;
      if (!asker?.visible) return;
      const answer = session.snapshot
        ? await page.load(session, query).catch(describeError)
        : (session.crash ?? 'Nothing has been read.');
      const message: HostMessage<object> = { answer, replies: all.flat() };
      if (tab === asker) void asker.webview.postMessage(message);
    });

  /** A hidden page is unloaded and would miss the message, so that waits until the page has spoken. */
  function sendRedirect(): void {
    if (redirect) void tab?.webview.postMessage(redirect);
    redirect = undefined;
  }

  function attach(panel: vscode.WebviewPanel): void {
    tab = panel;
    panel.onDidDispose(() => (tab = query = undefined));
    panel.webview.onDidReceiveMessage(async ({ ticket, request, ...message }: PageMessage) => {
      sendRedirect();
      query = message.query ?? query;
      if (!request) void session.refresh('hint');
      const result = request && (await runCommand(request.command, request.argument));
      await update({ ticket, result });
    });
    fillTab(panel, session.context.extensionUri, page);
  }

  session.keep(
    session.onDidChange(() => void update()),
    vscode.window.registerWebviewPanelSerializer(viewType, {
      async deserializeWebviewPanel(panel) {
        if (tab) panel.dispose();
        else attach(panel);
        await session.refresh('decision');
      },
    }),
  );
  return {
    async [page.command]({ session: { engine } }, given?: Partial<Redirect>) {
      redirect = given?.query && { query: given.query };
      if (tab?.visible) sendRedirect();
      const [column, options] = [vscode.ViewColumn.Active, { enableFindWidget: true }];
      if (tab) tab.reveal();
      else attach(vscode.window.createWebviewPanel(viewType, page.title, column, options));
      await engine.refresh('decision');
    },
  };
}

function fillTab(
  tab: vscode.WebviewPanel,
  root: vscode.Uri,
  { folder, stylesheets = [] }: Page,
): void {
  const { webview } = tab;
  const locate = (path: string): string =>
    webview.asWebviewUri(vscode.Uri.joinPath(root, path)).toString();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  const links = ['page.css', ...stylesheets].map(
    (name) => `<link rel="stylesheet" href="${locate(`media/${name}`)}" />`,
  );
  tab.iconPath = vscode.Uri.joinPath(root, 'media', 'icon.png');
  webview.options = { enableScripts: true, localResourceRoots: [root] };
  webview.html = `<!doctype html>
    <html lang="en">
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content="${policy}" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      ${links.join('')}
      <script defer src="${locate(`dist/page-${folder}.js`)}"></script>
    </html>`;
}
