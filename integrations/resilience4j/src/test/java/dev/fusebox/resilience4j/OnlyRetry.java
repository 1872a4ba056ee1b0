package dev.fusebox.resilience4j;

import dev.fusebox.Fusebox;
import java.util.function.Supplier;

/** Makes a call, and says how many were counted. */
public class OnlyRetry implements Supplier<Long> {
    @Override
    public Long get() {
        try (Fusebox fusebox = Fusebox.builder("shop").build()) {
            FuseboxRegistries.of(fusebox).retries().retry("payments").executeRunnable(() -> {});
            return fusebox.guard("payments").statistics().successes();
        }
    }
}
