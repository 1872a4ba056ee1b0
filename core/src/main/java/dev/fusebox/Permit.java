package dev.fusebox;

/**
 * Leave to make one attempt by hand, from {@link Guard#acquire}. It holds a place in the bulkhead until it is settled.
 * Thread-safe: the first of {@link #complete} and {@link #close} settles it, and later ones do nothing.
 *
 * <p>If the policy's timeout passes first, the attempt counts as a failure at that moment; nothing is interrupted.
 * Fusebox provides the only implementation, and may add methods.
 */
public interface Permit extends AutoCloseable {
    /** Says how the attempt went. */
    void complete(Verdict verdict);

    /** Gives it up, if it is not settled yet. That counts as nothing, or as a slow call once {@code slowAfter} has passed. */
    @Override
    void close();
}
