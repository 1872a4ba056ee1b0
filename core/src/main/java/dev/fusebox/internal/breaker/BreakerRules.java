package dev.fusebox.internal.breaker;

import dev.fusebox.BreakerPolicy;
import dev.fusebox.DecisionScope;
import dev.fusebox.internal.format.Durations;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.time.Duration;
import java.util.OptionalDouble;

/** A breaker section in the form that the call path reads: plain numbers, with times in nanoseconds. */
public final class BreakerRules {
    private static final long DEFAULT_PROBE_TIMEOUT = Duration.ofSeconds(60).toNanos();
    private static final long LONGEST_COOL_DOWN = Long.MAX_VALUE / 4;

    final VersionedPolicy source;
    final int windowCalls;
    /** Zero for a count window. */
    final int windowSeconds;

    final long windowIdle;
    final int minimumCalls;
    final int probes;
    final long probeTimeout;
    final long rampUp;
    final boolean observeOnly;
    final boolean pooled;

    private final BreakerPolicy section;
    private final double failureRatePercent;
    private final OptionalDouble slowRatePercent;

    /** The longest timeout is that of the same endpoint, or zero: a trial gets at least as long as any other call. */
    public BreakerRules(BreakerPolicy section, VersionedPolicy source, long longestTimeout) {
        this.section = section;
        this.source = source;
        windowCalls = section.windowCalls();
        windowSeconds = (int) section.windowTime().orElse(Duration.ZERO).toSeconds();
        windowIdle = section.windowIdle().toNanos();
        minimumCalls = section.minimumCalls();
        probes = section.probes();
        probeTimeout =
                section.probeTimeout().map(Duration::toNanos).orElse(Math.max(DEFAULT_PROBE_TIMEOUT, longestTimeout));
        rampUp = section.rampUp().toNanos();
        observeOnly = section.observeOnly();
        pooled = section.scope() == DecisionScope.FLEET;
        failureRatePercent = section.failureRatePercent();
        slowRatePercent =
                section.slowAfter().isPresent() ? OptionalDouble.of(section.slowRatePercent()) : OptionalDouble.empty();
    }

    boolean tooManyFailures(Tally tally) {
        return tally.percentFailed() >= failureRatePercent;
    }

    boolean tooSlow(Tally tally) {
        return slowRatePercent.isPresent() && tally.percentSlow() >= slowRatePercent.getAsDouble();
    }

    boolean trialsCanHang() {
        return probeTimeout == Durations.UNLIMITED.toNanos();
    }

    boolean isSlow(long nanos) {
        return section.slowAfter().filter(slow -> nanos > slow.toNanos()).isPresent();
    }

    Evidence evidence(Tally tally) {
        return new Evidence(tally.calls, tally.failures, tally.slow, failureRatePercent, slowRatePercent);
    }

    /** The jitter comes after the maximum, or it would vanish just when every instance has reached it. */
    long coolDown(int failedRounds, double random) {
        double grown = section.openFor().toNanos() * Math.pow(section.openForMultiplier(), failedRounds);
        double capped = Math.min(grown, (double) section.openForMax().toNanos());
        double jitter = (2 * random - 1) * section.openForJitterPercent() / 100;
        return Math.min((long) (capped * (1 + jitter)), LONGEST_COOL_DOWN);
    }
}
