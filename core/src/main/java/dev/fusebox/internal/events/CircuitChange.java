package dev.fusebox.internal.events;

import dev.fusebox.CircuitState;
import dev.fusebox.StateChange;
import dev.fusebox.internal.breaker.Evidence;
import dev.fusebox.internal.breaker.Transition;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * @param transition the breaker's, or null if an override made the change
 * @param forced whether an override imposes the new state
 */
record CircuitChange(
        String endpoint,
        CircuitState from,
        CircuitState to,
        @Nullable Transition transition,
        boolean forced,
        boolean drill)
        implements StateChange {

    @Override
    public Cause cause() {
        if (transition == null) {
            return Cause.OVERRIDE;
        }
        return switch (transition.cause()) {
            case FAILURE_RATE -> Cause.FAILURE_RATE;
            case SLOW_RATE -> Cause.SLOW_RATE;
            case COOL_DOWN_ENDED -> Cause.COOL_DOWN_ENDED;
            case TRIALS_PASSED -> Cause.TRIALS_PASSED;
            case TRIALS_FAILED -> Cause.TRIALS_FAILED;
            case FORCE_OPEN_ENDED -> Cause.OVERRIDE;
            case RESET -> Cause.RESET;
            case BREAKER_REMOVED -> Cause.BREAKER_REMOVED;
            case FLEET -> Cause.FLEET;
            case BY_SERVICE -> Cause.BY_SERVICE;
        };
    }

    @Override
    public long calls() {
        return evidence().map(Evidence::calls).orElse(0L);
    }

    @Override
    public long failures() {
        return evidence().map(Evidence::failures).orElse(0L);
    }

    @Override
    public long slowCalls() {
        return evidence().map(Evidence::slowCalls).orElse(0L);
    }

    @Override
    public Optional<Duration> openFor() {
        return transition != null && to == CircuitState.OPEN
                ? Optional.of(Duration.ofNanos(transition.period().coolDown()))
                : Optional.empty();
    }

    @Override
    public String toString() {
        String length = openFor()
                .map(time -> " for " + Durations.format(time.truncatedTo(ChronoUnit.MILLIS)))
                .orElse("");
        String policy = transition == null ? "" : " (policy " + transition.policy() + ")";
        return endpoint + " is " + Choices.word(to) + length + ": " + reason() + (drill ? ", in a drill" : "") + policy;
    }

    private String reason() {
        return switch (cause()) {
            case FAILURE_RATE, SLOW_RATE -> counts("calls");
            case TRIALS_PASSED, TRIALS_FAILED -> counts("trials");
            case COOL_DOWN_ENDED -> "its cool-down has ended";
            case OVERRIDE -> forced ? "an operator has forced it" : "an override has ended";
            case RESET -> "an operator has reset it";
            case BY_SERVICE -> "the service itself has changed it";
            case BREAKER_REMOVED -> "its breaker has been removed";
            case FLEET -> evidence().isPresent() ? "across the fleet, " + counts("calls") : "the fleet has decided so";
        };
    }

    private String counts(String judged) {
        Evidence evidence = evidence().orElseThrow();
        String text =
                failures() + " of " + calls() + " " + judged + " failed" + limit(evidence.failureThresholdPercent());
        OptionalDouble slow = evidence.slowThresholdPercent();
        return slow.isEmpty() ? text : text + ", and " + slowCalls() + " were slow" + limit(slow.getAsDouble());
    }

    private static String limit(double percent) {
        return " against a threshold of "
                + BigDecimal.valueOf(percent).stripTrailingZeros().toPlainString() + "%";
    }

    private Optional<Evidence> evidence() {
        return Optional.ofNullable(transition).map(Transition::evidence);
    }
}
