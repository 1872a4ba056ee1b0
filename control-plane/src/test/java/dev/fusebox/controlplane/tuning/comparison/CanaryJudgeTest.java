package dev.fusebox.controlplane.tuning.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CanaryJudgeTest {
    @ParameterizedTest
    @CsvSource({
        "1000, 300, 9000, 90, WORSE",
        "1000, 15, 9000, 90, NO_WORSE",
        "1000, 950, 9000, 3600, BOTH_SUFFER",
        "1000, 1000, 9000, 1900, WORSE",
        "50, 50, 9000, 0, TOO_THIN",
        "1000, 1000, 50, 0, TOO_THIN",
        "100, 6, 100, 1, UNCLEAR"
    })
    void onlyAClearDifferenceBlamesTheCanary(
            long calls, long harmed, long liveCalls, long liveHarmed, Comparison.Judgement judgement) {
        assertThat(CanaryJudge.of(List.of(pair(calls, harmed, liveCalls, liveHarmed)))
                        .judgement())
                .isEqualTo(judgement);
    }

    @Test
    void aCanaryThatHappensToRunWhereErrorsAreUsualIsNotBlamed() {
        List<CanaryJudge.Pair> circuits = List.of(pair(5000, 500, 500, 50), pair(100, 0, 50_000, 0));

        assertThat(CanaryJudge.of(circuits).judgement()).isEqualTo(Comparison.Judgement.NO_WORSE);
    }

    @Test
    void aBusyCircuitDoesNotHideTheHarmToAQuietOne() {
        List<CanaryJudge.Pair> circuits = List.of(pair(10_000, 0, 10_000, 0), pair(150, 150, 150, 0));

        assertThat(CanaryJudge.of(circuits).judgement()).isEqualTo(Comparison.Judgement.WORSE);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 300, 0, 0, WORSE",
        "0, 800, 0, 300, WORSE",
        "0, 850, 0, 600, WORSE",
        "500, 500, 0, 500, WORSE",
        "60, 800, 300, 0, WORSE",
        "0, 310, 0, 300, NO_WORSE",
        "0, 100, 150, 0, NO_WORSE",
        "0, 400, 0, 300, UNCLEAR",
        "100, 900, 90, 900, BOTH_SUFFER"
    })
    void aRateLimitThatRejectsManyMoreCallsIsWorseAndOneThatDoesItsJobIsNoOutage(
            long failed, long limited, long liveFailed, long liveLimited, Comparison.Judgement judgement) {
        CanaryJudge.Pair pair = new CanaryJudge.Pair(
                new Side(1, 1000, failed, limited, limited, 0, 0, null),
                new Side(1, 1000, liveFailed, liveLimited, liveLimited, 0, 0, null));

        assertThat(CanaryJudge.of(List.of(pair)).judgement()).isEqualTo(judgement);
    }

    private static CanaryJudge.Pair pair(long calls, long harmed, long liveCalls, long liveHarmed) {
        return new CanaryJudge.Pair(
                new Side(1, calls, 0, harmed, 0, 0, 0, null), new Side(1, liveCalls, liveHarmed, 0, 0, 0, 0, null));
    }
}
