package dev.fusebox;

import dev.fusebox.internal.agent.Agent;
import dev.fusebox.internal.agent.AgentSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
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
     * The guard of an endpoint, named {@code dependency/operation}: any printable text of up to 200 characters. Each name
     * keeps its state for as long as the agent lives, so names must not hold ids or other values without bound.
     */
    Guard guard(String endpoint);

    /**
     * Waits for the first snapshot from the control plane. Calls work without it, on cached policies and defaults.
     *
     * @return whether it has come; false at once if there is no control plane, or the agent is closed without one
     */
    boolean awaitReady(Duration timeout) throws InterruptedException;

    LinkStatus linkStatus();

    /**
     * Says goodbye to the control plane and ends the agent's threads, waiting a few seconds at most. Guards go on working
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
            List.of(policies).forEach(settings::addDefault);
            return this;
        }

        /** Adds a label, such as a zone or a release, that is shown with this instance. */
        public Builder label(String key, String value) {
            settings.label(key, value);
            return this;
        }

        /** Reads the disk cache and starts to connect in the background. It never waits for the network. */
        public Fusebox build() {
            return new Agent(settings);
        }
    }
}
