package dev.fusebox.feign;

import dev.fusebox.spi.HttpCalls;
import feign.MethodMetadata;
import feign.Request;
import feign.RequestTemplate;
import feign.Target;
import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Names a request after what its target and its method declare, so that no argument of a call gets into a name. */
final class EndpointNames {
    private EndpointNames() {}

    static String of(Request request) {
        String verb = request.httpMethod().name();
        RequestTemplate sent = request.requestTemplate();
        if (sent == null || sent.methodMetadata() == null || sent.feignTarget() == null) {
            // A client around the guard has made the request anew, and dropped its template.
            return HttpCalls.endpoint(null, verb, null);
        }
        MethodMetadata method = sent.methodMetadata();
        Target<?> target = sent.feignTarget();
        String path = method.template().path();
        boolean takesUri = method.urlIndex() != null;
        URI base = takesUri ? null : baseOf(target);
        // HttpCalls drops a template with no variable, which may be a raw path. A declared one never is, so it joins
        // the verb.
        if (base == null) {
            return HttpCalls.endpoint(target.type().getSimpleName(), verb + " " + path, null);
        }
        String basePath = Objects.requireNonNullElse(base.getRawPath(), "");
        return HttpCalls.endpointAt(base, verb + " " + withoutLastSlash(basePath) + path, null);
    }

    /** Null if the target leaves the address to an interceptor. */
    private static @Nullable URI baseOf(Target<?> target) {
        try {
            URI base = URI.create(target.url());
            return base.getRawAuthority() == null ? null : base;
        } catch (UnsupportedOperationException | IllegalArgumentException noAddress) {
            return null;
        }
    }

    private static String withoutLastSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }
}
