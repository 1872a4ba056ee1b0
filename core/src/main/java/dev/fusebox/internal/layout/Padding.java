package dev.fusebox.internal.layout;

/**
 * A cache line of nothing, which the JVM lays out before a subclass's fields. The collector moves a bulkhead's slots and
 * their attachments next to each other, and without this each caller's writes would take its neighbour's line away.
 */
@SuppressWarnings("unused")
public abstract class Padding {
    private int afterHeader;
    private long first;
    private long second;
    private long third;
    private long fourth;
    private long fifth;
    private long sixth;
}
