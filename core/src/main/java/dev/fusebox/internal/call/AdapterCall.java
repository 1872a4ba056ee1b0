package dev.fusebox.internal.call;

import dev.fusebox.Call;
import dev.fusebox.internal.attempt.AttemptHandle;
import dev.fusebox.spi.AdapterGuard;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One blocking call of an adapter, which is told of each of its attempts before it is made. */
final class AdapterCall implements Call<@Nullable Object, Exception> {
    private final AdapterGuard.Work<?, ?> work;
    private @Nullable AttemptHandle handle;

    AdapterCall(AdapterGuard.Work<?, ?> work) {
        this.work = work;
    }

    void prepare(AttemptHandle next) {
        handle = next;
    }

    @Override
    @SuppressWarnings("NullAway") // It does not see that T is nullable here.
    public @Nullable Object call() throws Exception {
        return work.call(Objects.requireNonNull(handle));
    }
}
