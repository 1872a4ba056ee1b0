package dev.fusebox;

import dev.fusebox.internal.agent.Agent;
import dev.fusebox.internal.agent.AgentSettings;
import dev.fusebox.internal.time.Environment;
import dev.fusebox.spi.CallObserver;
import dev.fusebox.spi.ContextPropagator;
import dev.fusebox.spi.PolicySource;
import dev.fusebox.spi.TimeSource;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.NullMarked;

/**
 * The agent: one for each running process of a service. Thread-safe. Every decision about a call is made in memory, so
 * a control plane that is down or slow holds nothing up.
 *
 * <pre>{@code
 * Fusebox fusebox = Fusebox.builder("checkout").controlPlane("http://localhost:7070").token(token).build();
 * Guard charge = fusebox.guard("payments/charge");
 * Receipt receipt = charge.call(() -> payments.charge(order));
 * }</pre>
 *
 * <p>Fusebox provides the only implementation, and may add methods. It logs to the {@link System.Logger} named {@code
 * dev.fusebox}.
 */
@NullMarked
public interface Fusebox extends AutoCloseable {

    /** Starts to describe the agent of the service with this name. */
    static Builder builder(String service) {
        return new Builder(service);
    }

    /**
     * The guard of an endpoint, named {@code dependency/operation}: any printable text of up to 200 characters. Names
     * should not hold ids: past 2,000 endpoints without an exact policy, those that are seldom used are reported together
     * as {@code (overflow)}.
     */
    Guard guard(String endpoint);

    /**
     * Waits for the first snapshot from the control plane. Calls work without it, on cached policies and defaults.
     *
     * @return whether it has come; false at once if there is no control plane, or the agent is closed without one
     */
    boolean awaitReady(Duration timeout) throws InterruptedException;

    LinkStatus linkStatus();

    /** Where the policies that it runs now came from. */
    PolicyOrigin policyOrigin();

    /**
     * Tells the listener of each change of state from now on, in order, and on a thread of its own, so it may block or throw
     * without holding up a call or another listener. If it falls 10,000 changes behind, it misses the oldest of the
     * endpoint that has the most, and still hears the latest of each.
     */
    Registration onStateChange(Consumer<? super StateChange> listener);

    /** Every endpoint's, by name. They are kept with or without a control plane. */
    List<Statistics> statistics();

    /**
     * Says goodbye to the control plane, finishes writing the cache and ends the agent's threads, waiting a few seconds at most. Guards go on working
     * with the policies that they have.
     */
    @Override
    void close();

    /** Builds a {@link Fusebox}. Not thread-safe. */
    final class Builder {
        private final AgentSettings settings;

        private Builder(String service) {
            settings = new AgentSettings(service, System.getenv());
        }

        /**
         * The {@code http://} or {@code https://} addresses of the control plane, tried in turn. By default, those in
         * {@code FUSEBOX_URL}, separated by commas. With none, the agent is a plain library.
         */
        public Builder controlPlane(String... urls) {
            settings.controlPlane(List.of(urls));
            return this;
        }

        /** The agent token. By default, {@code FUSEBOX_TOKEN}. */
        public Builder token(String token) {
            settings.token(Objects.requireNonNull(token, "token"));
            return this;
        }

        /**
         * A PEM file of the certificate authorities to trust for {@code https://} addresses, in place of the JVM's. By
         * default, {@code FUSEBOX_CA_FILE}. It is read again for each connection.
         *
         * @throws IllegalArgumentException if it cannot be read, or holds no certificate
         */
        public Builder caFile(Path pem) {
            settings.caFile(Objects.requireNonNull(pem, "pem"));
            return this;
        }

        /** The name of this process within its service. By default, the host name and the process id. */
        public Builder instance(String instance) {
            settings.instance(instance);
            return this;
        }

        /** Where the last snapshot is kept for the next start. By default, {@code .fusebox/cache} in the user's home. */
        public Builder cacheDirectory(Path directory) {
            settings.cacheDirectory(Objects.requireNonNull(directory, "directory"));
            return this;
        }

        /** Adds policies that resolve together with the pushed ones. A pushed one wins a tie. */
        public Builder defaults(Policy... policies) {
            settings.addDefaults(List.of(policies));
            return this;
        }

        /**
         * A policy file, such as one from {@code fusebox export}, to run when there is no cache and the control plane has
         * not answered. The first snapshot replaces all of it. By default, {@code FUSEBOX_DEFAULTS_FILE}. {@link #build}
         * reads it.
         */
        public Builder defaultsFile(Path file) {
            settings.defaultsFile(Objects.requireNonNull(file, "file"));
            return this;
        }

        /** As {@link #defaultsFile(Path)}, for a resource on the class path. */
        public Builder defaultsFile(URL resource) {
            settings.defaultsFile(Objects.requireNonNull(
                    resource, "defaultsFile was given null, as getResource gives for a resource that does not exist"));
            return this;
        }

        /** Adds a label, such as a zone or a release, that is shown with this instance. */
        public Builder label(String key, String value) {
            settings.label(key, value);
            return this;
        }

        /**
         * Adds to what follows a call across threads. SLF4J's MDC, OpenTelemetry's context and the context class loader do so
         * already.
         */
        public Builder propagate(ContextPropagator propagator) {
            settings.addPropagator(Objects.requireNonNull(propagator, "propagator"));
            return this;
        }

        /** Adds an observer of each call's rejections, retries, hedges, timeouts, fallbacks and drills, such as a tracer's. */
        public Builder observe(CallObserver observer) {
            settings.addCallObserver(Objects.requireNonNull(observer, "observer"));
            return this;
        }

        /** For tests: time in place of the real one. Such an agent has no control plane, whatever {@code FUSEBOX_URL} says. */
        public Builder timeSource(TimeSource source) {
            settings.timeSource(Objects.requireNonNull(source, "source"));
            return this;
        }

        /** Takes policies and overrides from here, in place of a control plane, whatever {@code FUSEBOX_URL} says. */
        public Builder policySource(PolicySource source) {
            settings.policySource(Objects.requireNonNull(source, "source"));
            return this;
        }

        /**
         * Reads the defaults file and the disk cache, and starts to connect in the background. It never waits for the
         * control plane.
         *
         * @throws IllegalArgumentException if the defaults file cannot be read or is not valid
         */
        public Fusebox build() {
            return build(UnaryOperator.identity());
        }

        Fusebox build(UnaryOperator<Environment> clock) {
            return new Agent(settings, clock);
        }
    }
}
