package dev.fusebox.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.cli.reply.Problem;
import dev.fusebox.internal.format.Durations;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** The REST API. Each change has an Idempotency-Key, so one that gets no answer is sent again and still made once. */
final class ControlPlane {
    private static final Duration TO_CONNECT = Duration.ofSeconds(5);
    private static final Duration TO_ANSWER = Duration.ofSeconds(70);
    private static final int LARGEST_PAGE = 1000;

    private static final int MOST_SENDINGS = 3;

    /** From a proxy, or a replica that has lost its database. They do not say whether a change was saved. */
    private static final Set<Integer> NO_VERDICT = Set.of(502, 503, 504);

    private final ServerAccess access;
    private final boolean confirmsAll;
    private final Consumer<List<String>> askAbout;
    private final HttpClient http;

    /** {@code askAbout} is given the risks of a dangerous change, and throws unless they are accepted. */
    ControlPlane(ServerAccess access, boolean confirmsAll, Consumer<List<String>> askAbout) {
        this.confirmsAll = confirmsAll;
        this.askAbout = askAbout;
        this.access = access;
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TO_CONNECT);
        if (access.addresses().stream().allMatch(address -> "http".equals(address.getScheme()))) {
            withoutTls(builder);
        } else {
            access.trust().ifPresent(trust -> builder.sslContext(trust.context()));
        }
        http = builder.build();
    }

    /** By itself the client loads the system's certificates even if it will never need them, which is slow. */
    private static void withoutTls(HttpClient.Builder builder) {
        try {
            builder.sslContext(SSLContext.getInstance("TLS")).sslParameters(new SSLParameters());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    <T> Reply<T> get(Route route, Class<T> type) throws InterruptedException {
        return Reply.of(send("GET", route, null), type);
    }

    <T> Reply<T> post(Route route, Object body, Class<T> type) throws InterruptedException {
        return Reply.of(send("POST", route, body), type);
    }

    <T> Reply<T> patch(Route route, Object body, Class<T> type) throws InterruptedException {
        return Reply.of(send("PATCH", route, body), type);
    }

    <T> Reply<T> delete(Route route, Class<T> type) throws InterruptedException {
        return Reply.of(send("DELETE", route, null), type);
    }

    /** For a question with a body, whose answer is one page. */
    <T> List<Reply<T>> postForList(Route route, Object body, Class<T> type) throws InterruptedException {
        return itemsOf(post(route, body, JsonNode.class).value(), type);
    }

    <T> List<Reply<T>> list(Route route, Class<T> type) throws InterruptedException {
        return list(route, type, Integer.MAX_VALUE);
    }

    /** Follows the cursors. */
    <T> List<Reply<T>> list(Route route, Class<T> type, int atMost) throws InterruptedException {
        List<Reply<T>> items = new ArrayList<>();
        String cursor = null;
        do {
            JsonNode page = get(
                            route.with("limit", Math.min(LARGEST_PAGE, atMost - items.size()))
                                    .with("cursor", cursor),
                            JsonNode.class)
                    .value();
            items.addAll(itemsOf(page, type));
            cursor = page.path("nextCursor").textValue();
        } while (cursor != null && items.size() < atMost);
        return items;
    }

    private static <T> List<Reply<T>> itemsOf(JsonNode page, Class<T> type) {
        return page.path("items")
                .valueStream()
                .map(item -> Reply.of(item, type))
                .toList();
    }

    private String send(String method, Route route, @Nullable Object body) throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder()
                .header("Authorization", "Bearer " + access.token())
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", UUID.randomUUID().toString())
                .timeout(TO_ANSWER)
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(Output.JSON
                                        .getNodeFactory()
                                        .pojoNode(body)
                                        .toString()));
        String confirmation = confirmsAll && !method.equals("GET") ? "true" : null;
        while (true) {
            try {
                return sendToAny(request, route.with("confirm", confirmation), !method.equals("GET"));
            } catch (UnconfirmedException question) {
                askAbout.accept(question.risks);
                confirmation = question.confirmation;
            }
        }
    }

    /** Tries each address once, and goes round again if an answer was lost. */
    private String sendToAny(HttpRequest.Builder request, Route route, boolean writes) throws InterruptedException {
        Set<String> problems = new LinkedHashSet<>();
        Deque<URI> addresses = new ArrayDeque<>(access.addresses());
        int unanswered = 0;
        while (!addresses.isEmpty() && unanswered < MOST_SENDINGS) {
            URI address = addresses.remove();
            request.uri(URI.create(address + "/api/v1/" + route.text()));
            try {
                HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
                int status = response.statusCode();
                if (!NO_VERDICT.contains(status)) {
                    return read(address, response);
                }
                String detail = problemIn(parse(response.body())).detail();
                problems.add(
                        detail != null
                                ? detail
                                : "A proxy at " + address + " got no answer from the control plane: HTTP " + status
                                        + ".");
                unanswered++;
                if (detail == null) {
                    addresses.add(address);
                }
            } catch (ConnectException | HttpConnectTimeoutException | SSLHandshakeException e) {
                problems.add("Cannot reach the control plane at " + address + ": " + whyNoConnection(e) + ".");
            } catch (IOException e) {
                problems.add("The control plane at " + address + " gave no answer (" + e.getMessage() + ").");
                unanswered++;
                if (!(e instanceof HttpTimeoutException)) {
                    addresses.add(address);
                }
            }
        }
        if (writes && unanswered > 0) {
            problems.add("A change may have been saved all the same; fusebox events shows whether.");
        }
        throw new CliException(Exit.UNAVAILABLE, String.join("\n", problems));
    }

    private static String whyNoConnection(IOException failure) {
        if (failure instanceof SSLHandshakeException) {
            return "TLS failed (" + failure.getMessage() + "). For a private authority, set FUSEBOX_CA_FILE";
        }
        if (failure instanceof HttpConnectTimeoutException) {
            return "no connection within " + Durations.format(TO_CONNECT);
        }
        boolean unknown = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(UnresolvedAddressException.class::isInstance);
        return unknown ? "the name is not known" : "nothing listens there";
    }

    private static String read(URI address, HttpResponse<String> response) {
        int status = response.statusCode();
        if (status == 204) {
            return "{}";
        }
        if (status < 300 && response.body().startsWith("{")) {
            return response.body();
        }
        Problem problem = problemIn(parse(response.body()));
        if (problem.confirmation() != null) {
            throw new UnconfirmedException(problem.risks(), problem.confirmation());
        }
        if (problem.changeRequest() != null) {
            throw new CliException(
                    Exit.AWAITING_APPROVAL,
                    problem.detail() + "\nThey can review it with: fusebox change show " + problem.changeRequest());
        }
        if (problem.detail() != null) {
            Exit exit = status == 401 || status == 403 || status == 429
                    ? Exit.DENIED
                    : status >= 500 ? Exit.UNAVAILABLE : Exit.REFUSED;
            throw new CliException("overwrite".equals(problem.field()) ? Exit.WOULD_OVERWRITE : exit, problem.detail());
        }
        String redirect = response.headers()
                .firstValue("Location")
                .map(target -> ", which points to " + target)
                .orElse("");
        throw new CliException(
                Exit.UNAVAILABLE,
                address + " does not answer as a control plane does: HTTP " + status + redirect + ".");
    }

    private static Problem problemIn(JsonNode answer) {
        return answer.path("detail").isTextual()
                ? Reply.of(answer, Problem.class).value()
                : new Problem(null, null, List.of(), null, null);
    }

    private static JsonNode parse(String body) {
        try {
            return Output.JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return Output.JSON.missingNode();
        }
    }
}
