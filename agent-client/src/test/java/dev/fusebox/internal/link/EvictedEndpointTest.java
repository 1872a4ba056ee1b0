package dev.fusebox.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Verdict;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.protocol.v1.AgentMessage;
import dev.fusebox.protocol.v1.BreakerState;
import dev.fusebox.protocol.v1.Report;
import dev.fusebox.protocol.v1.Transition;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the control plane hears while names come and go. */
class EvictedEndpointTest extends UplinkFixture {
    /** Each name that is reported logs its policy. */
    private static final Logger LOG = Logger.getLogger("dev.fusebox");

    private final Map<String, BreakerState> listed = new HashMap<>();
    private final List<Transition> transitions = new ArrayList<>();
    private final List<Report> reports = new ArrayList<>();

    @BeforeEach
    void connectQuietly() {
        LOG.setLevel(Level.WARNING);
        connect();
    }

    @AfterEach
    void logAgain() {
        LOG.setLevel(null);
    }

    @Test
    void aTripAfterFiveThousandNamesIsSentAtOnceAndTheEndpointThatMadeRoomLeavesWithItsLastCall() {
        callEach("once/", 5000, 1);
        hear();

        call("payments/charge", Verdict.FAILURE);
        hear();
        assertThat(listed).containsEntry("payments/charge", BreakerState.BREAKER_STATE_OPEN);
        assertThat(transitions).extracting(Transition::getEndpoint).containsExactly("payments/charge");

        endInterval();
        hear();
        assertThat(listed).hasSize(2001).containsOnlyKeys(names());
        assertThat(successes()).isEqualTo(5000);
    }

    @Test
    void newcomersThatAreClosedWaitForTheNextReportAndNoCallIsLost() {
        callEach("once/", 2000, 1);
        hear();

        callEach("thrice/", 1500, 3);
        hear();
        assertThat(listed.keySet()).noneMatch(name -> name.startsWith("thrice/"));

        endInterval();
        hear();
        assertThat(listed).containsKey("thrice/1499").containsOnlyKeys(names());
        assertThat(successes()).isEqualTo(2000 + 4500);
    }

    @Test
    void whatTheLinksThreadCouldNotTakeInTimeIsReportedAsLost() {
        for (int round = 0; round < 4; round++) {
            callEach(round + "/", 2000, 3);
            sleep(Duration.ofMinutes(6).toNanos());
            // The engine sees that they have been called, and at its next look that they are idle.
            callEach("look-" + round + "/", 1, 3);
            sleep(Duration.ofMinutes(6).toNanos());
        }

        endInterval();
        hear();

        assertThat(reports).anyMatch(Report::getLost);
        assertThat(listed).containsOnlyKeys(names());
    }

    private void callEach(String prefix, int names, int times) {
        for (int name = 0; name < names; name++) {
            var guard = engine.guard(prefix + name);
            for (int i = 0; i < times; i++) {
                guard.acquire().complete(Verdict.SUCCESS);
            }
        }
    }

    private void hear() {
        uplink.collectRemoved();
        for (AgentMessage message : sent()) {
            message.getStates().getRemovedList().forEach(listed::remove);
            message.getStates().getEndpointsList().forEach(state -> listed.put(state.getEndpoint(), state.getState()));
            transitions.addAll(message.getTransitions().getTransitionsList());
            reports.add(message.getReport());
        }
    }

    private List<String> names() {
        return engine.endpoints().stream().map(Endpoint::name).toList();
    }

    private long successes() {
        return reports.stream()
                .flatMap(report -> report.getEndpointsList().stream())
                .mapToLong(traffic -> traffic.getSuccesses())
                .sum();
    }
}
