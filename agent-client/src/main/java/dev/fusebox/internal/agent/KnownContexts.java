package dev.fusebox.internal.agent;

import dev.fusebox.internal.context.ThreadValue;
import dev.fusebox.internal.context.UsualValue;
import dev.fusebox.spi.ContextPropagator;
import io.opentelemetry.context.Context;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.MDC;

/**
 * The context that follows a call with no set-up: the class loader and, where the service has them, SLF4J's and
 * OpenTelemetry's. A transaction of Spring's or Quarkus's cannot follow, and keeps the call on its thread.
 */
final class KnownContexts {
    private KnownContexts() {}

    static List<ContextPropagator> present() {
        List<ContextPropagator> found = new ArrayList<>();
        // Only the agent's own loader is kept as the usual one, since another's application may be unloaded.
        found.add(new ThreadValue<ClassLoader>(
                () -> Thread.currentThread().getContextClassLoader(),
                loader -> Thread.currentThread().setContextClassLoader(loader),
                KnownContexts.class.getClassLoader()));
        // Each in a class of its own, which is loaded only if its library is there.
        if (has("io.opentelemetry.context.Context")) {
            found.add(OpenTelemetry.propagator());
        }
        if (has("org.slf4j.MDC")) {
            found.add(Slf4j.propagator());
        }
        found.addAll(OpenTransaction.detectors(KnownContexts.class.getClassLoader()));
        return found;
    }

    private static boolean has(String className) {
        try {
            Class.forName(className, false, KnownContexts.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    private static final class Slf4j {
        static ContextPropagator propagator() {
            return ContextPropagator.of(MDC::getCopyOfContextMap, MDC::setContextMap, MDC::clear);
        }
    }

    private static final class OpenTelemetry {
        static ContextPropagator propagator() {
            // Asking for the root now would settle OpenTelemetry's storage, perhaps before the service has set it up.
            UsualValue root = new UsualValue(task -> Context.root().wrap(task));
            return () -> {
                Context current = Context.current();
                return current.equals(Context.root()) ? root : current::wrap;
            };
        }
    }
}
