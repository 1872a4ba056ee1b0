package dev.fusebox.controlplane.delivery.stream;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.Role;
import dev.fusebox.controlplane.access.token.Tokens;
import dev.fusebox.controlplane.reporting.fleet.RefusedStreams;
import dev.fusebox.protocol.Wire;
import io.grpc.Context;
import io.grpc.Contexts;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.Status;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Lets only an agent token open the stream, so that no service has reason to hold one that can change policies. */
@Singleton
public class StreamAuthentication implements ServerInterceptor {
    static final Context.Key<Caller> CALLER = Context.key("caller");
    static final Status UNKNOWN_TOKEN = Status.UNAUTHENTICATED.withDescription(
            "The token is missing, has expired or been revoked, or the control plane does not know it");

    private final Tokens tokens;
    private final RefusedStreams refused;

    StreamAuthentication(Tokens tokens, RefusedStreams refused) {
        this.tokens = tokens;
        this.refused = refused;
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        Optional<Caller> caller = Wire.tokenIn(headers).flatMap(tokens::find);
        if (caller.isPresent() && caller.get().role() == Role.AGENT) {
            return Contexts.interceptCall(Context.current().withValue(CALLER, caller.get()), call, headers, next);
        }
        refused.add(RefusedStreams.Cause.TOKEN);
        call.close(
                caller.isEmpty()
                        ? UNKNOWN_TOKEN
                        : Status.PERMISSION_DENIED.withDescription(
                                "The stream needs an agent token, not one for the REST API"),
                new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
