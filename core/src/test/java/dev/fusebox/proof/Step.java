package dev.fusebox.proof;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.Verdict;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;

/** One thing that happens to a circuit. Its name is what a shrunk sequence shows. */
record Step<C extends Circuit>(String name, Function<C, Answer> action) {
    enum Answer {
        ADMITTED,
        REJECTED,
        DONE;

        static Answer of(boolean admitted) {
            return admitted ? ADMITTED : REJECTED;
        }
    }

    static Step<Circuit> acquire() {
        return new Step<>("acquire", circuit -> Answer.of(circuit.acquire()));
    }

    static Step<Circuit> succeed() {
        return new Step<>("succeed", circuit -> Answer.of(circuit.call(null)));
    }

    static Step<Circuit> succeedAfter(Duration duration) {
        return new Step<>("succeed after " + duration, circuit -> {
            boolean admitted = circuit.acquire();
            if (admitted) {
                circuit.advance(duration);
                circuit.complete(Circuit.NEWEST, Verdict.SUCCESS);
            }
            return Answer.of(admitted);
        });
    }

    static Step<Circuit> fail(Exception thrown) {
        return new Step<>("throw " + thrown.getClass().getSimpleName(), circuit -> Answer.of(circuit.call(thrown)));
    }

    static Step<Circuit> complete(int index, Verdict verdict) {
        return of("complete " + index + " as " + verdict, circuit -> circuit.complete(index, verdict));
    }

    static Step<Circuit> advance(Duration duration) {
        return of("advance " + duration, circuit -> circuit.advance(duration));
    }

    static Step<Circuit> reset() {
        return of("reset", Circuit::reset);
    }

    static Step<Circuit.Operated> edit(BreakerPolicy policy) {
        return of("edit " + policy, circuit -> circuit.edit(policy));
    }

    static Step<Circuit.Operated> start(Force force) {
        return of("start " + force, circuit -> circuit.start(force));
    }

    static Step<Circuit.Operated> release(int index) {
        return of("release " + index, circuit -> circuit.release(index));
    }

    static Step<Circuit.Operated> roll(double value) {
        return of("roll " + value, circuit -> circuit.roll(value));
    }

    Answer runOn(C circuit) {
        return action.apply(circuit);
    }

    @Override
    public String toString() {
        return name;
    }

    private static <C extends Circuit> Step<C> of(String name, Consumer<C> action) {
        return new Step<>(name, circuit -> {
            action.accept(circuit);
            return Answer.DONE;
        });
    }
}
