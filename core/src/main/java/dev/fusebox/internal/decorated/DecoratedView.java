package dev.fusebox.internal.decorated;

import dev.fusebox.Policy;
import dev.fusebox.internal.adaptive.AdaptiveLimit;
import dev.fusebox.internal.drill.Injection;
import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.endpoint.Pipeline;
import dev.fusebox.internal.observe.CallEvents;
import dev.fusebox.internal.retry.RetryStage;
import dev.fusebox.spi.DecoratedBreaker;
import dev.fusebox.spi.DecoratedCalls;
import dev.fusebox.spi.DecoratedDrill;
import dev.fusebox.spi.DecoratedEndpoint;
import dev.fusebox.spi.DecoratedRateLimit;
import org.jspecify.annotations.Nullable;

/** An endpoint as the adapter of another library sees it. */
public final class DecoratedView implements DecoratedEndpoint {
    private final Endpoint endpoint;
    private volatile PushedView pushed;

    public DecoratedView(Endpoint endpoint) {
        this.endpoint = endpoint;
        this.pushed = new PushedView(endpoint.currentPipeline());
    }

    @Override
    public void declare(Policy own) {
        if (!own.endpoint().equals(endpoint.name()) || own.endpoint().endsWith("*")) {
            throw new IllegalArgumentException("The policy of " + endpoint.name() + " must be for just that endpoint");
        }
        endpoint.declare(own);
    }

    @Override
    public void onChange(Runnable action) {
        endpoint.onChange(action);
    }

    @Override
    public PushedPolicy pushed() {
        Pipeline current = pipeline();
        PushedView known = pushed;
        if (!known.pipeline().equals(current)) {
            known = new PushedView(current);
            pushed = known;
        }
        return known;
    }

    @Override
    public boolean overrideRejects() {
        return pipeline().overrides.rejects(endpoint.environment);
    }

    @Override
    public @Nullable DecoratedDrill drill(boolean mayWait) {
        Pipeline current = pipeline();
        Injection injection = current.drill == null ? null : current.drill.draw(endpoint.environment, mayWait);
        if (injection == null) {
            return null;
        }
        CallEvents.capture(endpoint).drilled(current, injection, CallEvents.NO_ATTEMPT);
        return new DrillView(injection, endpoint);
    }

    @Override
    public int adaptiveLimit() {
        AdaptiveLimit adaptive = endpoint.currentPipeline().bulkhead.adaptive;
        return adaptive == null ? Integer.MAX_VALUE : adaptive.admits();
    }

    @Override
    public DecoratedCalls calls() {
        return new CallsView(endpoint);
    }

    @Override
    public DecoratedBreaker breaker() {
        return new BreakerView(endpoint);
    }

    @Override
    public DecoratedRateLimit rateLimit() {
        return new RateLimitView(endpoint);
    }

    @Override
    public void retryableCallStarts() {
        Pipeline current = endpoint.currentPipeline();
        current.meter.sawIdempotentCall();
        if (current.retry != null && pushed.retry().isPresent()) {
            current.retry.budget.beforeCall(endpoint.environment.nanos());
        }
    }

    @Override
    public long retryDelay(int attempts, long lastDelay, @Nullable Throwable thrown) {
        RetryStage retry = pipeline().retry;
        if (retry == null
                || !retry.allowsMoreThan(attempts)
                || !retry.covers(thrown)
                || !retry.trySpend(endpoint.environment.nanos())) {
            return RetryStage.GIVE_UP;
        }
        return retry.delayAfter(attempts, lastDelay, null, endpoint.environment.random());
    }

    /** It reads the clock only while an override may run out. */
    private Pipeline pipeline() {
        Pipeline current = endpoint.currentPipeline();
        return current.unusual ? endpoint.pipeline(endpoint.environment.nanos()) : current;
    }
}
