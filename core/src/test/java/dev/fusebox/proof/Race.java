package dev.fusebox.proof;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.internal.time.FakeEnvironment;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.function.Supplier;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.jetbrains.lincheck.datastructures.ThreadIdGen;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.datastructures.verifier.EpsilonVerifier;

/**
 * Tasks that run at once, and what must hold afterwards. Lincheck's model checker chooses where the threads switch,
 * fewest switches first, and prints the interleaving that fails.
 */
final class Race {
    private static final int INTERLEAVINGS = Integer.getInteger("interleavings", 200);

    /** Lincheck makes its subject by reflection, so there is no other way to hand it over. */
    private static volatile Supplier<Race> explored;

    private final Runnable[] tasks;
    private final Runnable check;

    private Race(Runnable[] tasks, Runnable check) {
        this.tasks = tasks;
        this.check = check;
    }

    static Race between(Runnable... tasks) {
        return new Race(tasks, () -> {});
    }

    /** Use JUnit's assertions here: Lincheck calls {@code equals} on AssertJ's, which throws. */
    Race then(Runnable assertions) {
        return new Race(tasks, assertions);
    }

    /** The set-up runs once for each interleaving, so it must make everything that the race changes. */
    static synchronized void explore(Supplier<Race> setUp) {
        explored = setUp;
        options()
                .threads(setUp.get().tasks.length)
                .actorsBefore(0)
                .actorsPerThread(1)
                .actorsAfter(0)
                .iterations(1)
                .minimizeFailedScenario(false)
                .verifier(EpsilonVerifier.class)
                .check(Subject.class);
    }

    /**
     * No thread switches inside a policy, the fake clock's bookkeeping or a hash table. For the tables that is a must:
     * Lincheck fakes hash codes in the code that it watches, so an entry made in the set-up would not be found.
     */
    static ModelCheckingOptions options() {
        return new ModelCheckingOptions()
                .invocationsPerIteration(INTERLEAVINGS)
                .addGuarantee(forClasses(
                                BreakerPolicy.class.getName(), HashSet.class.getName(), LinkedHashSet.class.getName())
                        .allMethods()
                        .ignore())
                .addGuarantee(forClasses(FakeEnvironment.class.getName())
                        .methods("random", "schedule", "cancel", "nextDue")
                        .ignore());
    }

    public static final class Subject {
        private final Race race = explored.get();
        private volatile Throwable thrown;

        /** To Lincheck an exception is only another result, so it is kept for the check. */
        @Operation
        public void run(@Param(gen = ThreadIdGen.class) int thread) {
            try {
                race.tasks[thread - 1].run();
            } catch (RuntimeException e) {
                thrown = e;
            }
        }

        @Validate
        public void check() {
            if (thrown != null) {
                throw new AssertionError("A task failed", thrown);
            }
            race.check.run();
        }
    }
}
