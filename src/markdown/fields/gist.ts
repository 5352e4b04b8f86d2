// This file reduces a title to its words, so that a next action and its task compare equal whatever
// links, tags, times and fields each has.
import { withoutWaiting } from '../../core/drift';
import { lazyPattern } from '../../core/once';
import type { Wording } from '../../core/wording';
import { TAG_NAME, tagsIn } from '../../core/tags';
import { plainTitle } from '../../core/words';
import { readFacts } from './facts';
import { findTimeMarks, withoutTimeMarks } from './time-marks';

/** A line with more asides than this is compared only with all of them and with none. */
const MOST_ASIDES = 4;

/** A line has a bullet, box or keyword before its title, and so does a next action that was copied from one. */
const OPENING = /^(?:[-*+] )?(?:\[.\] |(?:TODO|DOING|NOW|LATER) )?(?:\[#[ABC]\] )?/;
/**
 * This matches any inline field, whether or not Freshlist knows its name, a card's time, and an
 * HTML tag for emphasis.
 */
const dressingPattern = lazyPattern(
  String.raw`[[(] ?[^[\]():]{1,40}::(?:\[\[[^[\]]{0,200}\]\]|\([^()]{0,200}\)|[^[\]()]){0,200}[\])]|(?<=^|\s)[\p{L}\d_-]{1,40}:: .*|@@?\{[^{}]{0,40}\}|<\/?(?:b|i|u|s|em|strong|mark|span|font)\b[^<>]{0,200}>`,
  'gu',
);
const tagPattern = lazyPattern(String.raw`(?<=^|\s)#(?!\d+(?![\p{L}\d_/-]))${TAG_NAME}`, 'gu');
const LINK = /!?\[\[[^[\]]+\]\]|!?\[[^[\]]*\]\((?:[^()]|\([^()]*\))*\)|\b[a-z]{2,12}:\/\/\S+/;
const DURATION = String.raw`\d{1,3}(?:[.,]\d\d?)? ?(?:h(?:(?:ou)?rs?)?(?: ?\d\d? ?(?:m|mins?)?)?|m(?:in(?:ute)?s?)?)\b`;
/** People also write an estimate with no field, as `(30 min)`, `~2h` or `⏱️ 1h30m`. */
const ESTIMATE = String.raw`[([]~?${DURATION}[)\]]|(?:~|⏱\ufe0f?) ?${DURATION}`;
/**
 * An aside is a link or an estimate. One of two equal titles may lack it, but where both have one
 * it must be the same.
 */
const ASIDE = new RegExp(`(${LINK.source}|${ESTIMATE})`, 'i');
/** Vowel signs and accents are parts of words, as are the signs of C++ and C#. An emoji's variation selector is not. */
const notAWordPattern = lazyPattern(
  String.raw`(?:[^\p{L}\p{N}\p{M}+#]|(?<!\p{L}\+?)[+#]|[+#](?=[\p{L}\p{N}])|\p{Variation_Selector})+`,
  'gu',
);
const DIGIT = /\d/;

/**
 * Drops all spaces and punctuation, except between numbers, since emphasis can fall inside a word
 * and many languages have no spaces.
 */
export const toGist = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(notAWordPattern(), (gap, at: number, whole: string) =>
      DIGIT.test(whole.charAt(at - 1)) && DIGIT.test(whole.charAt(at + gap.length)) ? ' ' : '',
    );

/** `tags` are the tags that a task has outside its title, as in a task file's front matter. */
export function readWording(text: string, tags: string[] = []): Wording {
  const line = withoutWaiting(text).replace(OPENING, '');
  const { title } = readFacts(withoutTimeMarks(line, findTimeMarks(line)), 'open');
  // The asides are at the odd indexes.
  const parts = title.replace(dressingPattern(), '').split(ASIDE);
  const words = parts.map((part, index) =>
    index % 2 ? showLink(part) : part.replace(tagPattern(), ''),
  );
  const gistWithout = (isDropped: (index: number) => boolean): string =>
    toGist(words.filter((_, index) => !isDropped(index)).join(' '));
  const asides = parts.flatMap((_, index) => (index % 2 ? index : []));
  const gist = gistWithout(() => false);
  const shorter = [
    ...(asides.length > 1 ? [gistWithout((index) => index % 2 === 1)] : []),
    ...(asides.length > MOST_ASIDES ? [] : asides).map((at) =>
      gistWithout((index) => index === at),
    ),
  ];
  const targets = [...title.matchAll(/\[\[([^[\]|#]+)/g)].map(([, target = '']) => target);
  return {
    gist,
    shorter: shorter.filter((each) => each !== '' && each !== gist),
    mentions: [...targets, ...tagsIn(title), ...tags].flatMap((name) =>
      name.split('/').map(toGist),
    ),
  };
}

/** A link to a note is the same with or without the note's folders. */
const showLink = (link: string): string => plainTitle(link.replace(/^(!?\[\[)[^|#]*\//, '$1'));
