package dev.fusebox.feign;

import dev.fusebox.Fusebox;
import dev.fusebox.Guard;
import feign.AsyncClient;
import feign.Capability;
import feign.Client;
import feign.Request;
import feign.Retryer;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts each request of a Feign client under the policy of {@code host:port/METHOD template}. Where that policy has a retry
 * section, the client's own {@link Retryer} no longer repeats a failure. A rejection or a timeout reaches the caller
 * unwrapped. Immutable and thread-safe.
 */
public final class FuseboxCapability implements Capability {
    private final Fusebox fusebox;
    private final Function<Request, @Nullable String> naming;
    private final boolean isolated;

    private FuseboxCapability(Fusebox fusebox, Function<Request, @Nullable String> naming, boolean isolated) {
        this.fusebox = Objects.requireNonNull(fusebox, "fusebox");
        this.naming = Objects.requireNonNull(naming, "naming");
        this.isolated = isolated;
    }

    public static FuseboxCapability of(Fusebox fusebox) {
        return new FuseboxCapability(fusebox, new EndpointNames()::of, false);
    }

    /**
     * Lets a timeout close the connections of Feign's default client. The capability does this itself, unless that client is
     * hidden inside another. Any other client is returned as it is.
     */
    public static Client abortable(Client client) {
        return AbortableDefaultClient.of(client);
    }

    /** A copy that names endpoints this way. A request that is named null is not guarded. */
    public FuseboxCapability naming(Function<Request, @Nullable String> names) {
        return new FuseboxCapability(fusebox, names, isolated);
    }

    /** A copy whose requests are {@linkplain Guard#isolated isolated}, for a client that a timeout cannot abort. */
    public FuseboxCapability isolated() {
        return new FuseboxCapability(fusebox, naming, true);
    }

    @Override
    public Client enrich(Client client) {
        return new GuardedClient(abortable(client), this::guardOf);
    }

    @Override
    public Retryer enrich(Retryer retryer) {
        return new DeferringRetryer(retryer, this::guardOf);
    }

    /** Always throws, so that nobody takes an asynchronous client for a guarded one. */
    @Override
    public AsyncClient<Object> enrich(AsyncClient<Object> client) {
        throw new UnsupportedOperationException(
                "Fusebox cannot guard AsyncFeign. Use Guard.callAsync around its methods");
    }

    private @Nullable Guard guardOf(Request request) {
        String endpoint = naming.apply(request);
        if (endpoint == null) {
            return null;
        }
        Guard guard = fusebox.guard(endpoint);
        return isolated ? guard.isolated() : guard;
    }
}
