package dev.fusebox.proof;

import dev.fusebox.BreakerPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The window as a list, oldest first. What has left it never comes back. */
final class WindowModel {
    final List<Outcome> outcomes = new ArrayList<>();

    /** Drops whatever the policy no longer covers. */
    void trim(BreakerPolicy policy, Duration now) {
        if (policy.windowTime().isPresent()) {
            long seconds = policy.windowTime().get().toSeconds();
            outcomes.removeIf(outcome -> now.toSeconds() - outcome.at().toSeconds() >= seconds);
            return;
        }
        if (outcomes.stream().allMatch(outcome -> now.minus(outcome.at()).compareTo(policy.windowIdle()) >= 0)) {
            outcomes.clear();
        }
        while (outcomes.size() > policy.windowCalls()) {
            outcomes.remove(0);
        }
    }
}
