package dev.fusebox.importer.resilience4j;

import dev.fusebox.CallTimeoutException;
import dev.fusebox.importer.settings.DraftSection;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.format.Numbers;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.RetryFields;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The {@code retry} section of an instance. */
final class Retries {
    private Retries() {}

    static void write(Instance instance) {
        Block values = instance.values(Resilience4jModule.RETRY);
        WaitFunction waits = instance.waits(Resilience4jModule.RETRY);
        DraftSection retry = instance.draft().section(PolicyFields.RETRY);
        retry.number(RetryFields.MAX_ATTEMPTS, values.get(Keys.ATTEMPTS));
        retry.duration(RetryFields.BASE_DELAY, waits.start(), Duration.ZERO, Durations.LONGEST);
        double growth = retry.number(RetryFields.MULTIPLIER, waits.growth());
        retry.fixed(RetryFields.BACKOFF, growth == 1 ? "fixed" : "exponential");
        double jitter = retry.number(RetryFields.JITTER_PERCENT, waits.jitterPercent());
        if (waits.isCapped()) {
            retry.duration(RetryFields.MAX_DELAY, waits.cap(), Duration.ZERO, Durations.LONGEST);
            if (jitter > 0) {
                waits.cap()
                        .approximate(
                                "Became retry.maxDelay. Waits that have grown past it keep their jitter below it, where Resilience4j's all came to the cap.");
            }
        } else {
            retry.fixed(RetryFields.MAX_DELAY, Numbers.UNLIMITED);
        }
        waits.carrySwitches();
        SourcedValue<List<String>> retried = values.get(Keys.RETRIED);
        SourcedValue<List<String>> ignored = values.get(Keys.IGNORED);
        statuses(instance, retry, RetriedStatuses.of(retried.value(), ignored.value()));
        if (RetriedStatuses.coversClientErrors(retried.value())
                && !RetriedStatuses.coversClientErrors(ignored.value())) {
            retried.approximate(
                    "Became retry.retryExceptions, but where Fusebox sees the status, no 4xx is retried except 408 and 429.");
        }
        if (coversOnlyOurTimeout(ignored)) {
            ignored.approximate(
                    "Fusebox's timeout is a RuntimeException, which Resilience4j's was not, so a timeout is no longer retried.");
        } else if (coversOnlyOurTimeout(retried) && !ignored.value().contains(Instance.TIMEOUT_EXCEPTION)) {
            retried.carry("It never covered a timeout, so Fusebox's own, which is a RuntimeException, is ignored.");
            ignored = plusOurTimeout(ignored);
        }
        retry.fixed(RetryFields.BUDGET_PERCENT, Numbers.UNLIMITED)
                .fixed(RetryFields.BUDGET_MINIMUM, Numbers.UNLIMITED)
                .put(RetryFields.RETRY_EXCEPTIONS, withOurTimeout(retried))
                .put(RetryFields.IGNORE_EXCEPTIONS, withOurTimeout(ignored));
        instance.notes()
                .add(
                        "Fusebox retries only the calls that code marks idempotent, with Guard.idempotent() or @Guarded(idempotent = true). It never retries a rejection by a breaker, a rate limit or a bulkhead, which Resilience4j did.");
        if (instance.has(Resilience4jModule.BREAKER)) {
            instance.note("a trial of a half-open breaker is not retried.");
        }
        instance.note(
                "a failure that a guard further in has already retried is not retried again. In Resilience4j the attempts multiplied.");
    }

    private static void statuses(Instance instance, DraftSection retry, List<Integer> statuses) {
        retry.fixed(RetryFields.STATUSES, statuses);
        if (statuses.isEmpty()) {
            instance.note(
                    "its lists take in nothing that Spring's clients, Feign or JAX-RS throw for a status, so retry.statuses is empty, and no HTTP status is retried.");
            return;
        }
        instance.note("where Fusebox sees an HTTP status, it retries " + statuses
                + ", and waits as long as Retry-After asks. "
                + "Any other, such as 404 or 409, is not retried, even if its exception was.");
    }

    private static SourcedValue<List<String>> withOurTimeout(SourcedValue<List<String>> classes) {
        if (!classes.value().contains(Instance.TIMEOUT_EXCEPTION)) {
            return classes;
        }
        classes.carry("Fusebox's own timeout was added beside TimeoutException.");
        return plusOurTimeout(classes);
    }

    private static boolean coversOnlyOurTimeout(SourcedValue<List<String>> classes) {
        return classes.value().contains(RuntimeException.class.getName())
                && Stream.of(Instance.TIMEOUT_EXCEPTION, Exception.class.getName(), Throwable.class.getName())
                        .noneMatch(classes.value()::contains);
    }

    private static SourcedValue<List<String>> plusOurTimeout(SourcedValue<List<String>> classes) {
        return classes.as(Stream.concat(classes.value().stream(), Stream.of(CallTimeoutException.class.getName()))
                .toList());
    }
}
