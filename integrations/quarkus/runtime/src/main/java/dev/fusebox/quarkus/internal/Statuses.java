package dev.fusebox.quarkus.internal;

import dev.fusebox.Guard;
import dev.fusebox.Verdict;
import dev.fusebox.spi.HttpCalls;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Response;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Judges what the REST client returns or throws for a status by that status, so that a 404 opens no breaker. */
final class Statuses {
    private static final boolean HAS_RESPONSE = has("jakarta/ws/rs/core/Response.class");
    private static final boolean HAS_REST_RESPONSE = has("org/jboss/resteasy/reactive/RestResponse.class");

    /** The exceptions that were thrown for a response, since a mapper's own need not say which. */
    private static final Map<Throwable, Answer> THROWN = Collections.synchronizedMap(new WeakHashMap<>());

    private record Answer(int status, @Nullable String retryAfter) {}

    /** In a class of its own, which is loaded only if its library is there. */
    private static final class Rest {
        static Guard judging(Guard guard) {
            return guard.onResult(Response.class, response -> judge(guard, response))
                    .onException(
                            WebApplicationException.class,
                            thrown -> judgeThrown(guard, thrown, judge(guard, thrown.getResponse())));
        }

        private static Verdict judge(Guard guard, Response response) {
            return HttpCalls.judge(guard, response.getStatus(), response.getHeaderString(HttpCalls.RETRY_AFTER));
        }
    }

    /** As above. */
    private static final class QuarkusRest {
        static Guard judging(Guard guard) {
            return guard.onResult(
                    RestResponse.class,
                    response -> HttpCalls.judge(
                            guard, response.getStatus(), response.getHeaderString(HttpCalls.RETRY_AFTER)));
        }
    }

    private Statuses() {}

    static Guard judgedBy(Guard guard) {
        if (!HAS_RESPONSE) {
            return guard;
        }
        Guard judging =
                Rest.judging(guard.onException(Exception.class, thrown -> judgeThrown(guard, thrown, Verdict.FAILURE)));
        return HAS_REST_RESPONSE ? QuarkusRest.judging(judging) : judging;
    }

    static void thrownFor(Throwable thrown, int status, @Nullable String retryAfter) {
        THROWN.put(thrown, new Answer(status, retryAfter));
    }

    private static Verdict judgeThrown(Guard guard, Exception thrown, Verdict otherwise) {
        Answer answer = THROWN.get(thrown);
        return answer == null ? otherwise : HttpCalls.judge(guard, answer.status(), answer.retryAfter());
    }

    private static boolean has(String classFile) {
        return Statuses.class.getClassLoader().getResource(classFile) != null;
    }
}
