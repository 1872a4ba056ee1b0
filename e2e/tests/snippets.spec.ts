import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { classPath } from '../support/Agent';
import { expect, test } from '../support/fixtures';
import { JAVA, REPOSITORY, temporaryDirectory } from '../support/machine';
import { Program } from '../support/Program';

const INTEGRATION_PAGES = [
  'spring-boot',
  'quarkus',
  'http',
  'grpc',
  'jdbc',
  'micrometer',
  'opentelemetry',
  'testing',
  'migration',
].map((name) => `docs/guides/${name}.md`);

/** Gives statements the imports, and the names from the reader's own code, that a page takes for granted. */
const inClass = (name: string, statements: string) => `
  import dev.fusebox.*;
  import dev.fusebox.spi.*;
  import java.net.http.*;
  import java.net.http.HttpResponse.BodyHandlers;
  import java.nio.file.Path;
  import java.time.Duration;
  import java.util.*;

  class ${name} {
    record Receipt() {}
    record Item() {}
    interface Payments { Receipt charge(Object order) throws java.io.IOException; }
    interface Recommendations { List<Item> list(Object user); }
    interface Log { void warn(String format, Object value); }

    Fusebox fusebox;
    Payments payments;
    Recommendations recommendations;
    Object order, user;
    HttpClient http;
    HttpRequest request;
    Log log;
    ThreadLocal<String> TENANT;

    void run() throws Exception {
      ${statements}
    }
  }`;

const squeezed = (text: string) => text.replace(/\s+/g, '');

function sourcesIn(folder: string): string[] {
  return readdirSync(join(REPOSITORY, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /src.(main|test).(java|resources).*\.\w+$/.test(name) && !name.includes('target'))
    .filter((name) => /\.(java|yaml|properties)$/.test(name))
    .map((name) => squeezed(readFileSync(join(REPOSITORY, folder, name), 'utf8')));
}

function snippetsOn(page: string, languages: string[]): string[] {
  const blocks = [...readFileSync(join(REPOSITORY, page), 'utf8').matchAll(/```(\w*)\n(.*?)```/gs)];
  return blocks.filter(([, language = '']) => languages.includes(language)).map(([, , code = '']) => code);
}

test("each snippet on an integration's page is part of a file that is built and run", () => {
  const sources = ['integrations', 'examples'].flatMap(sourcesIn);

  for (const page of INTEGRATION_PAGES) {
    const snippets = snippetsOn(page, ['java', 'yaml', 'properties']);
    expect(snippets, page).not.toEqual([]);
    expect(snippets.filter((code) => !sources.some((source) => source.includes(squeezed(code))))).toEqual([]);
  }
});

test("the Java on every other page compiles against the agent's jar", async ({ cleanup }) => {
  const directory = temporaryDirectory(cleanup);
  const pages = [
    ...readdirSync(REPOSITORY),
    ...readdirSync(join(REPOSITORY, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => join('docs', name)),
  ].filter((page) => page.endsWith('.md') && !INTEGRATION_PAGES.includes(page));
  const files = pages.flatMap((page) =>
    snippetsOn(page, ['java']).map((code, index) => {
      const program = /^public class (\w+)/m.exec(code)?.[1];
      const name = program ?? `${page.replace(/\W/g, '_')}_${index + 1}`;
      const file = join(directory, `${name}.java`);
      writeFileSync(file, program ? code : inClass(name, code));
      return file;
    }),
  );

  const javac = new Program(cleanup, `${JAVA}c`, ['--release', '17', '-cp', classPath(), ...files]);
  const { code, output } = await javac.result();

  expect(code, output).toBe(0);
});
