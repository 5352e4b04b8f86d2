import { isAbsolute } from 'node:path';
import type { ActivityEvent } from '../core/answers';
import type { Clock } from '../core/clock';
import { Refusal } from '../core/refusal';
import type { SharedRuns } from '../core/shared-runs';
import { listInWords } from '../core/words';
import { folded, pathWithin } from '../disk/paths';
import type { Reading, Source } from '../sources/contract/source';
import { nameVault, type Vault } from '../vault';
import type { DayView } from './day-view';
import type { Owners } from './owners';

/** A stored event also says where its task was. */
export interface PlacedEvent extends Omit<ActivityEvent, 'what'> {
  path?: string;
  /** A finished task had these ids, before the change and after it, without a vault's tag. */
  lines?: string[];
  /** The task could not be ticked, so its claim was released when the work was done. */
  isWorked?: boolean;
}

/** Reading the day needs this much of the app. */
export interface DayContext {
  /** These are the open sources of tasks, with the vaults first. */
  sources: Source[];
  /** These sources have only events. They are read only by way of `withEvents`, so no claim or change waits for one. */
  eventSources: Source[];
  vaults: Vault[];
  claims: {
    ownersIfKnown(): Promise<Owners>;
    activity: { list(options: { onlyOutcomes: true }): Promise<PlacedEvent[]> };
    marks: { recordArrivals(view: DayView): Promise<void> };
  };
  /** Requests that arrive together share their work through this queue. */
  shared: SharedRuns;
  observer?: { onRead(readings: Reading[]): void };
  /** Resolves for one caller in each turn of the event loop, so that a burst of them starves no timer. */
  takeTurn(): Promise<void>;
  clock(): Clock;
}

/** Returns the context for an answer that shows events, or takes them into account. */
export const withEvents = (context: DayContext): DayContext => ({
  ...context,
  sources: [...context.sources, ...context.eventSources],
  eventSources: [],
});

/** Returns the vault of that name, or the first vault if no name is given. */
export function chooseVault({ vaults }: Pick<DayContext, 'vaults'>, name?: string): Vault {
  const [first] = vaults;
  if (!first)
    throw new Refusal(
      'misconfigured',
      'That needs a vault, and none is chosen. Name one with --vault, or run Choose Vault in the editor.',
    );
  if (name === undefined) return first;
  const names = vaults.map(({ label, root }) => label ?? nameVault(root));
  const named = vaults[names.map(folded).indexOf(folded(name))];
  if (named) return named;
  const known = names.map((each) => `"${each}"`);
  throw new Refusal(
    'not-found',
    `There is no vault named "${name}". Name ${listInWords(known, 'or')}.`,
  );
}

/** Returns the vault of that name, or else the vault that an absolute path is in, or else the first vault. */
export function chooseVaultForNote(context: DayContext, path: string, name?: string): Vault {
  // A vault may lie in a folder that another excludes, and the inner one then holds the note.
  const [holder] = context.vaults
    .filter(({ root }) => isAbsolute(path) && pathWithin(root, path) !== undefined)
    .sort((a, b) => b.root.length - a.root.length);
  return chooseVault(context, name ?? holder?.label);
}

/**
 * Asks the vault of that name, or else every vault. A vault that fails is answered for by `recover`,
 * so that it does not hide the others. If all of them fail, so does this.
 */
export async function askVaults<T, Failed>(
  context: DayContext,
  name: string | undefined,
  ask: (vault: Vault) => Promise<T>,
  recover: (vault: Vault, error: unknown) => Failed,
): Promise<(T | Failed)[]> {
  const chosen = chooseVault(context, name);
  const vaults = name === undefined ? context.vaults : [chosen];
  let failures = 0;
  return Promise.all(
    vaults.map((vault) =>
      ask(vault).catch((error: unknown) => {
        if (++failures === vaults.length) throw error;
        return recover(vault, error);
      }),
    ),
  );
}
