package dev.fusebox.proof;

import static dev.fusebox.proof.BareBreaker.rules;
import static dev.fusebox.proof.Race.explore;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.CircuitState;
import dev.fusebox.internal.breaker.BreakerRules;
import dev.fusebox.internal.breaker.Ticket;
import dev.fusebox.internal.breaker.Transition.Cause;
import dev.fusebox.proof.BareBreaker.Judged;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Races on the window, whose contents show in the evidence of the trip. */
@Tag("lincheck")
class WindowLincheckTest {
    enum Kind {
        COUNT,
        TIME;

        BreakerPolicy.Builder of(int size) {
            BreakerPolicy.Builder builder = BreakerPolicy.builder();
            return this == COUNT ? builder.windowCalls(size) : builder.windowTime(Duration.ofSeconds(size));
        }
    }

    @ParameterizedTest
    @EnumSource
    void outcomesThatArriveTogetherCountOnceEach(Kind kind) {
        BreakerRules rules = rules(kind.of(8).minimumCalls(2).failureRatePercent(30));
        explore(() -> {
            BareBreaker circuit = new BareBreaker(rules);
            circuit.play("SSS");

            return Race.between(() -> circuit.play("SF"), circuit::succeed).then(() -> {
                circuit.play("FF");
                assertEquals(List.of(new Judged(8, 3)), circuit.verdicts());
            });
        });
    }

    @ParameterizedTest
    @EnumSource
    void whicheverOutcomeReachesTheMinimumTripsIt(Kind kind) {
        BreakerRules rules = rules(kind.of(4).minimumCalls(4).failureRatePercent(25));
        explore(() -> {
            BareBreaker circuit = new BareBreaker(rules);
            circuit.play("SS");

            return Race.between(circuit::succeed, circuit::fail)
                    .then(() -> assertEquals(List.of(new Judged(4, 1)), circuit.verdicts()));
        });
    }

    @ParameterizedTest
    @EnumSource
    void aResizeLosesNoOutcomeThatArrivesMeanwhile(Kind kind) {
        BreakerRules small = rules(kind.of(4).minimumCalls(2));
        BreakerRules large = rules(kind.of(8).minimumCalls(2));
        explore(() -> {
            BareBreaker circuit = new BareBreaker(small);
            circuit.play("SS");

            return Race.between(() -> circuit.play("SF"), () -> circuit.edit(large))
                    .then(() -> {
                        circuit.play("FF");
                        assertEquals(List.of(new Judged(6, 3)), circuit.verdicts());
                    });
        });
    }

    @ParameterizedTest
    @EnumSource
    void outcomesThatRaceWithAResetStayOutOfTheNewWindow(Kind kind) {
        BreakerRules rules = rules(kind.of(4).minimumCalls(2));
        explore(() -> {
            BareBreaker circuit = new BareBreaker(rules);
            circuit.play("SSSS");
            Ticket first = circuit.admit();
            Ticket second = circuit.admit();

            return Race.between(
                            () -> {
                                circuit.succeed(first);
                                circuit.fail(second);
                            },
                            () -> circuit.close(Cause.RESET))
                    .then(() -> {
                        circuit.play("FF");
                        assertEquals(List.of(new Judged(2, 2)), circuit.verdicts());
                    });
        });
    }

    @Test
    void inAWindowFullOfSuccessesOneThatFollowsAFailureStillPushesItOut() {
        BreakerRules rules = rules(Kind.COUNT.of(2).failureRatePercent(100));
        explore(() -> {
            BareBreaker circuit = new BareBreaker(rules);
            circuit.play("SS");

            return Race.between(() -> circuit.play("FS"), circuit::succeed).then(() -> {
                circuit.fail();
                assertEquals(CircuitState.CLOSED, circuit.state());
            });
        });
    }

    @Test
    void inAWindowFullOfSuccessesTwoFailuresAmongMoreOfThemTripIt() {
        BreakerRules rules = rules(Kind.COUNT.of(4));
        explore(() -> {
            BareBreaker circuit = new BareBreaker(rules);
            circuit.play("SSSSSS");

            return Race.between(() -> circuit.play("SF"), () -> circuit.play("FS"))
                    .then(() -> assertEquals(List.of(new Judged(4, 2)), circuit.verdicts()));
        });
    }

    @Test
    void callersOnEitherSideOfANewSecondDropOnlyTheOldestOne() {
        BreakerRules rules = rules(Kind.TIME.of(2).minimumCalls(2).failureRatePercent(60));
        explore(() -> {
            BareBreaker circuit = new BareBreaker(rules);
            circuit.play("SS");
            circuit.time.advance(Duration.ofSeconds(1));
            circuit.succeed();

            return Race.between(circuit::succeed, () -> {
                        circuit.time.jump(Duration.ofSeconds(1));
                        circuit.fail();
                    })
                    .then(() -> {
                        circuit.play("FF");
                        assertEquals(List.of(new Judged(5, 3)), circuit.verdicts());
                    });
        });
    }
}
