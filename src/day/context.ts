import type { Clock } from '../core/clock';
import { Refusal } from '../core/refusal';
import type { SharedRuns } from '../core/shared-runs';
import { listInWords } from '../core/words';
import type { Reading, Source } from '../sources/contract/source';
import { nameVault, type Vault } from '../vault';
import type { Owners } from './owners';

/** What reading the day needs of the app. */
export interface DayContext {
  /** Every open source, with the vaults first. */
  sources: Source[];
  vaults: Vault[];
  claims: { ownersIfKnown(): Promise<Owners> };
  /** Lets requests that arrive together share their work. */
  shared: SharedRuns;
  observer?: { onRead(readings: Reading[]): void };
  /** Resolves for one caller in each turn of the event loop, so that a burst of them starves no timer. */
  takeTurn(): Promise<void>;
  clock(): Clock;
}

/** Returns the vault of that name, or the first vault if no name is given. */
export function chooseVault({ vaults }: Pick<DayContext, 'vaults'>, name?: string): Vault {
  const [first] = vaults;
  if (!first)
    throw new Refusal(
      'That needs a vault, and none is chosen. Name one with --vault, or run Choose Vault in the editor.',
    );
  if (name === undefined) return first;
  const names = vaults.map(({ label, root }) => label ?? nameVault(root));
  const named = vaults[names.indexOf(name.normalize())];
  if (named) return named;
  const known = names.map((each) => `"${each}"`);
  throw new Refusal(`There is no vault named "${name}". Name ${listInWords(known, 'or')}.`);
}
