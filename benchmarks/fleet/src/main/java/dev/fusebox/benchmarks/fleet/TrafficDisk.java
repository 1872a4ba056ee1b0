package dev.fusebox.benchmarks.fleet;

import java.sql.SQLException;
import java.util.List;

/** Fills every tier of traffic to its default retention, with random latencies, and measures it before and after the server packs it. */
final class TrafficDisk {
    private static final int CIRCUITS = 100;

    /** @param mostUnpacked how many of a circuit's rows wait to be packed, just before a block is due */
    private record Tier(String table, int stepSeconds, int rows, int mostUnpacked) {}

    private static final List<Tier> TIERS = List.of(
            new Tier("traffic", 8, 65 * 60 / 8, 13 * 60 / 8),
            new Tier("traffic_minute", 60, 26 * 60, 62),
            new Tier("traffic_hour", 3600, 8 * 24, 26));

    private TrafficDisk() {}

    /** Each circuit has a call every 2 s, of about 10 ms. */
    static void measure(Database database) throws SQLException, InterruptedException {
        database.run("begin; select setseed(0.5)");
        long unpacked = 0;
        long waiting = 0;
        for (Tier tier : TIERS) {
            fill(database, tier);
            long bytes = size(database, tier.table());
            unpacked += bytes;
            waiting += bytes * tier.mostUnpacked() / tier.rows();
        }
        database.run("""
                update traffic_rollup set through = date_trunc(tier, now()), taken_until = 'epoch';
                commit""");
        for (Tier tier : TIERS) {
            Waiting.until(
                    "the packing",
                    () -> database.number("select count(*) from " + tier.table())
                            <= (long) CIRCUITS * tier.mostUnpacked());
        }
        System.out.println("| A circuit's traffic, unpacked, kB | " + unpacked / CIRCUITS / 1000 + " |");
        System.out.println("| As it is kept, at its peak, kB | "
                + (size(database, "traffic_block") + waiting) / CIRCUITS / 1000 + " |");
    }

    private static long size(Database database, String table) {
        return database.number("select pg_total_relation_size('" + table + "')");
    }

    private static void fill(Database database, Tier tier) throws SQLException {
        database.run("""
                insert into %s
                select 'service-' || circuit / 20, 'dependency-' || circuit %% 20 || '/call', 'dependency-' || circuit %% 20, 1,
                    time, until - (millis * interval '1 millisecond'), until, calls, calls, 0, 0, 0,
                    jsonb_build_object('successes', calls, 'attempts', calls),
                    (select jsonb_object_agg(bucket, count) from (
                        select round(random_normal(53, 2)) as bucket, count(*) from generate_series(1, calls) group by 1) buckets),
                    '{}', '{}', 1, false, 1, millis, 2000.0 / report, 3000.0 / report,
                    jsonb_build_object('instance', 'service-7d9f8c6b5-x2x4z', 'intervalMillis', report, 'calls', 3,
                        'counts', jsonb_build_object('successes', 3, 'attempts', 3))
                from (select *, time - random() * interval '4 seconds' as until from (
                    select circuit, now() - (step * %2$d + random()) * interval '1 second' as time,
                        %2$d / 2 - 1 + floor(random() * 3)::int as calls, %2$d * 1000 + floor(random() * 9)::int as millis,
                        5000 + floor(random() * 9)::int as report
                    from generate_series(%3$d, 1, -1) as step, generate_series(0, %4$d - 1) as circuit
                    order by step desc) timed offset 0) given
                """.formatted(tier.table(), tier.stepSeconds(), tier.rows(), CIRCUITS));
    }
}
