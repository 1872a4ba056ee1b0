package dev.fusebox.controlplane.reporting.traffic;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.internal.traffic.Traffic;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of one circuit, packed without loss. It is a stored format: a gzipped JSON array of {@link Entry}, oldest first.
 *
 * @param oldest with {@code newest}, the times of its first and last rows
 * @param rows in Base64
 */
record TrafficBlock(String service, String endpoint, Instant oldest, Instant newest, String rows) {

    /** Times are small differences in microseconds, which compress far better than dates. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @JsonPropertyOrder({
        "afterPrevious", "untilBeforeTime", "length", "instanceMillis", "lowestRate", "highestRate", "worstMillis",
                "worstCalls",
        "worstCounts", "worstInstance", "instances", "policy", "policyVersion", "idempotent", "peakConcurrency",
                "counts",
        "successLatency", "failureLatency", "exceptions", "limits"
    })
    record Entry(
            long afterPrevious,
            long untilBeforeTime,
            long length,
            long instanceMillis,
            double lowestRate,
            double highestRate,
            long worstMillis,
            long worstCalls,
            @JsonDeserialize(as = EnumMap.class) Map<Counter, Long> worstCounts,
            String worstInstance,
            int instances,
            @Nullable String policy,
            @Nullable Long policyVersion,
            boolean idempotent,
            int peakConcurrency,
            @JsonDeserialize(as = EnumMap.class) Map<Counter, Long> counts,
            Map<Integer, Long> successLatency,
            Map<Integer, Long> failureLatency,
            Map<String, Long> exceptions,
            @Nullable AdaptiveLimits limits) {

        static Entry of(TrafficRow row, Instant previous) {
            MergedReports merged = row.merged();
            Traffic traffic = merged.traffic();
            return new Entry(
                    ChronoUnit.MICROS.between(previous, row.time()),
                    ChronoUnit.MICROS.between(merged.until(), row.time()),
                    ChronoUnit.MICROS.between(merged.since(), merged.until()),
                    merged.instanceMillis(),
                    merged.lowestRate(),
                    merged.highestRate(),
                    merged.worst().intervalMillis(),
                    merged.worst().calls(),
                    merged.worst().counts(),
                    merged.worst().instance(),
                    merged.instances(),
                    row.key().policy(),
                    row.key().policyVersion(),
                    traffic.idempotent(),
                    traffic.peakConcurrency(),
                    traffic.counts(),
                    traffic.successLatency(),
                    traffic.failureLatency(),
                    traffic.exceptions(),
                    merged.limits());
        }

        TrafficRow toRow(TrafficBlock block, Instant time) {
            Instant until = time.minus(untilBeforeTime, ChronoUnit.MICROS);
            return new TrafficRow(
                    new TrafficRow.Key(block.service, block.endpoint, policy, policyVersion),
                    time,
                    new MergedReports(
                            new Traffic(
                                    counts, successLatency, failureLatency, exceptions, peakConcurrency, idempotent),
                            until.minus(length, ChronoUnit.MICROS),
                            until,
                            instances,
                            instanceMillis,
                            lowestRate,
                            highestRate,
                            new MergedReports.Worst(worstInstance, worstMillis, worstCalls, worstCounts),
                            limits));
        }
    }

    /** There must be some rows, all of one circuit. */
    static TrafficBlock of(List<TrafficRow> rows, ObjectMapper json) {
        List<TrafficRow> sorted =
                rows.stream().sorted(Comparator.comparing(TrafficRow::time)).toList();
        TrafficRow first = sorted.get(0);
        Instant time = first.time();
        List<Entry> entries = new ArrayList<>();
        for (TrafficRow row : sorted) {
            entries.add(Entry.of(row, time));
            time = row.time();
        }
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            json.writeValue(out, entries);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new TrafficBlock(
                first.key().service(),
                first.key().endpoint(),
                first.time(),
                time,
                Base64.getEncoder().encodeToString(packed.toByteArray()));
    }

    List<TrafficRow> unpack(ObjectMapper json) {
        // Postgres breaks its Base64 into lines.
        try (GZIPInputStream in = new GZIPInputStream(
                new ByteArrayInputStream(Base64.getMimeDecoder().decode(rows)))) {
            List<TrafficRow> unpacked = new ArrayList<>();
            Instant time = oldest;
            for (Entry entry : json.readValue(in, Entry[].class)) {
                time = time.plus(entry.afterPrevious(), ChronoUnit.MICROS);
                unpacked.add(entry.toRow(this, time));
            }
            return unpacked;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
