package dev.fusebox.internal.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.spi.ContextPropagator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PropagatorsTest {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();
    private static final ThreadLocal<String> REQUEST = new ThreadLocal<>();

    private final Propagators propagators =
            new Propagators(List.of(ContextPropagator.of(TENANT), ContextPropagator.of(REQUEST)));
    private final List<String> seen = new ArrayList<>();

    @Test
    void callsWithNoContextShareOneThatALaterCallWithAContextLeavesAlone() {
        CapturedContext none = propagators.capture();
        REQUEST.set("second");
        CapturedContext second = propagators.capture();
        REQUEST.remove();

        assertThat(propagators.capture()).isSameAs(none);
        propagators.resume(second, this::look);
        propagators.resume(none, this::look);
        assertThat(seen).containsExactly("null/second", "null/null");
    }

    @Test
    void aCallWithNoContextDoesNotSeeThatOfTheThreadWhichCompletesIt() {
        CapturedContext none = propagators.capture();
        TENANT.set("another");

        propagators.resume(none, this::look);
        look();

        TENANT.remove();
        assertThat(seen).containsExactly("null/null", "another/null");
    }

    @Test
    void whatACallSetsDoesNotStayOnAThreadThatHadNoContext() {
        propagators.resume(propagators.capture(), () -> TENANT.set("a fallback's"));

        assertThat(TENANT.get()).isNull();
    }

    private void look() {
        seen.add(TENANT.get() + "/" + REQUEST.get());
    }
}
