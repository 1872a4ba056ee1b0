package dev.fusebox.spring;

import dev.fusebox.Guard;
import dev.fusebox.Verdict;
import dev.fusebox.spi.HttpCalls;
import feign.FeignException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.cloud.client.circuitbreaker.NoFallbackAvailableException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.client.RestClientResponseException;
import org.springframework.web.reactive.function.client.WebClientResponseException;

/** Judges what Spring's HTTP clients and Feign throw for a status by that status, so that a 404 opens no breaker. */
final class StatusExceptions {
    private static final int FIRST_REDIRECTION = 300;

    private StatusExceptions() {}

    static Guard judgedBy(Guard guard) {
        return guard.onException(Exception.class, thrown -> judge(guard, thrown));
    }

    static Verdict judge(Guard guard, HttpStatusCode status, @Nullable HttpHeaders headers) {
        return HttpCalls.judge(guard, status.value(), headers == null ? null : headers.getFirst(HttpCalls.RETRY_AFTER));
    }

    private static Verdict judge(Guard guard, @Nullable Throwable thrown) {
        if (Libraries.CLOUD && thrown instanceof NoFallbackAvailableException wrapper) {
            return judge(guard, wrapper.getCause());
        }
        if (Libraries.WEB && thrown instanceof RestClientResponseException response) {
            return judge(guard, response.getStatusCode(), response.getResponseHeaders());
        }
        // WebClient and Feign throw theirs for a 200 too, if its body broke off. Feign's status is -1 with no response.
        if (Libraries.WEBFLUX
                && thrown instanceof WebClientResponseException response
                && response.getStatusCode().isError()) {
            return judge(guard, response.getStatusCode(), response.getHeaders());
        }
        if (Libraries.FEIGN && thrown instanceof FeignException response && response.status() >= FIRST_REDIRECTION) {
            // Feign wraps a response that has a Retry-After, and leaves the headers inside.
            FeignException whole = response.getCause() instanceof FeignException inside ? inside : response;
            String retryAfter = whole.responseHeaders().getOrDefault(HttpCalls.RETRY_AFTER, List.of()).stream()
                    .findFirst()
                    .orElse(null);
            return HttpCalls.judge(guard, response.status(), retryAfter);
        }
        return Verdict.FAILURE;
    }
}
