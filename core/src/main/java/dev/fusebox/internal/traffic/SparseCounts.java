package dev.fusebox.internal.traffic;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Counts by index, in pages that are made on first use, since an endpoint uses few of its counters and buckets. Thread-safe. */
final class SparseCounts {
    private static final int PAGE_SIZE = 8;
    private static final VarHandle PAGE = MethodHandles.arrayElementVarHandle(long[][].class);
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

    private final long[][] pages;

    SparseCounts(int size) {
        pages = new long[(size + PAGE_SIZE - 1) / PAGE_SIZE][];
    }

    void add(int index, long more) {
        long[] page = pageOf(index);
        if (page == null) {
            PAGE.compareAndSet(pages, index / PAGE_SIZE, (long[]) null, new long[PAGE_SIZE]);
            page = pageOf(index);
        }
        CELL.getAndAdd(page, index % PAGE_SIZE, more);
    }

    long get(int index) {
        long[] page = pageOf(index);
        return page == null ? 0 : (long) CELL.getVolatile(page, index % PAGE_SIZE);
    }

    private long @Nullable [] pageOf(int index) {
        return (long[]) PAGE.getVolatile(pages, index / PAGE_SIZE);
    }
}
