package dev.fusebox.resilience4j;

import dev.fusebox.Policy;
import java.util.Optional;

/** A decorator that is handed out in place of Resilience4j's own. With nothing pushed, it leaves every decision to that one. */
interface StandIn {
    Circuit circuit();

    Kind kind();

    /** Adds the section that has the stock decorator's numbers. */
    void describe(Policy.Builder own);

    /** The circuit's state may have changed, though no call has been made. */
    default void catchUp() {}

    /** Its stock decorator has left its registry. */
    default void leave() {}

    /** Which of its numbers no policy can have, in words. */
    default Optional<String> inexact() {
        return Optional.empty();
    }
}
