package dev.fusebox.benchmarks.fleet;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What Postgres does for one, two and three replicas. Each has as many agents, of every service, which costs it most. */
final class ReplicasBenchmark {
    private static final int REPLICAS = 3;

    /** Postgres publishes its counts up to ten seconds late. */
    private static final Duration SETTLING = Duration.ofSeconds(15);

    /** Two rounds of reports, and one of the sums by the minute. */
    private static final Duration MEASURED = Duration.ofSeconds(60);

    private record Totals(long rows, long transactions, long logBytes, Duration processorTime) {
        static Totals of(Server first, Database database) {
            return new Totals(
                    database.number("select sum(n_tup_ins + n_tup_upd) from pg_stat_user_tables"),
                    database.number("select sum(xact_commit + xact_rollback) from pg_stat_database"),
                    database.number("select pg_current_wal_lsn() - '0/0'"),
                    first.postgresProcessorTime());
        }
    }

    private ReplicasBenchmark() {}

    static void run(Servers servers, int agentsEach) throws Exception {
        Table table = new Table();
        Path data = servers.newDataDirectory();
        List<AutoCloseable> toClose = new ArrayList<>();
        try (Server first = servers.controlPlane(data);
                Database database = new Database(data)) {
            for (int replica = 0; replica < REPLICAS; replica++) {
                System.err.println("Replica " + (replica + 1));
                Server server = replica == 0 ? first : servers.furtherReplica(data);
                Swarm swarm = new Swarm(server, replica * agentsEach);
                toClose.addAll(0, replica == 0 ? List.of(swarm) : List.of(swarm, server));
                swarm.growTo(agentsEach);
                swarm.awaitInSync();
                Thread.sleep(SETTLING.toMillis());
                table.add("Agents", (replica + 1) * agentsEach);
                measure(table, first, database);
            }
            for (AutoCloseable one : toClose) {
                one.close();
            }
        }
        table.print("Replicas", IntStream.rangeClosed(1, REPLICAS).boxed().toList());
    }

    private static void measure(Table table, Server first, Database database) throws InterruptedException {
        Totals before = Totals.of(first, database);
        Thread.sleep(MEASURED.toMillis());
        Totals after = Totals.of(first, database);
        double seconds = (double) MEASURED.toSeconds();
        table.addToOneDecimal(
                "Postgres, % of a core",
                100.0 * after.processorTime().minus(before.processorTime()).toMillis() / MEASURED.toMillis());
        table.add("Rows written a second", (after.rows() - before.rows()) / seconds);
        table.add("Transactions a second", (after.transactions() - before.transactions()) / seconds);
        table.add("Write-ahead log, kB a second", (after.logBytes() - before.logBytes()) / seconds / 1000);
        table.add(
                "Connections",
                database.number("select count(*) from pg_stat_activity where application_name = 'fusebox'"));
    }
}
