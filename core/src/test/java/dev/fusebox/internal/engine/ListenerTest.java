package dev.fusebox.internal.engine;

import static dev.fusebox.CircuitState.CLOSED;
import static dev.fusebox.CircuitState.HALF_OPEN;
import static dev.fusebox.CircuitState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.CircuitState;
import dev.fusebox.StateChange;
import dev.fusebox.Verdict;
import dev.fusebox.internal.policy.OverrideAction;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class ListenerTest extends EngineFixture {
    private final BlockingQueue<StateChange> heard = new LinkedBlockingQueue<>();

    @Test
    void aTripExplainsItself() throws InterruptedException {
        engine.onStateChange(heard::add);
        breaker(rules -> rules.windowCalls(4).openFor(seconds(30)));
        succeed(2);
        fail(2);

        StateChange trip = heard.take();

        assertThat(trip.cause()).isEqualTo(StateChange.Cause.FAILURE_RATE);
        assertThat(List.of(trip.calls(), trip.failures(), trip.slowCalls())).containsExactly(4L, 2L, 0L);
        assertThat(trip.openFor()).contains(seconds(30));
        assertThat(trip)
                .hasToString("payments/charge is open for 30s: 2 of 4 calls failed against a threshold of 50%"
                        + " (policy payments v1)");
    }

    @Test
    void oneThatBlocksThrowsAndReadsTheStateHoldsUpNobodyAndKeepsItsOrder() throws InterruptedException {
        Semaphore stuck = new Semaphore(0);
        BlockingQueue<StateChange> heardLate = new LinkedBlockingQueue<>();
        engine.onStateChange(change -> {
            stuck.acquireUninterruptibly();
            heardLate.add(change);
            throw new AssertionError("A listener's own fault, while " + guard.state());
        });
        engine.onStateChange(heard::add);
        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)));

        flap();
        assertThat(next(heard, 3)).containsExactly(OPEN, HALF_OPEN, CLOSED);
        assertThat(heardLate).isEmpty();

        stuck.release(3);
        assertThat(next(heardLate, 3)).containsExactly(OPEN, HALF_OPEN, CLOSED);
    }

    @Test
    void oneThatIsFarBehindMissesTheOldestAndEndsAtThePresentState() throws InterruptedException {
        Semaphore stuck = new Semaphore(0);
        engine.onStateChange(change -> {
            heard.add(change);
            stuck.acquireUninterruptibly();
        });
        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)));
        flap();
        heard.take();
        for (int i = 0; i < 4000; i++) {
            flap();
        }
        override(OverrideAction.FORCE_OPEN);

        stuck.release(20_000);
        next(heard, 9_999);

        assertThat(heard.take().cause()).isEqualTo(StateChange.Cause.OVERRIDE);
    }

    @Test
    void oneThatIsFarBehindAFlappingEndpointStillHearsOfAnotherOnesTrip() throws InterruptedException {
        Semaphore stuck = new Semaphore(0);
        engine.onStateChange(change -> {
            heard.add(change);
            stuck.acquireUninterruptibly();
        });
        breaker(rules -> rules.windowCalls(1).openFor(seconds(1)));
        flap();
        heard.take();
        engine.guard("payments/refund").acquire().complete(Verdict.FAILURE);
        for (int i = 0; i < 4000; i++) {
            flap();
        }

        stuck.release(20_000);

        assertThat(heard.take())
                .returns("payments/refund", StateChange::endpoint)
                .returns(OPEN, StateChange::to);
    }

    @Test
    void itHearsOfOverridesAndNotOfWhatTheyHide() throws InterruptedException {
        engine.onStateChange(heard::add);
        breaker(rules -> rules.windowCalls(1));
        override(OverrideAction.FORCE_CLOSE);
        fail(1);
        overrides.clear();
        apply();

        assertThat(heard.take())
                .returns(CLOSED, StateChange::from)
                .returns(OPEN, StateChange::to)
                .returns(StateChange.Cause.OVERRIDE, StateChange::cause);
    }

    @Test
    void listenersAndStatisticsGoOnThroughEditsAndAClosedListenerHearsNoMore() throws InterruptedException {
        List<StateChange> unheard = new CopyOnWriteArrayList<>();
        engine.onStateChange(unheard::add).close();
        engine.onStateChange(heard::add);
        breaker(rules -> rules.windowCalls(1).openFor(seconds(30)));
        fail(1);
        time.advance(seconds(10));

        breaker(rules -> rules.windowCalls(1).openFor(seconds(30)).failureRatePercent(80));
        apply();
        time.advance(seconds(20));
        succeed(1);

        assertThat(next(heard, 3)).containsExactly(OPEN, HALF_OPEN, CLOSED);
        assertThat(guard.statistics().attempts()).isEqualTo(2);
        assertThat(unheard).isEmpty();
    }

    private void flap() {
        guard.acquire().complete(Verdict.FAILURE);
        time.advance(seconds(1));
        succeed(1);
    }

    private static List<CircuitState> next(BlockingQueue<StateChange> changes, int count) throws InterruptedException {
        List<CircuitState> states = new ArrayList<>();
        while (states.size() < count) {
            states.add(changes.take().to());
        }
        return states;
    }
}
