/* eslint-disable @typescript-eslint/no-require-imports -- `import()` would make pure functions async. */
// Each library here is started on first use. Most requests need none, and starting them takes
// longer than reading a small vault.
import type * as Jsonc from 'jsonc-parser';
import type Moment from 'moment';
import type * as RRule from 'rrule';
import type * as Yaml from 'yaml';

export const yaml = (): typeof Yaml => require('yaml') as typeof Yaml;

export const jsonc = (): typeof Jsonc => require('jsonc-parser') as typeof Jsonc;

export const rrule = (): typeof RRule => require('rrule') as typeof RRule;

/**
 * Loads moment with its locales, since Obsidian names daily notes in the user's language through
 * the same definitions.
 */
export function moment(): typeof Moment {
  const localised = require('moment') as typeof Moment;
  if (localised.locales().includes('en-monday')) return localised;
  require('moment/locale/en-gb');
  require('moment/locale/bg');
  require('moment/locale/ca');
  require('moment/locale/cs');
  require('moment/locale/da');
  require('moment/locale/de');
  require('moment/locale/el');
  require('moment/locale/es');
  require('moment/locale/fi');
  require('moment/locale/fr');
  require('moment/locale/he');
  require('moment/locale/hu');
  require('moment/locale/id');
  require('moment/locale/it');
  require('moment/locale/ja');
  require('moment/locale/ko');
  require('moment/locale/nb');
  require('moment/locale/nl');
  require('moment/locale/pl');
  require('moment/locale/pt');
  require('moment/locale/pt-br');
  require('moment/locale/ro');
  require('moment/locale/ru');
  require('moment/locale/sv');
  require('moment/locale/tr');
  require('moment/locale/uk');
  require('moment/locale/vi');
  require('moment/locale/zh-cn');
  require('moment/locale/zh-tw');
  // The Calendar plugin can start the week on Monday and still count weeks the American way.
  localised.defineLocale('en-monday', { parentLocale: 'en', week: { dow: 1, doy: 6 } });
  localised.locale('en');
  return localised;
}
