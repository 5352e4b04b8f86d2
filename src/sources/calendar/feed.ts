// This file decides when a feed is fetched, and when its copy will do.
import { MINUTE_MS } from '../../core/clock';
import { Refusal, summarizeError } from '../../core/refusal';
import type { SourceContext } from '../contract/row';
import { RECENT_MS, type ReadRequest } from '../contract/source';
import { checkAddress, download } from './download';
import { computeVersion, Edition } from './edition';
import type { CalendarRead, CalendarReader } from './reader';
import type { CalendarStore, Stored } from './store';

interface Copy extends Stored<'copy'> {
  edition: Edition;
}

/** A time in the future does not count, since then the clock has been set back. */
const isWithin = (ms: number, at: number): boolean => at <= Date.now() && Date.now() < at + ms;

export class FeedReader implements CalendarReader {
  private edition: Edition | undefined;

  constructor(
    private readonly address: string,
    private readonly context: SourceContext,
    private readonly store: CalendarStore,
  ) {}

  async read({ isForAgenda, isForReport }: ReadRequest): Promise<CalendarRead> {
    const copy = this.loadCopy();
    const fallBack = (failure?: CalendarRead['failure']): CalendarRead =>
      copy
        ? { state: 'cached', at: copy.at, edition: copy.edition, failure }
        : { state: 'failed', failure };
    const stored = this.store.read('failure');
    const last = stored && stored.at >= (copy?.at ?? 0) ? stored : undefined;
    // Whoever asks for the report after a failure must not be told that all is well.
    const mustFetch = isForAgenda || (isForReport && last);
    if (!mustFetch && copy && isWithin(RECENT_MS, copy.at)) return fallBack();
    if (!mustFetch && last && isWithin(last.waitMs, last.at)) return fallBack(last.problem);
    try {
      const { at, edition } = await this.fetch(copy);
      return { state: 'fresh', at, edition };
    } catch (error) {
      // Any other error may hold the address.
      const isWorded = error instanceof Refusal;
      const problem = summarizeError(isWorded ? error : new Error('cannot be fetched.'));
      const waitMs = last ? Math.min(2 * last.waitMs, RECENT_MS) : MINUTE_MS;
      this.store.write('failure', { at: Date.now(), waitMs, problem });
      return fallBack(problem);
    }
  }

  /** The record and the text are two files, so they count only if they are of one version. */
  private loadCopy(): Copy | undefined {
    const record = this.store.read('copy');
    if (!record) return undefined;
    const text = this.edition?.version === record.version ? undefined : this.store.readText();
    const edition = text === undefined ? this.edition : this.open(text);
    if (edition?.version !== record.version) return undefined;
    this.edition = edition;
    return { ...record, edition };
  }

  private async fetch(copy: Copy | undefined): Promise<Copy> {
    const at = Date.now();
    const url = checkAddress(this.address);
    const answer = await download(url, copy?.validators ?? {}, this.context);
    const text = answer && removeAddress(answer.text, url);
    const edition = text === undefined ? copy?.edition : this.open(text);
    if (!edition) throw new Refusal('server-error', 'answered with nothing.');
    const isNew = edition.version !== copy?.version;
    if (isNew) edition.check();
    this.edition = edition;
    const validators = answer?.validators ?? copy?.validators ?? {};
    const record = { at, version: edition.version, validators };
    // A download that began later may have ended sooner, and its copy is the better one.
    const storedAt = this.store.read('copy')?.at ?? 0;
    if (storedAt <= at || storedAt > Date.now()) {
      if (text !== undefined) this.store.writeText(text);
      this.store.write('copy', record);
    }
    return { ...record, edition };
  }

  private open(text: string): Edition {
    const version = computeVersion(text);
    return this.edition?.version === version
      ? this.edition
      : new Edition(version, text, this.context.settings.email, this.store);
  }
}

/** A feed may give its own address, as `SOURCE` does, and a line may be folded within it. */
function removeAddress(text: string, { host, pathname, search }: URL): string {
  const [unfolded, address] = [text.replace(/\r?\n[ \t]/g, ''), host + pathname + search];
  return unfolded.includes(address) ? unfolded.replaceAll(address, '…') : text;
}
