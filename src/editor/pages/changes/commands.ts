// A row of Recent Changes opens its change with this command, and VS Code's diff editor reads its two sides from here.
import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import type { Comparison, LoggedChange } from '../../../core/changes';
import { getOrMake } from '../../../core/collections';
import { RecentMap } from '../../../core/recent-map';
import { shorten } from '../../../core/words';
import type { Commands } from '../../commands/register';
import { asLabel } from '../../window/escape';
import { tell } from '../../window/feedback';
import type { Session } from '../../window/session';

const SCHEME = 'freshlist-change';
const MOST_KEPT = 10;

/** A side's address holds all that it takes to make its text again, once its opening has been forgotten. */
interface Side {
  receipt: string;
  /** Each opening has its own id, because VS Code keeps a document's text and the note moves on. */
  opening: string;
  index: number;
  side: 'before' | 'after';
}

export function registerChanges(session: Session): Commands {
  // All the sides of one opening share one look at the notes, so they differ only by the change.
  const openings = new RecentMap<string, Promise<Comparison[]>>(MOST_KEPT);
  const compare = (receipt: string, opening: string): Promise<Comparison[]> =>
    getOrMake(openings, opening, () => session.engine.compareChange(receipt));

  session.keep(
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      async provideTextDocumentContent({ query }) {
        const { receipt, opening, index, side } = JSON.parse(query) as Side;
        const comparison = (await compare(receipt, opening))[index];
        return comparison && describeMove(comparison)[side];
      },
    }),
  );
  return {
    async showChange(_, change: LoggedChange) {
      const opening = randomUUID();
      await showComparisons(session, change, opening, await compare(change.receipt, opening));
    },
  };
}

/** A note that was only moved has the same text on both sides, so its two places are compared instead. */
function describeMove(comparison: Comparison): Pick<Comparison, Side['side']> {
  const { movedFrom, path = '', before, after } = comparison;
  if (!movedFrom || before !== after) return comparison;
  return { before: `The note is at ${movedFrom}\n`, after: `The note is at ${path}\n` };
}

async function showComparisons(
  { vaults }: Session,
  { receipt, summary }: LoggedChange,
  opening: string,
  comparisons: Comparison[],
): Promise<void> {
  const pairs = comparisons.map(({ vault, path, movedFrom = path, label }, index) => {
    // A side has its note's path, which gives the editor its name and language, and makes its vault the one in view.
    const locate = (side: Side['side'], note: string | undefined): vscode.Uri =>
      vscode.Uri.from({
        scheme: SCHEME,
        path: note ? vaults.toUri({ vault, path: note }).path : `/${label.replaceAll('/', '∕')}`,
        query: JSON.stringify({ receipt, opening, index, side } satisfies Side),
      });
    return [locate('before', movedFrom), locate('after', path)] as const;
  });
  const [first, second] = pairs;
  const title = asLabel(shorten(summary, 80));
  if (!first) tell('That change has nothing that can be shown.');
  else if (!second) await vscode.commands.executeCommand('vscode.diff', ...first, title);
  else {
    const resources = pairs.map(([before, after]) => [after, before, after]);
    await vscode.commands.executeCommand('vscode.changes', title, resources);
  }
}
