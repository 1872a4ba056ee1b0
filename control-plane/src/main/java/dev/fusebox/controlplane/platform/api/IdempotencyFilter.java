package dev.fusebox.controlplane.platform.api;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.fusebox.controlplane.platform.api.IdempotencyKeys.Attempt;
import dev.fusebox.controlplane.platform.api.IdempotencyKeys.Made;
import dev.fusebox.internal.format.Texts;
import io.vertx.ext.web.RoutingContext;
import jakarta.persistence.PersistenceException;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.lang.annotation.Annotation;
import java.security.MessageDigest;
import java.security.Principal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;
import org.jspecify.annotations.Nullable;

/** Answers a repeated write with the reply to the first. A request that changed nothing is not remembered, and runs again. */
class IdempotencyFilter {
    static final String HEADER = "Idempotency-Key";

    private static final Logger LOG = Logger.getLogger(IdempotencyFilter.class);
    private static final String REPLAYED = "Idempotent-Replayed";
    private static final Duration WAIT_FOR_REPLY = Duration.ofSeconds(3);

    record Reply(
            int status,
            @Nullable String tag,
            @JsonRawValue @Nullable String body) {}

    private final IdempotencyKeys keys;
    private final ObjectMapper json;

    IdempotencyFilter(IdempotencyKeys keys, ObjectMapper json) {
        this.keys = keys;
        this.json = json;
    }

    @ServerRequestFilter(priority = BodyReader.PRIORITY + 1)
    Optional<Response> answerRepeat(RoutingContext request, ContainerRequestContext context) {
        String key = request.request().getHeader(HEADER);
        if (key == null || BodyReader.onlyReads(request)) {
            return Optional.empty();
        }
        Principal caller = context.getSecurityContext().getUserPrincipal();
        if (caller == null) {
            return Optional.empty();
        }
        Attempt attempt = new Attempt(
                HexFormat.of().formatHex(Digests.of(List.of(caller.getName(), Texts.checkName(HEADER, key)))),
                digest(request),
                UUID.randomUUID());
        Optional<Response> repeat = keys.find(attempt).map(made -> replay(attempt, made));
        if (repeat.isEmpty()) {
            IdempotencyKeys.begin(request, attempt);
        }
        return repeat;
    }

    /** Two attempts may run at once. The second then fails, in one way or another, and gets the first one's reply. */
    @ServerResponseFilter
    void remember(RoutingContext request, ContainerResponseContext response) {
        Attempt attempt = IdempotencyKeys.attemptOf(request).orElse(null);
        if (attempt == null || response.getStatus() >= 500) {
            return;
        }
        try {
            Made made = keys.find(attempt).orElse(null);
            if (made == null) {
                return;
            }
            if (!made.attempt().equals(attempt.id())) {
                Response first = replay(attempt, made);
                response.setStatus(first.getStatus());
                response.getHeaders().putAll(first.getHeaders());
                response.setEntity(first.getEntity(), new Annotation[0], first.getMediaType());
            } else {
                String body = response.hasEntity() ? json.writeValueAsString(response.getEntity()) : null;
                Reply reply = new Reply(response.getStatus(), response.getHeaderString(HttpHeaders.ETAG), body);
                keys.storeReply(attempt, json.writeValueAsString(reply));
                if (body != null) {
                    // So that a large one is not serialized twice.
                    response.setEntity(new RawValue(body), new Annotation[0], typeOf(response.getStatus()));
                }
            }
        } catch (PersistenceException | JsonProcessingException e) {
            // The answer is still true, and a repeat is still refused.
            LOG.warnf("Cannot keep a reply for its Idempotency-Key: %s", e.getMessage());
        }
    }

    private Response replay(Attempt attempt, Made made) {
        if (!made.request().equals(attempt.request())) {
            return Problems.respond(
                    Problem.of(422, "This Idempotency-Key was used for another request, so nothing was done.", HEADER));
        }
        Optional<String> stored = awaitReply(attempt, made);
        if (stored.isEmpty()) {
            return Problems.respond(IdempotencyKeys.madeAlready().problem());
        }
        try {
            JsonNode reply = json.readTree(stored.get());
            return Response.status(reply.path("status").asInt())
                    .header(HttpHeaders.ETAG, reply.path("tag").textValue())
                    .header(REPLAYED, true)
                    .type(typeOf(reply.path("status").asInt()))
                    .entity(reply.get("body"))
                    .build();
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A write that waits for approval is stored, and answered with a problem. */
    private static MediaType typeOf(int status) {
        return status < 300 ? MediaType.APPLICATION_JSON_TYPE : MediaType.valueOf(Problem.MEDIA_TYPE);
    }

    /** The first attempt stores it a moment after its commit. */
    private Optional<String> awaitReply(Attempt attempt, Made first) {
        long began = System.nanoTime();
        Made made = first;
        while (made.reply() == null && System.nanoTime() - began < WAIT_FOR_REPLY.toNanos()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            made = keys.find(attempt).orElse(made);
        }
        return keys.replyOf(made);
    }

    /** Without {@code confirm}, since a request is the same one whichever risks it accepts. */
    private static String digest(RoutingContext request) {
        List<String> parts = new ArrayList<>(List.of(request.request().method().name(), request.normalizedPath()));
        request.queryParams().entries().stream()
                .filter(parameter -> !parameter.getKey().equals(Confirmation.PARAMETER))
                .map(parameter -> parameter.getKey() + "=" + parameter.getValue())
                .sorted()
                .forEach(parts::add);
        MessageDigest digest = Digests.start();
        digest.update(Digests.of(parts));
        return HexFormat.of().formatHex(digest.digest(BodyReader.bodyOf(request)));
    }
}
