package dev.fusebox.mesh;

import dev.fusebox.TimeoutPolicy;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.TimeoutFields;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A route's timeouts. Istio refuses one for each try where retries are off, so that one then limits the whole request. */
record RouteTimeouts(@Nullable String whole, @Nullable String perTry) {
    private static final String WHOLE = "The route's timeout, which also ends a long download or a stream.";

    static RouteTimeouts of(Rule rule, boolean retries, Report report) {
        SectionReport notes = report.on(rule, PolicyFields.TIMEOUT);
        Sourced<TimeoutPolicy> timeout = rule.sections().timeout();
        if (timeout == null) {
            return new RouteTimeouts(null, null);
        }
        Optional<Duration> total = timeout.section().total();
        Optional<Duration> perAttempt = timeout.section().perAttempt();
        String whole = total.map(limit -> notes.duration(TimeoutFields.TOTAL, limit, WHOLE))
                .orElse(null);
        if (perAttempt.isEmpty()) {
            return new RouteTimeouts(whole, null);
        }
        if (retries) {
            return new RouteTimeouts(
                    whole, notes.duration(TimeoutFields.PER_ATTEMPT, perAttempt.get(), "The timeout of each try."));
        }
        String onlyTry = notes.duration(
                TimeoutFields.PER_ATTEMPT,
                perAttempt.get(),
                "With no retry, it is the route's timeout, unless total is shorter.");
        boolean totalIsShorter = total.isPresent() && total.get().compareTo(perAttempt.get()) < 0;
        return new RouteTimeouts(totalIsShorter ? whole : onlyTry, null);
    }
}
