package dev.fusebox.controlplane.reporting.traffic;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows that have been packed. {@link TrafficTables} reads them together with the others. */
@Singleton
class TrafficBlocks {
    /** A {@link TrafficBlock}, from a row of the table. */
    static final String COLUMNS = "service, endpoint, oldest, newest, encode(rows, 'base64') as rows";

    private final Sql sql;
    private final ObjectMapper json;

    TrafficBlocks(Sql sql, ObjectMapper json) {
        this.sql = sql;
        this.json = json;
    }

    /** One block for each circuit among the rows. */
    void insert(Tier tier, List<TrafficRow> rows) {
        if (rows.isEmpty()) {
            return;
        }
        List<TrafficBlock> blocks =
                rows.stream().collect(Collectors.groupingBy(row -> row.key().circuit())).values().stream()
                        .map(own -> TrafficBlock.of(own, json))
                        .toList();
        sql.update("""
                insert into traffic_block (tier, service, endpoint, oldest, newest, rows)
                select ?, service, endpoint, oldest, newest, decode(rows, 'base64')
                from jsonb_to_recordset(?::jsonb) as given (service text, endpoint text, oldest timestamptz, newest timestamptz, rows text)
                """, Choices.word(tier), blocks);
    }

    Stream<TrafficRow> unpack(TrafficBlock block) {
        return block.unpack(json).stream();
    }

    /** So many of each circuit's blocks that have rows in this span, newest first. A circuit with none is left out. */
    Map<CircuitName, List<TrafficBlock>> newest(
            Tier tier, Collection<CircuitName> circuits, Instant after, Instant through, int atMost) {
        String query = """
                select block.* from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text),
                     lateral (select %s from traffic_block
                              where service = circuit.service and endpoint = circuit.endpoint and tier = ? and newest > ? and oldest <= ?
                              order by newest desc limit ?) as block
                order by newest desc
                """.formatted(COLUMNS);
        return sql.query(TrafficBlock.class, query, circuits, Choices.word(tier), after, through, atMost).stream()
                .collect(Collectors.groupingBy(block -> new CircuitName(block.service(), block.endpoint())));
    }

    /** Packs the blocks that have such rows again without them, so it needs a transaction. */
    void delete(Tier tier, Collection<CircuitName> circuits, Instant after, Instant through) {
        List<TrafficBlock> taken =
                sql.query(TrafficBlock.class, """
                delete from traffic_block
                where (service, endpoint) in (select * from jsonb_to_recordset(?::jsonb) as circuit (service text, endpoint text))
                    and tier = ? and newest > ? and oldest <= ?
                returning %s
                """.formatted(COLUMNS), circuits, Choices.word(tier), after, through);
        insert(
                tier,
                taken.stream()
                        .flatMap(this::unpack)
                        .filter(row -> !row.isWithin(after, through))
                        .toList());
    }

    boolean hasRowsThrough(CircuitName circuit, Instant through) {
        String query =
                "select service, endpoint from traffic_block where service = ? and endpoint = ? and oldest <= ? limit 1";
        return !sql.query(CircuitName.class, query, circuit.service(), circuit.endpoint(), through)
                .isEmpty();
    }

    /** Deletes some of the blocks whose rows are all older, and returns how many. */
    int prune(Tier tier, Instant olderThan, int atMost) {
        return sql.update("""
                delete from traffic_block
                where ctid = any (array(select ctid from traffic_block where tier = ? and newest < ? limit ?))
                """, Choices.word(tier), olderThan, atMost);
    }
}
