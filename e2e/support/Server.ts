import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Api } from './Api';
import type { Cleanup } from './Cleanup';
import { freePort, JAVA, REPOSITORY, temporaryDirectory } from './machine';
import { stopPostgres } from './postgres';
import { Program } from './Program';

const JAR = 'control-plane/target/quarkus-app/quarkus-run.jar';

type Settings = Record<string, string>;

/** The packaged control plane, with a port, a data directory and tokens of its own. */
export class Server {
  readonly environment = 'proving-ground';
  readonly adminToken: string;
  readonly agentToken: string;
  readonly url: string;
  readonly dataDirectory: string;
  /** Calls as the admin. */
  readonly api: Api;
  /** Of the latest start. */
  program?: Program;
  /** The checkout whose build it starts next. */
  checkout = REPOSITORY;

  private constructor(
    private readonly cleanup: Cleanup,
    readonly port: number,
    private readonly given: Settings,
  ) {
    this.url = `${given.FUSEBOX_TLS_CERT ? 'https' : 'http'}://127.0.0.1:${port}`;
    this.adminToken = given.FUSEBOX_ADMIN_TOKEN ?? randomUUID();
    this.agentToken = given.FUSEBOX_AGENT_TOKEN ?? randomUUID();
    this.api = new Api(this.url, this.adminToken);
    this.dataDirectory = join(temporaryDirectory(cleanup), 'data');
    cleanup.add(() => stopPostgres(this.dataDirectory));
  }

  /** Not yet started. The settings add to its own, or replace them. */
  static async prepare(cleanup: Cleanup, settings: Settings = {}): Promise<Server> {
    return new Server(cleanup, Number(settings.FUSEBOX_PORT ?? (await freePort())), settings);
  }

  static async launch(cleanup: Cleanup, settings: Settings = {}): Promise<Server> {
    const server = await Server.prepare(cleanup, settings);
    await server.start();
    return server;
  }

  get settings(): Settings {
    return {
      FUSEBOX_PORT: String(this.port),
      FUSEBOX_DATA_DIR: this.dataDirectory,
      FUSEBOX_DRAIN_TIME: '0s',
      FUSEBOX_ENVIRONMENT: this.environment,
      FUSEBOX_ADMIN_TOKEN: this.adminToken,
      FUSEBOX_AGENT_TOKEN: this.agentToken,
      ...this.given,
    };
  }

  /** After a kill, starts it again on the same port and data. */
  async start(): Promise<void> {
    this.program = this.java([]);
    await this.program.nextLine(/^Fusebox is running at/);
  }

  /** Runs a command of the server's jar, with this server's settings, to its end. */
  run(...command: string[]): ReturnType<Program['result']> {
    return this.java(command).result();
  }

  async stop(): Promise<void> {
    await this.program?.stop();
  }

  async kill(): Promise<void> {
    await this.program?.stop('SIGKILL');
  }

  private java(command: string[]): Program {
    return new Program(
      this.cleanup,
      JAVA,
      ['-XX:TieredStopAtLevel=1', '-jar', join(this.checkout, JAR), ...command],
      this.settings,
    );
  }
}
