package dev.fusebox.controlplane.editing.revision;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * The id of every revision, by number, in 8 bytes each. Immutable. Adding some copies only the last page of ids, so an
 * override is as quick after years as on the first day.
 */
final class RevisionIds {
    static final RevisionIds NONE = new RevisionIds(Map.of(), -1);

    private static final int PAGE_SIZE = 4096;

    record Issued(long number, UUID id) {}

    /** Each holds the lower half of an id, which has 62 random bits and is never 0, or 0 for a number that was skipped. */
    private final Map<Long, long[]> pages;

    private final long last;

    private RevisionIds(Map<Long, long[]> pages, long last) {
        this.pages = pages;
        this.last = last;
    }

    /** The highest number, or -1. */
    long last() {
        return last;
    }

    boolean contains(long number, UUID id) {
        long[] page = number < 0 ? null : pages.get(number / PAGE_SIZE);
        long half = id.getLeastSignificantBits();
        return page != null && half != 0 && page[(int) (number % PAGE_SIZE)] == half;
    }

    /** They are in order, and none comes before the last. */
    RevisionIds with(List<Issued> later) {
        Map<Long, long[]> next = new HashMap<>(pages);
        next.computeIfPresent(last / PAGE_SIZE, (index, shared) -> shared.clone());
        long highest = last;
        for (Issued revision : later) {
            long[] page = next.computeIfAbsent(revision.number() / PAGE_SIZE, index -> new long[PAGE_SIZE]);
            page[(int) (revision.number() % PAGE_SIZE)] = revision.id().getLeastSignificantBits();
            highest = revision.number();
        }
        return new RevisionIds(next, highest);
    }
}
