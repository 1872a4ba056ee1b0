package dev.fusebox.cli;

import dev.fusebox.cli.reply.Latency;
import dev.fusebox.cli.reply.OverrideOrder;
import dev.fusebox.cli.reply.Scoped;
import dev.fusebox.internal.format.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values of the API as people read them. What is absent gives empty text. */
final class Formats {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ssXXX", Locale.ROOT);

    private Formats() {}

    static String time(@Nullable String time) {
        return time == null ? "" : TIME.format(Instant.parse(time).atZone(ZoneId.systemDefault()));
    }

    static String number(@Nullable Double number, String unit) {
        return number == null ? "" : String.format(Locale.ROOT, "%.1f", number).replaceFirst("\\.0$", "") + unit;
    }

    static String p99(@Nullable Latency latency, String unit) {
        return latency == null ? "" : number(latency.p99Millis(), unit);
    }

    /** The share of the calls that a rate limit rejected or, if it only observes, would have rejected or delayed. */
    static String rateLimited(double rejected, double over, double calls) {
        if (calls == 0 || rejected + over == 0) {
            return "";
        }
        // A call may make several attempts that are over the limit.
        return rejected > 0
                ? number(100 * rejected / calls, "%")
                : number(Math.min(100, 100 * over / calls), "% (observing)");
    }

    /** Such as "3 closed, 1 half-open", from counts under names such as halfOpen. */
    static String counts(Map<String, Integer> counts) {
        return counts.entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .map(count -> count.getValue() + " "
                        + count.getKey().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT))
                .collect(Collectors.joining(", "));
    }

    /** A section's name, marked if the fleet decides it or it only observes. Such as "rateLimit (fleet, observing)". */
    static String section(String name, @Nullable Object section) {
        Map<?, ?> fields = section instanceof Map<?, ?> given ? given : Map.of();
        List<String> marks = new ArrayList<>();
        if ("fleet".equals(fields.get("scope"))) {
            marks.add("fleet");
        }
        if (fields.get("observeOnly") instanceof Boolean observing && observing) {
            marks.add("observing");
        }
        return marks.isEmpty() ? name : name + " (" + String.join(", ", marks) + ")";
    }

    /** What a token or a target is limited to. Such as "checkout, calls to payments". */
    static String team(List<String> services, List<String> dependencies) {
        List<String> parts = new ArrayList<>(services);
        dependencies.forEach(dependency -> parts.add("calls to " + dependency));
        return parts.isEmpty() ? "all" : String.join(", ", parts);
    }

    static String scope(Scoped scoped) {
        return Objects.toString(scoped.endpoint(), "")
                + (scoped.service() == null ? "" : " in " + scoped.service())
                + (scoped.instance() == null ? "" : " on " + scoped.instance());
    }

    static String action(@Nullable String action, @Nullable Double percent, @Nullable Long delayMillis) {
        String delay = delayMillis == null ? "" : " " + Durations.format(Duration.ofMillis(delayMillis));
        return (Objects.toString(action, "") + delay + " " + number(percent, "%")).strip();
    }

    /** Such as "force-open 25% of payments/* in checkout". */
    static String override(OverrideOrder override) {
        return action(override.action(), override.percent(), override.delayMillis()) + " of " + scope(override);
    }
}
