package dev.fusebox;

/** The call was not made, because too many were running and its queue was full or its wait ran out. */
public final class BulkheadFullException extends CallRejectedException {
    private static final long serialVersionUID = 1;

    public BulkheadFullException(String endpoint, String message) {
        super(endpoint, message);
    }
}
