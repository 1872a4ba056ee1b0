package dev.fusebox.controlplane.tuning.comparison;

import dev.fusebox.controlplane.platform.store.JobScheduler;
import dev.fusebox.controlplane.tuning.candidate.Candidate;
import dev.fusebox.controlplane.tuning.candidate.Candidates;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;

/** Aborts the canaries that asked for it, once they are clearly worse. Every replica watches, and the first to decide wins. */
@Startup
@Singleton
class CanaryWatchdog {
    /** Short, so that an hour of good calls does not hide a canary that has begun to do harm. */
    private static final Duration WINDOW = Duration.ofMinutes(3);

    private final Candidates candidates;
    private final Comparisons comparisons;
    private final Clock clock;

    CanaryWatchdog(Candidates candidates, Comparisons comparisons, Clock clock, JobScheduler jobs) {
        this.candidates = candidates;
        this.comparisons = comparisons;
        this.clock = clock;
        jobs.add("watch the canaries", Duration.ofSeconds(3), this::look);
    }

    /** When an outage begins, the canary may simply be first to report it. So it must also have been worse two reports ago. */
    void look() {
        for (Candidate candidate :
                candidates.all().stream().filter(Candidate::autoAbort).toList()) {
            Comparisons.Rows rows = comparisons.read(candidate, WINDOW);
            Instant now = clock.instant();
            CanaryJudge.Verdict verdict = rows.verdict(now);
            if (Stream.of(verdict, rows.verdict(now.minus(rows.lag())))
                    .allMatch(one -> one.judgement() == Comparison.Judgement.WORSE)) {
                candidates.abortByItself(candidate, verdict.sentence());
            }
        }
    }
}
