package dev.fusebox.internal.adaptive;

/**
 * A cache line of nothing, which the JVM lays out before a subclass's fields. The collector moves the samples of a
 * bulkhead's slots next to each other, and without this each caller's writes would take its neighbour's line away.
 */
@SuppressWarnings("unused")
abstract class Padding {
    private int afterHeader;
    private long first;
    private long second;
    private long third;
    private long fourth;
    private long fifth;
    private long sixth;
}
