// moment's locales register themselves and have no types of their own.
declare module 'moment/locale/*';

// The build embeds Markdown files as text.
declare module '*.md' {
  const text: string;
  export default text;
}
