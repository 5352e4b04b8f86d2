import * as vscode from 'vscode';
import type { QueryBlock } from '../../query';
import { findLanguage } from '../../query/fences';
import { whenRead } from '../window/freshness';
import { html } from './html';
import type { Session } from '../window/session';
import { linkTo, resultMarkup } from './markup';

/** This is the little of markdown-it that a rule for fences needs. */
export interface MarkdownIt {
  renderer: { rules: { fence: FenceRule } };
}
type FenceRule = (
  tokens: { info: string; content: string }[],
  index: number,
  options: unknown,
  env: { currentDocument?: vscode.Uri } | undefined,
  renderer: unknown,
) => string;

interface PreviewedBlock {
  uri: vscode.Uri;
  block: QueryBlock;
  markup?: string;
}

const MOST_TASKS = 500;
const REDRAW_MS = 1000;

const refreshPreviews = (): Thenable<unknown> =>
  vscode.commands.executeCommand('markdown.preview.refresh');

/**
 * Runs `tasks` and `freshlist` blocks in the Markdown preview. A markdown-it rule cannot wait, so it
 * draws the last result with its time, and the preview is refreshed when a read gives another.
 */
export class BlockPreview {
  /** Previews have drawn these blocks since the last refresh, which makes each preview draw again. */
  private drawn = new Map<string, PreviewedBlock>();
  private known = new Map<string, PreviewedBlock>();

  constructor(private readonly session: Session) {
    session.onDidChange(() => this.updateSoon());
  }

  extend(markdown: MarkdownIt): MarkdownIt {
    const { rules } = markdown.renderer;
    const { fence } = rules;
    rules.fence = (tokens, index, options, env, renderer) =>
      this.render(env?.currentDocument, tokens[index]) ??
      fence(tokens, index, options, env, renderer);
    return markdown;
  }

  /** Outside the vault a block stays code: a cloned README has no call to show the user's tasks. */
  private render(
    uri: vscode.Uri | undefined,
    token: { info: string; content: string } | undefined,
  ): string | undefined {
    const language = findLanguage(token?.info ?? '');
    if (!uri || !token || !language) return undefined;

    const key = [uri.toString(), language, token.content].join('\n');
    const block = { language, text: token.content, line: 0, heading: undefined, columns: [] };
    const previewed = this.known.get(key) ?? { uri, block };
    const isFirstDrawing = !this.drawn.has(key);
    this.drawn.set(key, previewed);
    if (!this.session.vaults.locate(uri)) return undefined;
    if (previewed.markup === undefined) void this.session.refresh('hint');
    // A read that ended between the refresh and this drawing has passed the block over.
    else if (isFirstDrawing) this.updateSoon();
    return previewed.markup ?? html`<div class="freshlist freshlist-quiet">Reading…</div>`.markup;
  }

  private updateSoon(): void {
    this.session.runInBackground('previews', () => this.update());
  }

  private async update(): Promise<void> {
    let hasChanged = false;
    for (const previewed of [...this.drawn.values()]) {
      const markup = await this.renderResult(previewed);
      hasChanged ||= markup !== previewed.markup;
      previewed.markup = markup;
    }
    if (!hasChanged) return;
    this.known = this.drawn;
    this.drawn = new Map();
    await refreshPreviews();
    // VS Code drops a refresh that comes while a preview has a lesser one pending.
    setTimeout(() => void (this.drawn.size === 0 && refreshPreviews()), REDRAW_MS);
  }

  private async renderResult({ uri, block }: PreviewedBlock): Promise<string | undefined> {
    const { session } = this;
    const { snapshot, crash } = session;
    const note = session.vaults.locate(uri);
    if (!note) return undefined;
    if (!snapshot) return crash && html`<p class="freshlist-error">${crash}</p>`.markup;
    // A note that has been deleted keeps its preview for a moment.
    const document = await Promise.resolve(vscode.workspace.openTextDocument(uri)).catch(
      () => undefined,
    );
    const [result] = await session.engine.runBlocks(
      { ...note, text: document?.getText() ?? '' },
      MOST_TASKS,
      [block],
    );
    // The preview takes its direction from the first letter that no `dir` covers, which must not be a task's.
    return (
      result &&
      html`<div class="freshlist" dir="ltr">
        ${resultMarkup(result, snapshot.clock, (task) => linkTo(session, task, uri))}<span
          class="freshlist-quiet"
          >${whenRead(snapshot)}</span
        >
      </div>`.markup
    );
  }
}
