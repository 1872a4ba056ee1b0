package dev.fusebox.importer.resilience4j;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Resilience4j saw an HTTP status only as the exception that a client threw for it, where Fusebox judges the status itself.
 * This works out the statuses from a retry's lists, by what the usual clients throw.
 */
final class RetriedStatuses {
    /** Those that Fusebox can retry, of the ones that IANA lists. */
    private static final List<Integer> ALL = List.of(408, 429, 500, 501, 502, 503, 504, 505, 506, 507, 508, 510, 511);

    /** Spring's two clients and Feign each have a nested class of this name. */
    private static final Map<Integer, String> OWN_CLASS = Map.of(
            429, "TooManyRequests",
            500, "InternalServerError",
            501, "NotImplemented",
            502, "BadGateway",
            503, "ServiceUnavailable",
            504, "GatewayTimeout");

    private static final List<String> OF_EVERY_STATUS = List.of(
            "java.lang.RuntimeException",
            "org.springframework.core.NestedRuntimeException",
            "org.springframework.web.client.RestClientException",
            "org.springframework.web.client.RestClientResponseException",
            "org.springframework.web.client.HttpStatusCodeException",
            "org.springframework.web.reactive.function.client.WebClientException",
            "org.springframework.web.reactive.function.client.WebClientResponseException",
            "feign.FeignException",
            "jakarta.ws.rs.WebApplicationException",
            "javax.ws.rs.WebApplicationException",
            "io.micronaut.http.client.exceptions.HttpClientException",
            "io.micronaut.http.client.exceptions.HttpClientResponseException");

    /** An application's error decoder may throw it for any status. */
    private static final String FEIGN_RETRYABLE = "feign.RetryableException";

    private RetriedStatuses() {}

    static List<Integer> of(List<String> retried, List<String> ignored) {
        return ALL.stream()
                .filter(status -> retried.isEmpty() || retried.contains(FEIGN_RETRYABLE) || covers(retried, status))
                .filter(status -> !covers(ignored, status))
                .toList();
    }

    /** Whether the classes take in what is thrown for a status such as 404, which Fusebox takes for a success. */
    static boolean coversClientErrors(List<String> classes) {
        return covers(classes, 404);
    }

    private static boolean covers(List<String> classes, int status) {
        List<String> dotted =
                classes.stream().map(name -> name.replace('$', '.')).toList();
        return Instance.covers(dotted, thrownFor(status).toArray(String[]::new));
    }

    /** Each client's exception, with its parents. */
    private static List<String> thrownFor(int status) {
        String side = status < 500 ? "Client" : "Server";
        String spring = "org.springframework.web.client.Http" + side + "ErrorException";
        List<String> classes = new ArrayList<>(OF_EVERY_STATUS);
        classes.add(spring);
        classes.add("feign.FeignException.Feign" + side + "Exception");
        String own = OWN_CLASS.get(status);
        if (own != null) {
            Stream.of(
                            spring,
                            "org.springframework.web.reactive.function.client.WebClientResponseException",
                            "feign.FeignException")
                    .forEach(outer -> classes.add(outer + "." + own));
        }
        for (String jaxRs : List.of("jakarta.ws.rs.", "javax.ws.rs.")) {
            classes.add(jaxRs + side + "ErrorException");
            if (status == 500 || status == 503) {
                classes.add(jaxRs + own + "Exception");
            }
        }
        return classes;
    }
}
