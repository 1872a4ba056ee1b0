package dev.fusebox.spi;

import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.PolicyOrigin;
import dev.fusebox.Statistics;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.NullMarked;

/** What a framework's health check shows. None of it should make an application unhealthy. */
@NullMarked
public final class HealthDetails {
    private HealthDetails() {}

    /**
     * The state of the link under {@code controlPlane}, where the {@code policies} came from, and the endpoints that are
     * {@code open} and {@code halfOpen}.
     */
    public static Map<String, String> of(Fusebox fusebox) {
        List<Statistics> all = fusebox.statistics();
        return Map.of(
                "controlPlane", fusebox.linkStatus().toString(),
                "policies", describe(fusebox.policyOrigin()),
                "open", names(all, CircuitState.OPEN),
                "halfOpen", names(all, CircuitState.HALF_OPEN));
    }

    private static String describe(PolicyOrigin origin) {
        return switch (origin) {
            case CONTROL_PLANE -> "from the control plane";
            case CACHE -> "from the cache";
            case DEFAULTS_FILE -> "from the defaults file";
            case CODE -> "from code only";
            case NONE -> "none, so calls are unprotected";
        };
    }

    private static String names(List<Statistics> all, CircuitState state) {
        return all.stream()
                .filter(one -> one.state() == state)
                .map(Statistics::endpoint)
                .collect(Collectors.joining(", "));
    }
}
