package dev.fusebox.benchmarks;

import dev.fusebox.Call;
import dev.fusebox.CircuitOpenException;
import dev.fusebox.CircuitState;
import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import dev.fusebox.LinkStatus;
import dev.fusebox.Statistics;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;

/** The shaded agent, connected to a real control plane and reporting to it. */
final class FuseboxSubject implements Subject {
    private final Scenario scenario;
    private final String endpoint;
    private final Fusebox fusebox;
    private final Guard guard;
    private final Work stages;
    private final Call<Object, RuntimeException> work;
    private final Supplier<CompletionStage<Object>> asyncWork;

    FuseboxSubject(Scenario scenario, Work work) throws InterruptedException {
        this.scenario = scenario;
        this.work = work::get;
        this.stages = work;
        this.asyncWork = work::later;
        endpoint = scenario.endpoint();
        fusebox = ControlPlane.connectAgent();
        guard = fusebox.guard(endpoint).idempotent();
        if (AdapterGuard.of(guard).policy().rateLimit().isPresent() != scenario.hasRateLimit()) {
            throw new IllegalStateException("The agent does not have the policy of " + scenario);
        }
        for (int i = 0; scenario == Scenario.REJECTION && i < Scenario.WINDOW_CALLS; i++) {
            guard.acquire().complete(Verdict.FAILURE);
            if (guard.state() == CircuitState.OPEN) {
                break;
            }
        }
    }

    @Override
    public Object call() {
        try {
            if (scenario.isAsync()) {
                return stages.await(guard.callAsync(asyncWork));
            }
            return scenario == Scenario.LOOKUP
                    ? fusebox.guard(endpoint).idempotent().call(work)
                    : guard.call(work);
        } catch (CircuitOpenException | Work.Broken expected) {
            return expected;
        }
    }

    @Override
    public void finish() {
        Statistics counted = guard.statistics();
        LinkStatus link = fusebox.linkStatus();
        fusebox.close();
        if (link.state() != LinkStatus.State.CONNECTED) {
            throw new IllegalStateException("The agent was not connected: " + link);
        }
        if ((counted.rejections() > 0) != (scenario == Scenario.REJECTION)
                || counted.successLatency().count() + counted.failureLatency().count() != counted.attempts()) {
            throw new IllegalStateException("The calls did not go as intended: " + counted);
        }
    }
}
