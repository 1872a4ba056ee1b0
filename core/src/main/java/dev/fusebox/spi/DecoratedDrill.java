package dev.fusebox.spi;

import dev.fusebox.InjectedFailureException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a drill does to one attempt of a {@link DecoratedEndpoint}. The adapter carries it out. Fusebox may add methods. */
public interface DecoratedDrill {
    /** Zero if the attempt is not delayed. */
    Duration delay();

    /** Sleeps for the delay, or until the drill is ended. An interrupt ends that too, and stays set. */
    void sleep();

    /** What the attempt is to fail with after that, or null if it is to be made. */
    @Nullable
    InjectedFailureException failure();

    /** Counts it, and whether it has ended in the drill's failure or in a timeout after its delay. */
    void ended(boolean failed);
}
