package dev.fusebox.protocol;

import dev.fusebox.internal.breaker.Evidence;
import java.util.OptionalDouble;

/** Maps the calls behind a verdict to and from their message. */
public final class EvidenceMessages {
    private EvidenceMessages() {}

    public static dev.fusebox.protocol.v1.Evidence.Builder toMessage(Evidence evidence) {
        var message = dev.fusebox.protocol.v1.Evidence.newBuilder()
                .setCalls(evidence.calls())
                .setFailures(evidence.failures())
                .setSlowCalls(evidence.slowCalls())
                .setFailureThresholdPercent(evidence.failureThresholdPercent());
        evidence.slowThresholdPercent().ifPresent(message::setSlowThresholdPercent);
        return message;
    }

    static Evidence fromMessage(dev.fusebox.protocol.v1.Evidence message) {
        return new Evidence(
                message.getCalls(),
                message.getFailures(),
                message.getSlowCalls(),
                ReportedNumbers.decimal("failure_threshold_percent", message.getFailureThresholdPercent(), 0, 100),
                message.hasSlowThresholdPercent()
                        ? OptionalDouble.of(ReportedNumbers.decimal(
                                "slow_threshold_percent", message.getSlowThresholdPercent(), 0, 100))
                        : OptionalDouble.empty());
    }
}
