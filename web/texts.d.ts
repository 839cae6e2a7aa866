/** A style sheet imported from a script is its text. */
declare module "*.css" {
  const text: string;
  export default text;
}

/** So is a Markdown page. */
declare module "*.md" {
  const text: string;
  export default text;
}
