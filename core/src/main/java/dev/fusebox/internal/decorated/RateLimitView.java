package dev.fusebox.internal.decorated;

import dev.fusebox.internal.endpoint.Endpoint;
import dev.fusebox.internal.ratelimit.RateLimitStage;
import dev.fusebox.internal.ratelimit.RateLimiter;
import dev.fusebox.internal.ratelimit.TurnClaim;
import dev.fusebox.internal.traffic.Counter;
import dev.fusebox.spi.DecoratedRateLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The endpoint's rate limit, for calls that may take several turns. */
record RateLimitView(Endpoint endpoint) implements DecoratedRateLimit {
    @Override
    public boolean acquire(int turns) {
        RateLimitStage stage = endpoint.currentPipeline().rateLimit;
        if (stage == null || takesAtOnce(stage, turns)) {
            return true;
        }
        List<TurnClaim> claims = enqueue(stage, turns);
        boolean granted = !claims.isEmpty() && awaitTurn(claims.get(claims.size() - 1), stage.maxWait);
        claims.forEach(granted ? TurnClaim::start : TurnClaim::drop);
        if (!granted) {
            stage.limiter.refuse();
        }
        return granted;
    }

    /** Nothing can call such a caller back, so it is given no wait that rests on the hope of a share. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Starting a turn cannot fail.
    public long reserve(int turns) {
        RateLimitStage stage = endpoint.currentPipeline().rateLimit;
        if (stage == null || takesAtOnce(stage, turns)) {
            return 0;
        }
        long wait = stage.limiter.waitFor(turns);
        List<TurnClaim> claims = stage.limiter.usage().turns() == 0 ? List.of() : enqueue(stage, turns);
        if (claims.isEmpty()) {
            stage.limiter.refuse();
            return -1;
        }
        claims.forEach(claim -> claim.outcome().thenRun(claim::start));
        return wait;
    }

    @Override
    public void take(int turns) {
        RateLimitStage stage = endpoint.currentPipeline().rateLimit;
        if (stage != null) {
            stage.limiter.takeAnyway(Math.min(turns, available()));
        }
    }

    @Override
    public int available() {
        RateLimitStage stage = endpoint.currentPipeline().rateLimit;
        if (stage == null) {
            return Integer.MAX_VALUE;
        }
        RateLimiter.Usage usage = stage.limiter.usage();
        return (int) Math.max(0, usage.turns() - usage.used());
    }

    private boolean takesAtOnce(RateLimitStage stage, int turns) {
        if (turns == 1 ? stage.limiter.tryTake(endpoint.environment.nanos()) : stage.limiter.tryTakeAll(turns)) {
            return true;
        }
        if (stage.observeOnly) {
            stage.limiter.refuse();
            endpoint.count(Counter.OVER_RATE_LIMIT);
        }
        return stage.observeOnly;
    }

    /** Empty if the last of the turns is too far away, or they are more than can be held at once. */
    private static List<TurnClaim> enqueue(RateLimitStage stage, int turns) {
        List<TurnClaim> claims = new ArrayList<>();
        if (stage.maxWait == 0
                || turns > stage.limiter.section().calls()
                || stage.limiter.waitFor(turns) > stage.maxWait) {
            return claims;
        }
        while (claims.size() < turns) {
            TurnClaim claim = stage.limiter.enqueue(stage.maxWait);
            if (claim == null) {
                claims.forEach(TurnClaim::drop);
                return List.of();
            }
            claims.add(claim);
        }
        return claims;
    }

    private static boolean awaitTurn(TurnClaim claim, long maxWait) {
        try {
            return claim.outcome().get(maxWait, TimeUnit.NANOSECONDS);
        } catch (TimeoutException | ExecutionException e) {
            claim.withdraw();
            return claim.outcome().join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
