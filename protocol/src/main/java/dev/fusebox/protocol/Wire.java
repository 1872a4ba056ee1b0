package dev.fusebox.protocol;

import io.grpc.Metadata;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Optional;

/** The numbers and names that both ends of the stream must agree on. */
public final class Wire {
    /** Twice the largest snapshot that the control plane accepts, which leaves room for its overrides. */
    public static final int MAX_MESSAGE_BYTES = 16 << 20;

    public static final int MAX_LABELS = 50;
    public static final int MAX_CAPABILITIES = 200;

    /** At one time: one for each policy, the 2,000 without, and their overflow. */
    public static final int MAX_ENDPOINTS = 12_001;

    /** How many transitions an agent may have sent that are not yet stored. */
    public static final int TRANSITIONS_IN_FLIGHT = 64;

    /** How many names of exception classes an agent looks up and reports. */
    public static final int MAX_EXCEPTION_CLASSES = 1000;

    /** For how long an agent keeps a report that is not yet stored. */
    public static final Duration REPORTS_KEPT_FOR = Duration.ofHours(1);

    /** How far apart the numbers of the reports that an agent keeps may be. */
    public static final int REPORTS_KEPT = 2048;

    /** Each end sends a heartbeat after this long with nothing else to say. */
    public static final Duration HEARTBEAT = Duration.ofSeconds(4);

    /** Each end drops a peer that it has not heard from for this long. */
    public static final Duration SILENCE = Duration.ofSeconds(12);

    private static final String BEARER = "Bearer ";
    private static final Metadata.Key<String> AUTHORIZATION =
            Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER);
    private static final Metadata.Key<byte[]> BINARY_TOKEN =
            Metadata.Key.of("fusebox-token-bin", Metadata.BINARY_BYTE_MARSHALLER);

    private Wire() {}

    public static Metadata withToken(String token) {
        Metadata metadata = new Metadata();
        if (token.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            metadata.put(AUTHORIZATION, BEARER + token);
        } else {
            metadata.put(BINARY_TOKEN, token.getBytes(StandardCharsets.UTF_8));
        }
        return metadata;
    }

    public static Optional<String> tokenIn(Metadata metadata) {
        return Optional.ofNullable(metadata.get(AUTHORIZATION))
                .flatMap(Wire::bearerToken)
                .or(() -> Optional.ofNullable(metadata.get(BINARY_TOKEN))
                        .map(bytes -> new String(bytes, StandardCharsets.UTF_8)));
    }

    /** The token in the value of an Authorization header. */
    public static Optional<String> bearerToken(String authorization) {
        return authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                ? Optional.of(authorization.substring(BEARER.length()).strip())
                : Optional.empty();
    }
}
