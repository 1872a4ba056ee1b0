package dev.fusebox.feign;

import dev.fusebox.spi.HttpCalls;
import feign.MethodMetadata;
import feign.Request;
import feign.RequestTemplate;
import feign.Target;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Names a request after what its target and its method declare, so that no argument of a call gets into a name. Thread-safe. */
final class EndpointNames {
    /** A target may give another address each time. */
    private static final int MOST_KEPT = 1000;

    /** The address is null if the method takes a URI, or if the target leaves it to an interceptor. */
    private record Declaration(Class<?> type, @Nullable String address, String verb, String path) {}

    private final Map<Declaration, String> names = new ConcurrentHashMap<>();

    String of(Request request) {
        String verb = request.httpMethod().name();
        RequestTemplate sent = request.requestTemplate();
        if (sent == null || sent.methodMetadata() == null || sent.feignTarget() == null) {
            // A client around the guard has made the request anew, and dropped its template.
            return HttpCalls.endpoint(null, verb, null);
        }
        MethodMetadata method = sent.methodMetadata();
        Target<?> target = sent.feignTarget();
        String address = method.urlIndex() == null ? addressOf(target) : null;
        if (names.size() >= MOST_KEPT) {
            names.clear();
        }
        return names.computeIfAbsent(
                new Declaration(target.type(), address, verb, method.template().path()), EndpointNames::name);
    }

    /** HttpCalls drops a template with no variable, which may be a raw path. A declared one never is, so it joins the verb. */
    private static String name(Declaration declared) {
        URI base = parse(declared.address());
        if (base == null) {
            return HttpCalls.endpoint(declared.type().getSimpleName(), declared.verb() + " " + declared.path(), null);
        }
        String basePath = withoutLastSlash(Objects.requireNonNullElse(base.getRawPath(), ""));
        return HttpCalls.endpointAt(base, declared.verb() + " " + basePath + declared.path(), null);
    }

    private static @Nullable String addressOf(Target<?> target) {
        try {
            return target.url();
        } catch (UnsupportedOperationException noAddress) {
            return null;
        }
    }

    /** Null if it names no host. */
    private static @Nullable URI parse(@Nullable String address) {
        try {
            URI base = address == null ? null : URI.create(address);
            return base == null || base.getRawAuthority() == null ? null : base;
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    private static String withoutLastSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
