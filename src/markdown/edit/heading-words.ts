// This file reads what a heading's words say of the tasks under it. The words decide only where the
// recent notes show no habit.
import { lazyPattern } from '../../core/once';
import { locales } from '../dates/locales';
import { bareName } from '../tasks/sections';

export type HeadingMeaning = 'today' | 'tasks' | 'anotherTime' | 'finished' | 'setAside';

const TASKS =
  /^(?:todays?|my|daily)?(?:todos?|tasks?|nextactions|actionitems|aufgaben|tareas|pendientes|tâches|àfaire|tarefas|attività|dafare|taken|zadania|görevler|yapılacaklar|задачи|дела|タスク|やること|任[务務]|待[办辦](?:事[项項])?|할일)(?:list)?$/;
const LATER =
  'later|some ?day|maybe|backlog|upcoming|future|long.?term|parking lot|(?:this|next) month|später|irgendwann|plus tard|un jour|à venir|luego|después|más tarde|algún día|depois|mais tarde|algum dia|dopo|più tardi|ooit|później|kiedyś|senare|sonra|позже|потом|когда-нибудь|б[эе]клог';
const LATER_UNSPACED = 'あとで|後で|いつか|以后|以後|稍后|稍後|将来|나중|언젠가';
const NOW = ['now', 'jetzt', 'maintenant', 'ahora', 'agora', 'сейчас', '本日', '今日'];
const NOT = 'not|^no|no$|nicht|pas|não|non|niet|nie|inte|ikke|değil|не';
const NOT_UNSPACED = 'ない(?!と)|以外|不[做是]|非今|말고|아님';
const FINISHED =
  'done|completed?|finished|archived?|history|erledigt|fait|terminée?s?|hech[oa]s?|completad[oa]s?|feit[oa]s?|concluíd[oa]s?|fatto|сделано|готово';
const WAITING =
  'waiting|blocked|delegated|on hold|warten|en attente|esperando|en espera|aguardando|in attesa|ожидание';
const ROUTINES =
  'h[aá]bit|abitudin|gewohnheit|привычк|ro?utin|ritual|gratitude|grateful|tracker|ルーティン|習慣|습관|习惯';

/** Chinese, Japanese and Korean do not set a word off with spaces. */
const UNSPACED = /[\u3040-\u9fff\uac00-\ud7af]/;

const toWordPattern = (words: string, unspaced: string): string =>
  String.raw`(?<!\p{L})(?:${words})(?!\p{L})|${unspaced}`;

/** Lists the words for days and weeks, such as "tomorrow", in every language that dates are read in. */
function relativeWords(...times: [number, Intl.RelativeTimeFormatUnit][]): string[] {
  const languages = Intl.RelativeTimeFormat.supportedLocalesOf(
    locales().filter((locale) => !locale.startsWith('en-')),
  );
  return languages.flatMap((language) => {
    const format = new Intl.RelativeTimeFormat(language, { numeric: 'auto' });
    return times.map((time) => format.format(...time).toLowerCase());
  });
}

function anyWord(words: string[]): string {
  // A word of two letters is left out, since Hungarian's "ma" (today) is a word of other languages
  // too.
  const sources = words
    .filter((word) => word.length > 2 || UNSPACED.test(word))
    .map((word) => word.replace(/[^\p{L}\p{M}]/gu, '.?'));
  const joined = (isUnspaced: boolean): string =>
    sources.filter((word) => UNSPACED.test(word) === isUnspaced).join('|') || '(?!)';
  return toWordPattern(joined(false), joined(true));
}

const todayPattern = lazyPattern(() => anyWord([...relativeWords([0, 'day']), ...NOW]), 'u');
const otherDayPattern = lazyPattern(
  () => anyWord(relativeWords([-1, 'day'], [1, 'day'], [0, 'week'], [1, 'week'])),
  'u',
);
const laterPattern = lazyPattern(toWordPattern(LATER, LATER_UNSPACED), 'u');
const notPattern = lazyPattern(toWordPattern(NOT, NOT_UNSPACED), 'u');
const finishedPattern = lazyPattern(toWordPattern(FINISHED, '完了|已完成|완료'), 'u');
const setAsidePattern = lazyPattern(toWordPattern(WAITING, `待ち|等待|대기|${ROUTINES}`), 'u');

const wordsIn = (heading: string): string =>
  heading
    .slice(0, 200)
    .normalize()
    .toLowerCase()
    .replace(/<[^<>]*>/g, '');

export function readMeaning(heading: string): HeadingMeaning | undefined {
  const words = wordsIn(heading);
  if (TASKS.test(bareName(words))) return 'tasks';
  if (setAsidePattern().test(words)) return 'setAside';
  if (finishedPattern().test(words)) return 'finished';
  if (todayPattern().test(words)) return notPattern().test(words) ? 'anotherTime' : 'today';
  return otherDayPattern().test(words) || laterPattern().test(words) ? 'anotherTime' : undefined;
}

/**
 * Says whether a heading asks for tasks though it has none. "Today" and "Tasks for today" do, and
 * "Today I learned" does not.
 */
export function invitesTasks(heading: string): boolean {
  const words = wordsIn(heading);
  if (TASKS.test(bareName(words))) return true;
  if (readMeaning(heading) !== 'today') return false;
  const rest = words.replace(todayPattern(), ' ').match(/\p{L}+/gu) ?? [];
  return rest.length === 0 || rest.some((word) => TASKS.test(word.replace(/^[の的]/, '')));
}
