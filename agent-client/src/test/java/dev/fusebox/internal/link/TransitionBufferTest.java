package dev.fusebox.internal.link;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Verdict;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.protocol.v1.Transition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TransitionBufferTest extends UplinkFixture {

    @Test
    void whileNothingIsStoredItKeepsTheNewestTransitionsAndCountsTheRest() {
        int transitions = TransitionBuffer.CAPACITY + 500;
        flap(1, transitions / 2);

        connect();

        List<Transition> arrived = storeAll();
        assertThat(outbox.transitions().dropped()).isEqualTo(500);
        assertThat(arrived)
                .extracting(Transition::getNumber)
                .isSorted()
                .startsWith(501L)
                .endsWith((long) transitions);
        assertThat(arrived.get(0).getDroppedOffline()).isEqualTo(500);
        assertThat(arrived).allMatch(transition -> transition.getDroppedBacklogged() == 0);
    }

    @Test
    void flappingBreakersLoseTheirOwnTransitionsAndNoneOfAnotherEndpoint() {
        IntStream.range(0, 10).forEach(number -> call("quiet/" + number, Verdict.FAILURE));
        flap(30, 100);

        connect();

        List<Transition> arrived = storeAll();
        assertThat(arrived).hasSize(TransitionBuffer.CAPACITY);
        assertThat(arrived)
                .filteredOn(one -> one.getEndpoint().startsWith("quiet/"))
                .hasSize(10);
        for (int number = 0; number < 30; number++) {
            String endpoint = "noisy/" + number;
            assertThat(arrived.stream()
                            .filter(one -> one.getEndpoint().equals(endpoint))
                            .mapToLong(one -> 1 + one.getDroppedOffline())
                            .sum())
                    .isEqualTo(200);
        }
    }

    @Test
    void withALinkTheCauseIsTheBacklogAndWhatWasSentIsSentAgain() {
        connect();
        flap(1, 5);
        sent();
        flap(1, TransitionBuffer.CAPACITY / 2);

        uplink.ended();
        connect();

        List<Transition> arrived = storeAll();
        assertThat(arrived.subList(9, 11)).extracting(Transition::getNumber).containsExactly(10L, 21L);
        assertThat(arrived.get(10))
                .returns(10L, Transition::getDroppedBacklogged)
                .returns(0L, Transition::getDroppedOffline);
    }

    private void flap(int endpoints, int times) {
        for (int i = 0; i < times; i++) {
            IntStream.range(0, endpoints).forEach(number -> call("noisy/" + number, Verdict.FAILURE));
            engine.reset(new Scope("noisy/*", null, null));
        }
    }

    private List<Transition> storeAll() {
        List<Transition> all = new ArrayList<>();
        for (int before = -1; all.size() > before; ) {
            before = all.size();
            sent().forEach(message -> all.addAll(message.getTransitions().getTransitionsList()));
            uplink.transitionsStored(all.get(all.size() - 1).getNumber());
        }
        return all;
    }
}
