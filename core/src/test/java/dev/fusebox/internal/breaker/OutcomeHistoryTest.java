package dev.fusebox.internal.breaker;

import static dev.fusebox.internal.breaker.BreakerFixture.rules;
import static dev.fusebox.internal.breaker.BreakerFixture.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OutcomeHistoryTest {
    private static final BreakerRules BY_CALLS =
            rules(rules -> rules.windowCalls(150).windowIdle(seconds(60)));
    private static final BreakerRules BY_TIME = rules(rules -> rules.windowTime(seconds(15)));

    private final OutcomeHistory history = new OutcomeHistory();
    private long now = seconds(1000).toNanos();

    @Test
    void theNewestOutcomesComeFirstAndOneByOne() {
        add(1, 100, true, false, BY_CALLS);
        add(1, 100, false, true, BY_CALLS);
        add(1, 100, false, false, BY_CALLS);

        assertThat(history.within(BY_CALLS, now))
                .containsExactly(new Outcomes(0, 1, 0, 0), new Outcomes(100, 1, 0, 1), new Outcomes(200, 1, 1, 0));
    }

    @Test
    void olderOutcomesAreGroupedByCallsAndHaveTheAgeOfTheirNewest() {
        add(11, 100, true, false, BY_CALLS);
        add(3, 100, false, true, BY_CALLS);
        add(16, 100, false, false, BY_CALLS);

        assertThat(history.within(BY_CALLS, now))
                .hasSize(18)
                .endsWith(new Outcomes(1600, 3, 0, 3), new Outcomes(1900, 11, 11, 0));
    }

    @Test
    void theGroupsComeNewestFirst() {
        add(3 * 11 + 16, 100, false, false, BY_CALLS);

        assertThat(history.within(BY_CALLS, now))
                .endsWith(new Outcomes(1600, 11, 0, 0), new Outcomes(2700, 11, 0, 0), new Outcomes(3800, 11, 0, 0));
    }

    @Test
    void underATimeWindowTheyAreGroupedByTime() {
        add(4, 250, true, false, BY_TIME);
        add(2, 250, false, true, BY_TIME);
        add(16, 250, false, false, BY_TIME);

        assertThat(history.within(BY_TIME, now))
                .hasSize(18)
                .endsWith(new Outcomes(4000, 2, 0, 2), new Outcomes(4500, 4, 4, 0));
    }

    @Test
    void itCoversTheWindowAndLittleMore() {
        add(1000, 10, false, false, BY_CALLS);

        List<Outcomes> recent = history.within(BY_CALLS, now);

        assertThat(recent).isSortedAccordingTo(Comparator.comparing(Outcomes::ageMillis));
        assertThat(recent.stream().mapToInt(Outcomes::calls).sum()).isBetween(150, 160);
    }

    @Test
    void aSmallWindowGetsExactlyItsCalls() {
        BreakerRules small = rules(rules -> rules.windowCalls(5));
        add(10, 10, false, false, small);

        assertThat(history.within(small, now)).hasSize(5);
    }

    @Test
    void aBusyTimeWindowTakesNoMoreThanTheMostEntries() {
        add(5000, 10, false, false, BY_TIME);

        List<Outcomes> recent = history.within(rules(rules -> rules.windowTime(seconds(60))), now);

        assertThat(recent).hasSize(OutcomeHistory.MAX_ENTRIES).doesNotHaveDuplicates();
        assertThat(recent.stream().mapToInt(Outcomes::calls).sum()).isGreaterThanOrEqualTo(1500);
    }

    @Test
    void anOutcomeLeavesAtTheEndOfTheWindow() {
        add(1, 0, true, false, BY_TIME);

        assertThat(history.within(BY_TIME, now + seconds(15).toNanos() - 1)).hasSize(1);
        assertThat(history.within(BY_TIME, now + seconds(15).toNanos())).isEmpty();
        assertThat(history.within(BY_CALLS, now + seconds(60).toNanos() - 1)).hasSize(1);
        assertThat(history.within(BY_CALLS, now + seconds(60).toNanos())).isEmpty();
    }

    @Test
    void everyOutcomeIsAChangeButOnlyAFailedOrSlowOneIsTrouble() {
        AtomicInteger troubles = new AtomicInteger();
        history.onTrouble(troubles::incrementAndGet);

        add(3, 1, false, false, BY_CALLS);
        add(1, 1, true, false, BY_CALLS);
        add(1, 1, false, true, BY_CALLS);

        assertThat(history.changes()).isEqualTo(5);
        assertThat(troubles).hasValue(2);
    }

    @Test
    void itKnowsHowOftenCallsCome() {
        assertThat(history.idle(now)).isEqualTo(Long.MAX_VALUE);

        add(1, 0, false, false, BY_CALLS);
        assertThat(history.gap()).isZero();

        add(1, 2000, false, false, BY_CALLS);
        assertThat(history.gap()).isEqualTo(seconds(2).toNanos());
        assertThat(history.idle(now + 5)).isEqualTo(5);
    }

    private void add(int times, int millisApart, boolean failed, boolean slow, BreakerRules rules) {
        for (int i = 0; i < times; i++) {
            now += Duration.ofMillis(millisApart).toNanos();
            history.add(failed, slow, rules, now);
        }
    }
}
