package dev.fusebox.controlplane.reporting.notification;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.controlplane.reporting.circuit.Circuit.StateCounts;
import dev.fusebox.controlplane.reporting.circuit.CircuitInstances;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Each test gives the circuits' counts second by second, and reads what is said and when. */
class AlarmThrottleTest {
    private static final StateCounts WELL = new StateCounts(200, 0, 0, 0, 0, 0);
    private static final StateCounts OPEN_ON_ALL = new StateCounts(0, 200, 0, 0, 0, 0);
    private static final StateCounts SILENT = new StateCounts(0, 0, 0, 0, 0, 200);

    @Test
    void instancesThatTripWithinSecondsMakeOneMessageAndOneRecovery() {
        assertThat(said(
                        600,
                        second -> List.of(circuit("a", second < 100 ? openOn(Math.min(200, 1 + 40 * second)) : WELL))))
                .containsExactly("5 opened a", "130 recovered a");
    }

    @Test
    void oneInstanceThatStaysTrippedDoesNotHideTheRestFollowing() {
        assertThat(said(
                        900,
                        second -> List.of(circuit(
                                "a", openOn(second < 300 ? 1 : second < 400 ? 150 : second < 500 ? 160 : 200)))))
                .containsExactly("5 opened a", "305 opened a", "505 opened a");
    }

    @Test
    void aCircuitThatFlapsQuicklyIsToldOfOnce() {
        assertThat(said(1000, second -> List.of(circuit("a", second < 500 && second % 20 < 2 ? OPEN_ON_ALL : WELL))))
                .containsExactly("5 opened a", "512 recovered a");
    }

    @Test
    void aCircuitThatFlapsSlowlyMustStayWellLongerEachTime() {
        assertThat(said(3600, second -> List.of(circuit("a", second % 100 < 10 ? OPEN_ON_ALL : WELL))))
                .containsExactly("5 opened a", "40 recovered a", "105 opened a", "170 recovered a", "205 opened a");
    }

    @Test
    void theCallersOfOneDependencyAreToldOfTogether() {
        IntFunction<List<CircuitInstances>> staggered = second -> List.of(
                circuit("a", second < 60 ? OPEN_ON_ALL : WELL),
                circuit("b", second >= 3 && second < 70 ? OPEN_ON_ALL : WELL),
                circuit("c", second >= 8 && second < 80 ? OPEN_ON_ALL : WELL),
                circuit("d", second >= 20 ? OPEN_ON_ALL : WELL));

        assertThat(said(600, staggered)).containsExactly("5 opened a b", "35 opened c d", "390 recovered a b c");
    }

    @Test
    void beingForcedOpenOutOfReachOrGoneIsNoRecovery() {
        List<List<CircuitInstances>> afterwards = List.of(
                List.of(circuit("a", new StateCounts(0, 0, 0, 200, 0, 0))),
                List.of(circuit("a", SILENT)),
                List.of(new CircuitInstances(
                        "a",
                        "payments/charge",
                        new StateCounts(199, 0, 0, 0, 0, 1),
                        null,
                        null,
                        1,
                        false,
                        List.of(),
                        List.of(),
                        false)),
                List.of());

        assertThat(afterwards)
                .allSatisfy(later -> assertThat(
                                said(600, second -> second < 10 ? List.of(circuit("a", OPEN_ON_ALL)) : later))
                        .containsExactly("5 opened a"));
    }

    @Test
    void aBreakerThatOnlyObservedIsNewsAgainOnceItRejects() {
        IntFunction<List<CircuitInstances>> enforcedLater = second -> List.of(new CircuitInstances(
                "a",
                "payments/charge",
                OPEN_ON_ALL,
                Instant.EPOCH,
                null,
                0,
                second < 100,
                List.of(),
                List.of(),
                false));

        assertThat(said(600, enforcedLater)).containsExactly("5 would open a", "105 opened a");
    }

    @Test
    void aFailingCircuitStillOnlyObservesWhileItIsOutOfReachOrGone() {
        CircuitInstances observing =
                new CircuitInstances("a", "payments/charge", WELL, null, null, 0, true, List.of(), List.of(), false);
        List<Alarm> alarms = List.of(Alarm.forFailing(
                observing.name(), new CallHealth.Failing(Instant.EPOCH, 9, 9), Instant.EPOCH, 0, false));

        alarms = look(alarms, 1, observing);
        alarms = look(alarms, 2, circuit("a", SILENT));
        alarms = look(alarms, 3);

        assertThat(alarms).singleElement().matches(Alarm::observed);
        assertThat(look(alarms, 4, circuit("a", WELL))).singleElement().matches(alarm -> !alarm.observed());
    }

    @Test
    void anAbsenceCountsFromWhenItBeganHoweverOldTheAlarmIs() {
        int later = 2 * 86_400;
        List<Alarm> alarms = look(List.of(), 0, circuit("a", OPEN_ON_ALL));

        alarms = look(look(alarms, later), later + 899);

        assertThat(alarms).singleElement().matches(alarm -> !alarm.isLongGone(Instant.ofEpochSecond(later + 899)));
        assertThat(look(alarms, later + 900)).isEmpty();
    }

    @Test
    void aCircuitThatWasLongSilentCountsAgainOnlyOnceItIsInTrouble() {
        Instant now = Instant.ofEpochSecond(1000);
        CircuitInstances back = circuit("a", WELL);
        List<Alarm> silent = look(look(List.of(), 0, circuit("a", OPEN_ON_ALL)), 1, circuit("a", SILENT));
        CallHealth failing = new CallHealth();
        failing.noteJustFailed(back.name());

        assertThat(look(silent, 1000, back).get(0).isLongGone(now)).isTrue();
        assertThat(look(silent, 100, back).get(0).isLongGone(now)).isFalse();
        assertThat(look(silent, 1000, circuit("a", OPEN_ON_ALL)).get(0).isLongGone(now))
                .isFalse();
        assertThat(silent.get(0).seeing(back, failing, now).isLongGone(now)).isFalse();
    }

    private static List<Alarm> look(List<Alarm> before, int second, CircuitInstances... circuits) {
        return new AlarmThrottle(before, List.of(circuits), List.of(), new CallHealth(), Instant.ofEpochSecond(second))
                .alarms();
    }

    private static List<String> said(int seconds, IntFunction<List<CircuitInstances>> circuits) {
        List<String> said = new ArrayList<>();
        List<Alarm> alarms = List.of();
        for (int second = 0; second < seconds; second++) {
            AlarmThrottle throttle = new AlarmThrottle(
                    alarms, circuits.apply(second), List.of(), new CallHealth(), Instant.ofEpochSecond(second));
            note(said, second + " opened ", throttle.takeOpened());
            note(said, second + " would open ", throttle.takeObserved());
            note(said, second + " recovered ", throttle.takeRecovered());
            alarms = throttle.alarms();
        }
        return said;
    }

    private static void note(List<String> said, String what, List<Alarm> alarms) {
        if (!alarms.isEmpty()) {
            said.add(
                    alarms.stream().map(alarm -> alarm.circuit().service()).collect(Collectors.joining(" ", what, "")));
        }
    }

    private static StateCounts openOn(int instances) {
        return new StateCounts(200 - instances, instances, 0, 0, 0, 0);
    }

    private static CircuitInstances circuit(String service, StateCounts counts) {
        return new CircuitInstances(
                service,
                "payments/charge",
                counts,
                counts.open() > 0 ? Instant.EPOCH : null,
                null,
                0,
                false,
                List.of(),
                List.of(),
                false);
    }
}
