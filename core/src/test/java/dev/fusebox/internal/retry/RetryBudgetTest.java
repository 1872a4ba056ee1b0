package dev.fusebox.internal.retry;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RetryBudgetTest {
    private static final long SECOND = 1_000_000_000;

    private final AtomicLong calls = new AtomicLong();
    private final RetryBudget budget = new RetryBudget(calls::get);

    @Test
    void aRetryIsForgottenAfterExactlyTenSecondsEvenWithNoCall() {
        assertThat(budget.trySpend(0, 1, 0)).isTrue();

        assertThat(budget.trySpend(0, 1, 10 * SECOND - 1)).isFalse();
        assertThat(budget.trySpend(0, 1, 10 * SECOND)).isTrue();
    }

    @Test
    void aRetryIsForgottenAlsoIfItsSecondIsSkippedTheNextTimeRound() {
        assertThat(budget.trySpend(0, 1, 0)).isTrue();

        assertThat(budget.trySpend(0, 1, 11 * SECOND)).isTrue();
    }

    @Test
    void aCallAtTheVeryStartOfASecondEarnsARetryForTenSeconds() {
        call(0);
        call(SECOND);

        assertThat(budget.trySpend(100, 0, 10 * SECOND)).isTrue();
        assertThat(budget.trySpend(100, 0, 10 * SECOND)).isFalse();
    }

    @Test
    void whatOneThreadHasEarnedAndLeftAnotherCanSpend() throws Exception {
        call(0);
        call(0);
        assertThat(budget.trySpend(100, 0, 0)).isTrue();

        assertThat(CompletableFuture.supplyAsync(() -> budget.trySpend(100, 0, 0))
                        .get())
                .isTrue();
    }

    private void call(long now) {
        budget.beforeCall(now);
        calls.incrementAndGet();
    }
}
