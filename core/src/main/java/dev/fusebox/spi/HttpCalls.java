package dev.fusebox.spi;

import dev.fusebox.Guard;
import dev.fusebox.InjectedFailureException;
import dev.fusebox.RetryPolicy;
import dev.fusebox.Verdict;
import dev.fusebox.internal.format.Texts;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rules that every HTTP adapter follows. */
public final class HttpCalls {
    /** A request with this header may be retried, whatever its method. */
    public static final String IDEMPOTENCY_KEY = "Idempotency-Key";

    public static final String RETRY_AFTER = "Retry-After";

    private static final Set<String> IDEMPOTENT = Set.of("GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE");
    private static final Pattern ORIGIN_OR_QUERY = Pattern.compile("^[^/]*//[^/]*|(\\{[?&#]|[?#]).*");
    private static final Pattern STREAM =
            Pattern.compile("(?i)stream\\+|event-stream|ndjson|jsonl|json-seq|x-mixed-replace|grpc|stream=");
    private static final RetryPolicy DEFAULTS = RetryPolicy.builder().build();

    private HttpCalls() {}

    /**
     * {@code host/METHOD template}, or {@code host/METHOD} with no template. One with no variable in its path is left out,
     * since it may be a raw path, with an id in it.
     */
    public static String endpoint(@Nullable String host, String method, @Nullable String template) {
        String path = template == null ? "" : ORIGIN_OR_QUERY.matcher(template).replaceAll("");
        String name = Objects.requireNonNullElse(host, "unknown-host") + "/" + method;
        return Texts.clean(path.contains("{") ? name + " " + path : name, Texts.MAX_NAME);
    }

    /** As {@link #endpoint(String, String, String)}, with {@code host:port} if the port is not the scheme's default. */
    public static String endpointAt(URI uri, String method, @Nullable String template) {
        // Not getHost, which is null for a name with an underscore, as Docker Compose's often have.
        String authority = uri.getRawAuthority();
        if (authority == null) {
            return endpoint(null, method, template);
        }
        String address = authority.substring(authority.lastIndexOf('@') + 1);
        String defaultPort = "https".equalsIgnoreCase(uri.getScheme()) ? ":443" : ":80";
        return endpoint(
                address.endsWith(defaultPort) ? address.substring(0, address.lastIndexOf(':')) : address,
                method,
                template);
    }

    /** Whether a request whose body can be sent again may be. */
    public static boolean isIdempotent(String method, boolean hasIdempotencyKey) {
        return hasIdempotencyKey || IDEMPOTENT.contains(method);
    }

    /** Whether a request whose body can be sent again may also be sent twice at once. */
    public static boolean mayBeHedged(String method) {
        return method.equals("GET") || method.equals("HEAD");
    }

    /** As {@link #guard(Guard, boolean)}, and a repeatable GET or HEAD may be hedged. Its attempts must then share nothing. */
    public static Guard guard(Guard guard, String method, boolean repeatable) {
        return guard(repeatable && mayBeHedged(method) ? guard.hedged() : guard, repeatable);
    }

    /** What a drill's failure is thrown as. */
    public static IOException brokenConnection(InjectedFailureException injected) {
        return new IOException(injected.getMessage(), injected);
    }

    /** The guard for one request, which judges each {@link HttpReply}, and retries only if the request is repeatable. */
    public static Guard guard(Guard guard, boolean repeatable) {
        return AdapterGuard.of(repeatable ? guard.idempotent() : guard)
                .failingDrillsWith(HttpCalls::brokenConnection)
                .onResult(HttpReply.class, reply -> judge(guard, reply.status(), reply.header(RETRY_AFTER)));
    }

    /** Whether a body of this type may pause for any time, so that no timeout covers it. */
    public static boolean isStream(@Nullable String contentType) {
        return contentType != null && STREAM.matcher(contentType).find();
    }

    /**
     * 408, 429 and 5xx are failures, of which the guard's policy says which are retried. All else is a success. A 429 is an overload, and with a
     * {@code Retry-After} it also pauses the guard's rate limit.
     */
    public static Verdict judge(Guard guard, int status, @Nullable String retryAfter) {
        if (status < 500 && status != 408 && status != 429) {
            return Verdict.SUCCESS;
        }
        Verdict failure = Verdict.retryAfterHeader(retryAfter);
        if (status == 429) {
            failure.retryDelay().ifPresent(AdapterGuard.of(guard)::pauseRateLimit);
        }
        boolean retried = AdapterGuard.of(guard)
                .policy()
                .retry()
                .orElse(DEFAULTS)
                .statuses()
                .contains(status);
        Verdict verdict = retried ? failure : Verdict.PERMANENT_FAILURE;
        return status == 429 ? verdict.asOverload() : verdict;
    }
}
