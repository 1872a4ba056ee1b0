import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Api } from './Api';
import type { Cleanup } from './Cleanup';
import { freePort, JAVA, temporaryDirectory } from './machine';
import { stopPostgres } from './postgres';
import { Program } from './Program';

const JAR = 'control-plane/target/quarkus-app/quarkus-run.jar';

/** The packaged control plane, with a port, a data directory and tokens of its own. */
export class Server {
  readonly environment = 'proving-ground';
  readonly adminToken = randomUUID();
  readonly agentToken = randomUUID();
  readonly url: string;
  readonly dataDirectory: string;
  /** Calls as the admin. */
  readonly api: Api;
  /** Of the latest start. */
  program?: Program;

  private constructor(
    private readonly cleanup: Cleanup,
    readonly port: number,
  ) {
    this.url = `http://127.0.0.1:${port}`;
    this.api = new Api(this.url, this.adminToken);
    this.dataDirectory = join(temporaryDirectory(cleanup), 'data');
    cleanup.add(() => stopPostgres(this.dataDirectory));
  }

  static async launch(cleanup: Cleanup): Promise<Server> {
    const server = new Server(cleanup, await freePort());
    await server.start();
    return server;
  }

  /** After a kill, starts it again on the same port and data. */
  async start(): Promise<void> {
    this.program = new Program(this.cleanup, JAVA, ['-XX:TieredStopAtLevel=1', '-jar', JAR], {
      FUSEBOX_PORT: String(this.port),
      FUSEBOX_DATA_DIR: this.dataDirectory,
      FUSEBOX_DRAIN_TIME: '0s',
      FUSEBOX_ENVIRONMENT: this.environment,
      FUSEBOX_ADMIN_TOKEN: this.adminToken,
      FUSEBOX_AGENT_TOKEN: this.agentToken,
    });
    await this.program.nextLine(/^Fusebox is running at/);
  }

  async kill(): Promise<void> {
    await this.program?.stop('SIGKILL');
  }
}
