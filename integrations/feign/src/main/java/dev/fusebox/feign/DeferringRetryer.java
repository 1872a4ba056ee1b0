package dev.fusebox.feign;

import dev.fusebox.Guard;
import dev.fusebox.Verdict;
import dev.fusebox.spi.AdapterGuard;
import dev.fusebox.spi.HttpCalls;
import feign.Request;
import feign.RetryableException;
import feign.Retryer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Leaves failures to the policy if that has a retry section, so that retries do not multiply. The client's own retryer
 * keeps the rest, such as a 401 that an error decoder wants repeated with a new token.
 */
final class DeferringRetryer implements Retryer {
    private final Retryer own;
    private final Function<Request, @Nullable Guard> guards;

    DeferringRetryer(Retryer own, Function<Request, @Nullable Guard> guards) {
        this.own = own;
        this.guards = guards;
    }

    @Override
    public void continueOrPropagate(RetryableException thrown) {
        Guard guard = guards.apply(thrown.request());
        if (guard != null && AdapterGuard.of(guard).policy().retry().isPresent() && isFailure(guard, thrown)) {
            throw thrown;
        }
        own.continueOrPropagate(thrown);
    }

    @Override
    public Retryer clone() {
        return new DeferringRetryer(own.clone(), guards);
    }

    /** The status is negative if no response came. */
    private static boolean isFailure(Guard guard, RetryableException thrown) {
        return thrown.status() < 0
                || !HttpCalls.judge(guard, thrown.status(), null).equals(Verdict.SUCCESS);
    }
}
