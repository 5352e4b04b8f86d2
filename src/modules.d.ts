// The build embeds Markdown files as text.
declare module '*.md' {
  const text: string;
  export default text;
}
