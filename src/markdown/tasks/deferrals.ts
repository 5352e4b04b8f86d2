import { DEFERRALS, type Deferral } from '../../core/edit';
import { Refusal } from '../../core/refusal';
import { isTagUnder, tagsIn } from '../../core/tags';
import { withoutTagsThat, withTag } from '../fields/rewording';
import { findStyle, type Entry } from './entry';
import type { TaskStyle } from '../styles/style';
import type { Syntax } from '../fields/syntax';

const NONE: readonly Deferral[] = [];

/** Lists the ways in which the user has set a task aside, with a tag or with their tool's own state. */
export function listDeferrals(entry: Entry, syntax: Syntax): readonly Deferral[] {
  const isOnHold =
    entry.style !== undefined && findStyle(entry, syntax).isOnHold(entry.block, syntax);
  // This runs for every open task of the vault, so the usual case allocates nothing.
  if (!isOnHold && !entry.extras && !entry.title.includes('#')) return NONE;
  const { tags: own = [], deferral } = entry.extras ?? {};
  const tags = [...tagsIn(entry.title), ...own];
  return DEFERRALS.filter(
    (as) =>
      as === deferral ||
      (as === 'waiting' && isOnHold) ||
      tags.some((tag) => defersAs(tag, as, syntax)),
  );
}

export function withDeferral(
  block: string,
  as: Deferral,
  style: TaskStyle,
  syntax: Syntax,
): string {
  const others = DEFERRALS.filter((other) => other !== as);
  block = withoutDeferrals(block, others, style, syntax);
  if (tagsIn(style.read(block, syntax)?.title ?? '').some((tag) => defersAs(tag, as, syntax)))
    return block;
  const onHold = as === 'waiting' ? style.putOnHold(block, syntax) : undefined;
  if (onHold) return onHold;
  const [tag] = syntax.deferralTags[as];
  if (!tag)
    throw new Refusal(
      'misconfigured',
      `The configuration's ${as}Tags is empty, so there is no tag to add.`,
    );
  return style.reword(block, (text) => withTag(text, tag));
}

export function withoutDeferrals(
  block: string,
  kinds: readonly Deferral[],
  style: TaskStyle,
  syntax: Syntax,
): string {
  if (kinds.includes('waiting') && style.isOnHold(block, syntax))
    block = style.setStarted(block, false, syntax);
  return style.reword(block, (text) =>
    withoutTagsThat(text, (tag) => kinds.some((as) => defersAs(tag, as, syntax))),
  );
}

/** Removes the tags that set a task aside from its title, since they come and go while it stays the same task. */
export const undeferredName = (name: string, syntax: Syntax): string =>
  name.includes('#')
    ? withoutTagsThat(name, (tag) => DEFERRALS.some((as) => defersAs(tag, as, syntax)))
    : name;

export const defersAs = (tag: string, as: Deferral, { deferralTags }: Syntax): boolean =>
  deferralTags[as].some((top) => isTagUnder(tag, top));
