package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SourcedValue;
import dev.fusebox.importer.settings.SpringEnvironment;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The order of the aspects. The one with the smaller number is further out. */
final class Nesting {
    private static final List<String> OUTERMOST_FIRST =
            List.of("retry", "circuitbreaker", "ratelimiter", "timelimiter", "bulkhead");
    private static final List<Resilience4jModule> USUAL = List.of(
            Resilience4jModule.RETRY,
            Resilience4jModule.BREAKER,
            Resilience4jModule.RATE_LIMITER,
            Resilience4jModule.TIME_LIMITER,
            Resilience4jModule.BULKHEAD);
    private static final Key<Integer> ORDER = Key.whole("aspectOrder", 0, Integer.MIN_VALUE);

    private final Map<String, SourcedValue<Integer>> orders = new HashMap<>();

    /** Says whether the key was the order of an aspect that Fusebox has. */
    boolean bind(String module, String property, Setting setting) {
        String aspect = SpringEnvironment.relaxed(module);
        if (!property.equals(aspect + "aspectorder")
                || Resilience4jModule.named(module).filter(USUAL::contains).isEmpty()
                || !ORDER.binds(setting)) {
            return false;
        }
        Optional.ofNullable(orders.put(aspect, ORDER.read(setting)))
                .ifPresent(weaker -> weaker.leaveOut("Replaced by the value at " + setting.place() + "."));
        return true;
    }

    boolean isOutside(Resilience4jModule outer, Resilience4jModule inner) {
        return order(outer) < order(inner);
    }

    /** Few applications have a rate limiter, and with none its place makes no difference. */
    void report(boolean hasRateLimiter) {
        List<Resilience4jModule> usual = USUAL.stream()
                .filter(part -> hasRateLimiter || part != Resilience4jModule.RATE_LIMITER)
                .toList();
        List<Resilience4jModule> actual =
                usual.stream().sorted(Comparator.comparingInt(this::order)).toList();
        for (SourcedValue<Integer> order : orders.values()) {
            if (actual.equals(usual)) {
                order.carry("The aspects stand in Fusebox's own order.");
            } else {
                order.approximate(
                        "From the outside in, the aspects were "
                                + actual.stream().map(part -> part.prefix).collect(Collectors.joining(", "))
                                + ". Fusebox's order is fixed: a time limiter outside the retry became timeout.total, and a breaker outside it counts calls, not attempts.");
            }
        }
    }

    private int order(Resilience4jModule part) {
        int byDefault = Integer.MAX_VALUE - OUTERMOST_FIRST.size() + OUTERMOST_FIRST.indexOf(part.prefix);
        return orders.getOrDefault(part.prefix, SourcedValue.byDefault(byDefault))
                .value();
    }
}
