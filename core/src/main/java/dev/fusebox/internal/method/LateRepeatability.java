package dev.fusebox.internal.method;

/** An attempt, for an adapter that learns only from the request on the wire whether its call is idempotent. */
public interface LateRepeatability {
    /** Takes back the guard's idempotent view: the call is not retried, and not reported as idempotent. */
    void notRepeatable();
}
