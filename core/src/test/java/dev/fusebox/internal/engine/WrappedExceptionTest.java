package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fusebox.Guard;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class WrappedExceptionTest extends EngineFixture {
    private static final String LISTED = "java.io.IOException";

    static Stream<Object[]> entriesAndWrappers() {
        IOException cause = new IOException();
        return Stream.of(EntryPoint.BLOCKING, EntryPoint.ASYNC, EntryPoint.ASYNC_PENDING, EntryPoint.ADAPTER)
                .flatMap(entry -> Stream.of(
                                new CompletionException(cause),
                                new ExecutionException(cause),
                                new UncheckedIOException(cause),
                                new UndeclaredThrowableException(new CompletionException(cause)))
                        .map(wrapped -> new Object[] {entry, wrapped}));
    }

    @ParameterizedTest
    @MethodSource("entriesAndWrappers")
    void theBreakersListsSeeTheCause(EntryPoint entry, Exception wrapped) {
        breaker(rules -> rules.windowCalls(1).ignoreExceptions(LISTED));
        attemptsOf(entry, guard, wrapped);
        assertThat(guard.state()).isEqualTo(CLOSED);

        breaker(rules -> rules.windowCalls(1).recordExceptions(LISTED));
        attemptsOf(entry, guard, wrapped);
        assertThat(guard.state()).isEqualTo(OPEN);
        assertThat(traffic().exceptions()).containsOnlyKeys("java.io.IOException");
    }

    @ParameterizedTest
    @MethodSource("entriesAndWrappers")
    void theRetrysListsSeeTheCause(EntryPoint entry, Exception wrapped) {
        push(policy ->
                policy.retry(RetryPolicy.builder().ignoreExceptions(LISTED).build()));
        assertThat(attemptsOf(entry, guard.idempotent(), wrapped)).isOne();

        push(policy ->
                policy.retry(RetryPolicy.builder().retryExceptions(LISTED).build()));
        assertThat(attemptsOf(entry, guard.idempotent(), wrapped)).isEqualTo(3);
    }

    @ParameterizedTest
    @MethodSource("entriesAndWrappers")
    void aJudgeGetsTheCause(EntryPoint entry, Exception wrapped) {
        Guard judged = guard.onException(
                Exception.class, thrown -> thrown instanceof IOException ? Verdict.IGNORED : Verdict.FAILURE);

        attemptsOf(entry, judged, wrapped);

        assertThat(guard.statistics().ignored()).isOne();
    }

    @Test
    void anApplicationsOwnExceptionIsNotLookedInto() {
        breaker(rules -> rules.windowCalls(1).ignoreExceptions(LISTED));

        attemptsOf(EntryPoint.BLOCKING, guard, new IllegalStateException(new IOException()));

        assertThat(guard.state()).isEqualTo(OPEN);
    }

    private int attemptsOf(EntryPoint entry, Guard view, Exception thrown) {
        AtomicInteger attempts = new AtomicInteger();
        assertThatThrownBy(() -> entry.call(view, time, () -> {
                    attempts.incrementAndGet();
                    throw thrown;
                }))
                .isIn(thrown, thrown.getCause());
        return attempts.get();
    }
}
