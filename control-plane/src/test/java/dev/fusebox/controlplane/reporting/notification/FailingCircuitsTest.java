package dev.fusebox.controlplane.reporting.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.reporting.circuit.Circuit.StateCounts;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import dev.fusebox.controlplane.reporting.traffic.CallSlice;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test gives a circuit's calls and state second by second, and reads what is said and when. */
class FailingCircuitsTest {
    private static final CircuitName CIRCUIT = new CircuitName("checkout", "payments/charge");
    private static final int REPORT_SECONDS = 5;
    private static final int SLICES_READ = 48;

    @ParameterizedTest
    @CsvSource({"2, 1200, 70, 1255", "60, 1200, 250, 1475", "3600, 36000, 14410, 50435"})
    void howeverQuietItIsToldOfOnceAndOnceMoreWhenItRecovers(int apart, int healed, int told, int recovered) {
        assertThat(said(2 * healed, apart, second -> second < healed, second -> false))
                .containsExactly(told + " failing", recovered + " recovered");
    }

    @Test
    void aShortOutageIsNotToldOf() {
        assertThat(said(900, 1, second -> second % 300 < 45, second -> false)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1, 0.1, 0", "60, 0.1, 0", "1, 0.5, 1", "10, 0.8, 1"})
    void chanceNeitherRaisesAnAlarmNorEndsOne(int apart, double share, int messages) {
        SplittableRandom random = new SplittableRandom(1);

        assertThat(said(2000 * apart, apart, second -> random.nextDouble() < share, second -> false))
                .hasSize(messages);
    }

    @Test
    void aCircuitThatHasOpenedIsNotAlsoToldOfAsFailing() {
        assertThat(said(900, 2, second -> second < 600, second -> second >= 20 && second < 600))
                .containsExactly("25 opened", "635 recovered");
    }

    @Test
    void oneThatOpensLaterIsToldOfAgainAndRecoversOnce() {
        assertThat(said(900, 2, second -> second < 600, second -> second >= 80 && second < 600))
                .containsExactly("70 failing", "85 opened", "635 recovered");
    }

    @Test
    void oneThatIsResetAndGoesOnFailingHasNotRecovered() {
        assertThat(said(900, 2, second -> second < 600, second -> second >= 20 && second < 100))
                .containsExactly("25 opened", "635 recovered");
    }

    @Test
    void oneFailureAfterARecoveryIsNoRelapse() {
        assertThat(said(3000, 60, second -> second < 1200 || second == 1560, second -> false))
                .containsExactly("250 failing", "1475 recovered");
    }

    private static List<String> said(int seconds, int apart, IntPredicate fails, IntPredicate open) {
        List<String> said = new ArrayList<>();
        List<CallSlice> slices = new ArrayList<>();
        List<Alarm> alarms = List.of();
        CallHealth health = new CallHealth();
        for (int second = REPORT_SECONDS; second < seconds; second += REPORT_SECONDS) {
            CallSlice slice = report(second, apart, fails);
            if (slice.calls() > 0) {
                slices.add(slice);
                health = new CallHealth();
                health.judge(CIRCUIT, slices.subList(Math.max(0, slices.size() - SLICES_READ), slices.size()));
            }
            AlarmThrottle throttle = new AlarmThrottle(
                    alarms,
                    List.of(circuit(open.test(second))),
                    List.copyOf(health.failing().keySet()),
                    health,
                    Instant.ofEpochSecond(second));
            note(said, second + " opened", throttle.takeOpened());
            note(said, second + " failing", throttle.takeFailing());
            note(said, second + " recovered", throttle.takeRecovered());
            alarms = throttle.alarms();
        }
        return said;
    }

    private static void note(List<String> said, String what, List<Alarm> alarms) {
        alarms.forEach(alarm -> said.add(what));
    }

    private static CallSlice report(int until, int apart, IntPredicate fails) {
        int calls = 0;
        int failures = 0;
        for (int second = until - REPORT_SECONDS; second < until; second++) {
            if (second % apart == 0) {
                calls++;
                failures += fails.test(second) ? 1 : 0;
            }
        }
        return new CallSlice(
                Instant.ofEpochSecond(until - REPORT_SECONDS),
                Instant.ofEpochSecond(until),
                calls,
                calls - failures,
                failures,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                List.of(Map.of()),
                false,
                (double) calls / REPORT_SECONDS,
                REPORT_SECONDS * 1000L,
                1,
                List.of("pod"),
                REPORT_SECONDS * 1000L,
                null,
                null);
    }

    private static CircuitInstances circuit(boolean open) {
        StateCounts counts = open ? new StateCounts(0, 1, 0, 0, 0, 0) : new StateCounts(1, 0, 0, 0, 0, 0);
        return new CircuitInstances(
                CIRCUIT.service(),
                CIRCUIT.endpoint(),
                counts,
                open ? Instant.EPOCH : null,
                null,
                0,
                false,
                List.of(),
                List.of(),
                false);
    }
}
