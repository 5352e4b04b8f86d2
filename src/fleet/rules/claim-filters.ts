// A vault's `claimWhere` narrows what any agent may claim.
import { problemInWords, type SourceStatus } from '../../core/answers';
import type { Day } from '../../core/day';
import type { DayTask } from '../../core/lists';
import { describeError, Refusal, summarizeError } from '../../core/refusal';
import type { Task } from '../../core/task';
import { matchesItem } from '../../day/matching';
import { parseFilter, type Filter } from '../../query';
import { checkVault, CONFIG_PATH, readConfig, unknownKeysInWords, type Vault } from '../../vault';
import type { FleetContext } from '../ledger/context';
import type { Lineage } from './families';

type ClaimFilter = { text: string; filter: Filter } | Refusal;

export class ClaimFilters {
  /** This maps a vault's label to its filter, or to the refusal that reading the filter met. */
  private readonly byVault = new Map<string | undefined, ClaimFilter>();
  private readonly vaults: Vault[];

  constructor({ vaults }: FleetContext, today: Day) {
    this.vaults = vaults;
    for (const vault of vaults) {
      const filter = readClaimFilter(vault, today);
      if (filter) this.byVault.set(vault.label, filter);
    }
  }

  get isEmpty(): boolean {
    return this.byVault.size === 0;
  }

  /** Says whether the `claimWhere` of a task's vault asks for notes by their path, and so for checklists too. */
  namesPath({ vault }: Task): boolean {
    const own = this.byVault.get(vault);
    return own !== undefined && !(own instanceof Refusal) && own.filter.namesPath;
  }

  /** Refuses if no vault's filter could be read. */
  check(): void {
    const faults = [...this.byVault].flatMap(([vault, filter]) =>
      filter instanceof Refusal ? problemInWords({ vault, message: describeError(filter) }) : [],
    );
    if (faults.length > 0 && faults.length === this.vaults.length)
      throw new Refusal('misconfigured', faults.join(' '));
  }

  /** Adds to a vault's status why none of its tasks is handed out, where the failure of its read does not say so. */
  addFault(status: SourceStatus): SourceStatus {
    const { vault, state, problems } = status;
    const filter = this.byVault.get(vault);
    if (!(filter instanceof Refusal) || state === 'failed') return status;
    return { ...status, problems: [...problems, { ...summarizeError(filter), vault }] };
  }

  /** Lists the filters that keep an item back. Each vault that has a line for it has a say, and the first speaks for the other sources. */
  listUnmet(lineage: Lineage, candidate: DayTask): ClaimFilter[] {
    if (this.isEmpty) return [];
    const { view } = lineage;
    const first = this.vaults[0]?.label;
    const twins = view.listTwins(candidate);
    const vaults = [candidate.task, ...twins].map(({ vault }) => vault ?? first);
    if (candidate.linksTo) vaults.push(first);
    const tagged = lineage.inheritTags(candidate);
    return [...new Set(vaults)]
      .flatMap((vault) => this.byVault.get(vault) ?? [])
      .filter((each) => each instanceof Refusal || !matchesItem(view, each.filter, tagged, twins));
  }
}

/** A vault whose `claimWhere` cannot be known gives a refusal, since it may mean to keep any task back. */
function readClaimFilter({ root, label }: Vault, today: Day): ClaimFilter | undefined {
  const nothing =
    label === undefined ? 'Nothing was claimed.' : 'Nothing was claimed from this vault.';
  let config: ReturnType<typeof readConfig>;
  try {
    if (label !== undefined) checkVault(root);
    config = readConfig(root);
  } catch (error) {
    return new Refusal('misconfigured', describeError(error));
  }
  const { claimWhere, unknownKeys } = config;
  const refuse = (cause: string): Refusal => new Refusal('misconfigured', `${nothing} ${cause}`);
  // A key that Freshlist does not know may be a misspelt `claimWhere`.
  if (unknownKeys.length > 0) return refuse(`${CONFIG_PATH}: ${unknownKeysInWords(unknownKeys)}`);
  try {
    const text = claimWhere?.trim();
    return text ? { text, filter: parseFilter(text, today) } : undefined;
  } catch (error) {
    return refuse(`Correct claimWhere in ${CONFIG_PATH}. ${describeError(error)}`);
  }
}
