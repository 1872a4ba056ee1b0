package dev.fusebox.spi;

import dev.fusebox.CallTimeoutException;

/**
 * Follows a body that the caller reads after its attempt has returned, so that no byte is held back and a body that stalls
 * or breaks still counts as a failure. A success is counted when the body ends, or soon after the attempt if nobody is
 * waiting for it then. Thread-safe. Fusebox may add methods.
 */
public interface BodyWatch {
    /** The reader starts to wait for more. One wait may last as long as the policy's shorter timeout. */
    void waiting();

    /** That wait is over. Returns false if it lasted too long, and the body has been aborted. */
    boolean received();

    /** The body has ended, or its reader has closed it. */
    void ended();

    /** The body broke off. */
    void failed(Throwable cause);

    /** What to give the reader of a body that was aborted. */
    CallTimeoutException timeoutException();
}
