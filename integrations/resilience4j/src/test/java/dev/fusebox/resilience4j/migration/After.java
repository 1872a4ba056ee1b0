package dev.fusebox.resilience4j.migration;

import dev.fusebox.CircuitOpenException;
import dev.fusebox.Guarded;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/** The code that the migration guide ends with. */
class After implements Orders {
    private final UnaryOperator<String> provider;

    After(UnaryOperator<String> provider) {
        this.provider = provider;
    }

    @Override
    @Guarded(value = "payments", idempotent = true, fallback = "later")
    public String charge(String order) {
        return provider.apply(order);
    }

    String later(String order, CircuitOpenException rejected) {
        return "later";
    }

    @Override
    @Guarded(value = "reports", isolated = true, fallback = "noReport")
    public CompletableFuture<String> report(String order) {
        return CompletableFuture.completedFuture(provider.apply(order));
    }

    CompletableFuture<String> noReport(String order, Exception cause) {
        return CompletableFuture.completedFuture("none");
    }
}
