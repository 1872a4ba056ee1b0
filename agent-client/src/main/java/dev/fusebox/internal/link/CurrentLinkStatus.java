package dev.fusebox.internal.link;

import dev.fusebox.LinkStatus;
import java.util.Optional;

/** The link's status at one moment. */
public record CurrentLinkStatus(State state, Optional<String> problem) implements LinkStatus {
    public CurrentLinkStatus(State state) {
        this(state, Optional.empty());
    }

    @Override
    public String toString() {
        return state + problem.map(why -> ": " + why).orElse("");
    }
}
