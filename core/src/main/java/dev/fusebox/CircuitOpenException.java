package dev.fusebox;

/** The call was not made, because the breaker is open or an operator has forced it open. */
public final class CircuitOpenException extends CallRejectedException {
    private static final long serialVersionUID = 1;

    public CircuitOpenException(String endpoint, String message) {
        super(endpoint, message);
    }
}
