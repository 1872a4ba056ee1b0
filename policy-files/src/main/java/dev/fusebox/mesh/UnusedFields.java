package dev.fusebox.mesh;

import static java.util.Map.entry;

import dev.fusebox.importer.settings.Outcome;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.SectionFields;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reports whatever a policy holds that no writer has used. It reads the policy as plain data, and so misses nothing. */
final class UnusedFields {
    private static final String NO_SETTING = "The mesh has no such setting.";
    private static final String FOR_PEOPLE = "It is for people, and changes no call.";
    private static final String EXCEPTIONS = "A proxy sees statuses and connections, and no Java exception.";
    private static final String SLOW = "A proxy ejects a host for errors, and never for slow answers.";
    private static final String WINDOW = "A proxy counts a host's errors in a row, and keeps no window.";
    private static final String COOL_DOWN = "A proxy lengthens each further ejection by a rule of its own.";
    private static final String TRIALS = "A host comes back at once when its ejection ends, with no trial calls.";
    private static final String QUEUE = "A proxy rejects a request over the limit at once, with no queue.";
    private static final String FIXED = "The mesh's limit is fixed, at maxConcurrent.";

    /** By a field's path, or by a section's name for all its fields. */
    private static final Map<String, String> REASONS = Map.ofEntries(
            entry("description", FOR_PEOPLE),
            entry("runbook", FOR_PEOPLE),
            entry("owner", FOR_PEOPLE),
            entry("breaker.slowAfter", SLOW),
            entry("breaker.slowRatePercent", SLOW),
            entry("breaker.windowTime", WINDOW),
            entry("breaker.windowIdle", WINDOW),
            entry("breaker.minimumCalls", WINDOW),
            entry("breaker.openForMax", COOL_DOWN),
            entry("breaker.openForMultiplier", COOL_DOWN),
            entry("breaker.openForJitterPercent", COOL_DOWN),
            entry("breaker.probes", TRIALS),
            entry("breaker.probeTimeout", TRIALS),
            entry("breaker.rampUp", TRIALS),
            entry("breaker.counts", "A proxy counts every attempt."),
            entry("breaker.countBulkheadRejections", "A request that the proxy rejects counts against no host."),
            entry("breaker.scope", "Each proxy judges the hosts alone."),
            entry("breaker.recordExceptions", EXCEPTIONS),
            entry("breaker.ignoreExceptions", EXCEPTIONS),
            entry("retry.maxDelay", "Istio's longest wait is ten times its first."),
            entry("retry.jitterPercent", "A proxy always uses full jitter."),
            entry("retry.statuses", "These requests may not be safe to repeat, so no status is retried."),
            entry("retry.retryExceptions", EXCEPTIONS),
            entry("retry.ignoreExceptions", EXCEPTIONS),
            entry("rateLimit.burst", "The gateway lets all the requests of a second, minute or hour start at once."),
            entry("rateLimit.maxWait", QUEUE),
            entry("bulkhead.maxWait", QUEUE),
            entry("bulkhead.maxQueue", QUEUE),
            entry("bulkhead.adaptive", FIXED),
            entry("bulkhead.minConcurrent", FIXED),
            entry("hedge", "The mesh cannot hedge, and only code knows which calls may run twice at once."));

    private UnusedFields() {}

    /** The function gives the reason for a section that no writer looked at, if it knows one. */
    static void report(String policy, Map<String, ?> fields, Report report, Function<String, Optional<String>> unread) {
        fields.forEach((name, value) -> {
            if (value instanceof Map<?, ?> section) {
                SectionReport read = report.find(policy, name);
                Optional<String> shared = read == null ? unread.apply(name) : read.reasonForTheRest();
                if (read != null && !PolicyFields.isOn(fields, name)) {
                    shared = Optional.of("The section is switched off.");
                }
                reportSection(policy, name, section, report, read != null, shared.orElse(REASONS.get(name)));
            } else if (!PolicyFields.IDENTITY.contains(name)) {
                report.add(policy, name, Outcome.LEFT_OUT, REASONS.getOrDefault(name, NO_SETTING));
            }
        });
    }

    private static void reportSection(
            String policy, String name, Map<?, ?> section, Report report, boolean read, @Nullable String shared) {
        if (section.isEmpty() && !read) {
            report.add(policy, name, Outcome.LEFT_OUT, shared == null ? NO_SETTING : shared);
        }
        for (Object field : section.keySet()) {
            String path = name + "." + field;
            if (report.has(policy, path)) {
                continue;
            }
            if (read && field.equals(SectionFields.ENABLED.name())) {
                report.add(policy, path, Outcome.CARRIED_OVER, "It decides whether the section is exported.");
            } else {
                report.add(
                        policy,
                        path,
                        Outcome.LEFT_OUT,
                        shared == null ? REASONS.getOrDefault(path, NO_SETTING) : shared);
            }
        }
    }
}
