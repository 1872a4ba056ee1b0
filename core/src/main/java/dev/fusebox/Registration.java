package dev.fusebox;

/** Something that lasts until it is closed, such as a listener. Thread-safe, and closing it again does nothing. */
@FunctionalInterface
public interface Registration extends AutoCloseable {
    @Override
    void close();
}
