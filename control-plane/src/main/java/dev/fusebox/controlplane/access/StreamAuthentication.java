package dev.fusebox.controlplane.access;

import dev.fusebox.protocol.Wire;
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
    private final Tokens tokens;

    StreamAuthentication(Tokens tokens) {
        this.tokens = tokens;
    }

    @Override
    public <Q, R> ServerCall.Listener<Q> interceptCall(
            ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
        Optional<Role> role = Wire.tokenIn(headers).flatMap(tokens::find).map(Token::role);
        if (role.equals(Optional.of(Role.AGENT))) {
            return next.startCall(call, headers);
        }
        call.close(
                role.isEmpty()
                        ? Status.UNAUTHENTICATED.withDescription(
                                "The token is missing, or the control plane does not know it")
                        : Status.PERMISSION_DENIED.withDescription(
                                "The stream needs the agent token, not one for the REST API"),
                new Metadata());
        return new ServerCall.Listener<>() {};
    }
}
