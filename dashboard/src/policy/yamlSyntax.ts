import { isAlias, parseAllDocuments, visit, type Document, type YAMLError } from 'yaml';

/** A line of the text, taken apart as far as it looks like `key: value`. */
interface Line {
  number: number;
  text: string;
  key?: string;
  value?: string;
}

function lineAt(text: string, offset: number): Line {
  const number = text.slice(0, offset).split('\n').length;
  const whole = text.split('\n')[number - 1] ?? '';
  const [, key, value] = /^\s*(\w+): +(.*?)\s*$/.exec(whole) ?? [];
  return { number, text: whole, key, value };
}

function withQuotes({ key, value }: Line): string {
  return key && value && !/^[[{]/.test(value) ? `Write ${key}: ${JSON.stringify(value)}` : 'Put it in quotes.';
}

function explainMissingKey({ text }: Line): string {
  return /^\s*\w+:\S/.test(text)
    ? `a space must follow the colon. Write ${text.trim().replace(':', ': ')}`
    : 'this is not "field: value". For a description of several lines, write "description: |" and indent each line under it.';
}

const INDENTATION =
  'the indentation is uneven. Start the fields of a section two spaces in, and the others at the margin.';

function explain({ code, message }: YAMLError, line: Line): string {
  if (/[\u00a0\u2007\u202f]/.test(line.text)) {
    return 'this has a no-break space, as text from a chat or a wiki often does. Type an ordinary space in its place.';
  }
  if (line.text.trim().startsWith('```')) {
    return 'this is a code fence. Delete the lines that start with ```.';
  }
  if (/^Missing closing .quote/.test(message)) {
    return 'a quote that opens here or above is never closed. Add the closing quote.';
  }
  if (/^Flow (map|sequence)/.test(message)) {
    return 'a { or [ that opens here or above is never closed. Add the closing bracket.';
  }
  switch (code) {
    case 'TAB_AS_INDENT':
      return 'this is indented with a tab. Use spaces.';
    case 'DUPLICATE_KEY':
      return `${line.key ?? 'this field'} is given twice. Delete one of them.`;
    case 'BAD_ALIAS':
    case 'BAD_SCALAR_START':
      return `a value that starts with a sign such as * or @ needs quotes. ${withQuotes(line)}`;
    case 'BLOCK_AS_IMPLICIT_KEY':
      return /:( |$)/.test(line.value ?? '')
        ? `a value with a colon in it needs quotes. ${withQuotes(line)}`
        : 'the next line is indented under a field that already has a value. Line it up with this one.';
    case 'BAD_INDENT':
      return INDENTATION;
    case 'MULTILINE_IMPLICIT_KEY':
    case 'MISSING_CHAR':
      return explainMissingKey(line);
    default:
      return 'this cannot be read as YAML. Write "field: value", and put a value with signs in it in quotes.';
  }
}

/** YAML reads `*name` as a reference to an earlier `&name`. Here it is far likelier to be a pattern. */
function refuseLooseAliases(document: Document, text: string): void {
  visit(document, (_, node) => {
    if (isAlias(node) && !node.resolve(document)) {
      const line = lineAt(text, node.range?.[0] ?? 0);
      throw new Error(`On line ${line.number}, a value that starts with * needs quotes. ${withQuotes(line)}`);
    }
  });
}

/** The one document in the text, if any. Throws an error that gives the line, the cause and the fix in plain words. */
export function parseYaml(text: string): Document | undefined {
  const [document, second] = parseAllDocuments(text).filter((one) => one.errors.length > 0 || hasContent(one));
  if (second) {
    const { number } = lineAt(text, second.range[0]);
    throw new Error(
      `On line ${number}, a second document starts. This editor holds one policy: move the other to a new policy, or use "fusebox apply" for a file of several.`,
    );
  }
  if (!document) {
    return undefined;
  }
  refuseLooseAliases(document, text);
  const [error] = document.errors;
  if (error) {
    const line = lineAt(text, error.pos[0]);
    throw new Error(`On line ${line.number}, ${explain(error, line)}`);
  }
  return document;
}

/** A `---` at the end starts a document with nothing in it. */
function hasContent({ contents }: Document.Parsed): boolean {
  return contents !== null && contents.range[1] > contents.range[0];
}
