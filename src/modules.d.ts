// The build embeds Markdown files as text.
declare module '*.md' {
  const text: string;
  export default text;
}

declare module 'undici/index-fetch.js' {
  export { EnvHttpProxyAgent, fetch } from 'undici';
}
