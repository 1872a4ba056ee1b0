package dev.fusebox.controlplane.reporting.notification;

import dev.fusebox.Backoff;
import dev.fusebox.controlplane.platform.store.SecretKeys;
import dev.fusebox.controlplane.reporting.notification.Notification.DeliveryStatus;
import dev.fusebox.internal.format.RetryAfter;
import dev.fusebox.internal.format.Texts;
import dev.fusebox.internal.retry.Delays;
import io.smallrye.mutiny.Multi;
import jakarta.inject.Singleton;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Clock;
import java.time.Duration;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Sends one message over HTTP, signed as the Standard Webhooks specification says. No outcome quotes the address, which is a secret. */
@Singleton
class Webhooks {
    static final String SECRET_PREFIX = "whsec_";

    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final Duration LONGEST_DELAY = Duration.ofMinutes(5);
    private static final Delays DELAYS =
            new Delays(Backoff.EQUAL_JITTER, 2_000_000_000L, 2, LONGEST_DELAY.toNanos(), 0);

    private static final Duration PATIENCE_FOR_REASON = Duration.ofSeconds(2);
    private static final Pattern SLACK_REASON = Pattern.compile("[a-z_]{1,64}");

    /** These are about the message, which must not hold up the later ones for hours. */
    private static final Set<Integer> MESSAGE_REFUSED = Set.of(400, 413, 422);

    private static final int ATTEMPTS_IF_REFUSED = 3;

    /**
     * @param delay before the next attempt, if it is still pending
     * @param gone whether the target wants no more messages
     */
    record Outcome(DeliveryStatus status, @Nullable String problem, Duration delay, boolean gone) {}

    private final HttpClient http = HttpClient.newBuilder()
            .followRedirects(HttpClient.Redirect.NEVER)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Payloads payloads;
    private final SecretKeys keys;
    private final Clock clock;

    Webhooks(Payloads payloads, SecretKeys keys, Clock clock) {
        this.payloads = payloads;
        this.keys = keys;
        this.clock = clock;
    }

    /** The future never fails. */
    CompletableFuture<Outcome> send(Outbox.Claimed claimed) {
        String credential = claimed.credential() == null ? null : keys.decrypt(claimed.keyId(), claimed.credential());
        String body = payloads.write(claimed, credential, clock.instant());
        String timestamp = String.valueOf(clock.instant().getEpochSecond());
        String signature =
                sign(keys.decrypt(claimed.keyId(), claimed.secret()), claimed.id() + "." + timestamp + "." + body);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(keys.decrypt(claimed.keyId(), claimed.url())))
                .timeout(TIMEOUT)
                .header("Content-Type", "application/json")
                .header("User-Agent", "Fusebox")
                .header("webhook-id", claimed.id().toString())
                .header("webhook-timestamp", timestamp)
                .header("webhook-signature", "v1," + signature)
                .POST(HttpRequest.BodyPublishers.ofString(body));
        if (credential != null && claimed.format() == Target.Format.ALERTMANAGER) {
            request.header("Authorization", credential);
        }
        return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofPublisher())
                .thenCompose(response -> firstPiece(response.body()).thenApply(text -> judge(response, text, claimed)))
                .exceptionally(
                        failure -> new Outcome(DeliveryStatus.PENDING, describe(failure), backoff(claimed), false));
    }

    /** The rest is never read, so an answer can be neither endless nor slow. */
    private static CompletableFuture<String> firstPiece(Flow.Publisher<List<ByteBuffer>> body) {
        return Multi.createFrom()
                .publisher(body)
                .onItem()
                .<ByteBuffer>disjoint()
                .map(piece -> StandardCharsets.UTF_8.decode(piece).toString().strip())
                .toUni()
                .ifNoItem()
                .after(PATIENCE_FOR_REASON)
                .fail()
                .onFailure()
                .recoverWithNull()
                .replaceIfNullWith("")
                .subscribeAsCompletionStage();
    }

    private Outcome judge(HttpResponse<?> response, String body, Outbox.Claimed claimed) {
        int status = response.statusCode();
        if (status / 100 == 2) {
            return new Outcome(DeliveryStatus.DELIVERED, null, Duration.ZERO, false);
        }
        // Any other body may quote the address.
        boolean explained = claimed.format() == Target.Format.SLACK
                && SLACK_REASON.matcher(body).matches();
        String problem = "The target answered " + status + (explained ? " (" + body + ")" : "")
                + (status / 100 == 3 ? ", and redirects are not followed" : "");
        Duration delay = response.headers()
                .firstValue("Retry-After")
                .flatMap(header -> RetryAfter.delay(header, clock.instant()))
                .map(asked -> Collections.min(List.of(asked, LONGEST_DELAY)))
                .filter(asked -> asked.compareTo(backoff(claimed)) > 0)
                .orElseGet(() -> backoff(claimed));
        boolean gone = status == 410;
        boolean again = !gone && deservesAnotherAttempt(status, claimed);
        return new Outcome(again ? DeliveryStatus.PENDING : DeliveryStatus.FAILED, problem, delay, gone);
    }

    /** Slack's refusals are final. For Standard Webhooks, every answer but a 2xx is a failure to be retried. */
    private static boolean deservesAnotherAttempt(int status, Outbox.Claimed claimed) {
        return switch (claimed.format()) {
            case SLACK -> status >= 500 || status == 408 || status == 429;
            case PAGERDUTY, ALERTMANAGER -> !MESSAGE_REFUSED.contains(status);
            case JSON -> !MESSAGE_REFUSED.contains(status) || claimed.attempts() < ATTEMPTS_IF_REFUSED;
        };
    }

    private static Duration backoff(Outbox.Claimed claimed) {
        return Duration.ofNanos(
                DELAYS.before(claimed.attempts(), 0, ThreadLocalRandom.current().nextDouble()));
    }

    private static String describe(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof HttpTimeoutException) {
            return "The target did not answer within " + TIMEOUT.toSeconds() + " s";
        }
        if (cause instanceof SSLException) {
            return "TLS failed: " + Texts.clean(String.valueOf(cause.getMessage()), Texts.MAX_NAME);
        }
        return cause instanceof ConnectException
                ? "The target's host is unknown, or refused the connection"
                : "The connection broke";
    }

    private static String sign(String secret, String content) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(
                    Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length())), "HmacSHA256"));
            return Base64.getEncoder().encodeToString(mac.doFinal(content.getBytes(StandardCharsets.UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
