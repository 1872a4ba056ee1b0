package dev.fusebox.internal.decider;

import dev.fusebox.internal.ratelimit.LimitName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a fleet's rate limit stands, in turns for each span.
 *
 * @param service null unless the limit is that of one service's code
 * @param missing how many instances of an earlier decider have not been heard from
 */
public record LimitStatus(
        LimitName name, @Nullable String service, int calls, long per, int missing, List<InstanceShare> instances) {

    /** The share of one that is silent is what is being kept free for it. */
    public record InstanceShare(Instance instance, int share, int fallback, int wanted, int used, boolean silent) {}
}
