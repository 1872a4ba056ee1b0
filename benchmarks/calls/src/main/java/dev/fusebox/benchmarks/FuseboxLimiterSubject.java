package dev.fusebox.benchmarks;

import dev.fusebox.Call;
import dev.fusebox.DecisionScope;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.Policy;
import dev.fusebox.RateLimitPolicy;
import dev.fusebox.internal.call.GuardView;
import dev.fusebox.internal.ratelimit.RateLimiter;
import java.util.List;
import java.util.Objects;

/** An agent with no control plane, whose limiter is reached directly: to ask it for turns, or to give it a fleet's share. */
final class FuseboxLimiterSubject implements Subject {
    private final boolean bare;
    private final Fusebox fusebox;
    private final Guard guard;
    private final RateLimiter limiter;
    private final Call<Object, RuntimeException> work;

    FuseboxLimiterSubject(Scenario scenario, Work work) {
        this.bare = scenario.isBareLimiter();
        this.work = work::get;
        Policy policy = Policy.builder("limit", scenario.endpoint())
                .rateLimit(RateLimitPolicy.builder(Scenario.CALLS_A_SECOND)
                        .scope(scenario.isFleetLimit() ? DecisionScope.FLEET : DecisionScope.INSTANCE)
                        .build())
                .build();
        fusebox = Fusebox.builder("benchmark")
                .policySource(controls -> controls.setPolicies(List.of(policy)))
                .build();
        guard = fusebox.guard(scenario.endpoint());
        limiter = Objects.requireNonNull(((GuardView) guard).target().currentPipeline().rateLimit).limiter;
        if (scenario.isFleetLimit()) {
            limiter.allow((calls, now) -> calls / 2);
        }
    }

    @Override
    public Object call() {
        return bare ? Subject.granted(limiter.tryTake(System.nanoTime())) : guard.call(work);
    }

    @Override
    public void finish() {
        RateLimiter.Usage usage = limiter.usage();
        fusebox.close();
        if (usage.granted() == 0 || usage.refused() > 0) {
            throw new IllegalStateException("The calls did not go as intended: " + usage);
        }
    }
}
