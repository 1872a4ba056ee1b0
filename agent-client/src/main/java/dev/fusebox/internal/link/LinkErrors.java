package dev.fusebox.internal.link;

import dev.fusebox.protocol.Wire;
import io.grpc.Status;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLPeerUnverifiedException;

/**
 * Says why a stream ended, in words that point to what to mend. Some causes show only in the text of gRPC's or the JDK's
 * messages; one that is not recognised is passed on as it came.
 */
final class LinkErrors {
    private static final int DEEPEST_CAUSE = 10;
    private static final Pattern HTTP_STATUS = Pattern.compile("HTTP status code (\\d{3})");
    /** The first three bytes of an HTTP/1 reply, "HTT", read as the length of an HTTP/2 frame. */
    private static final String HTTP_1_REPLY = "FRAME_SIZE_ERROR: " + 0x485454;

    private final Address address;
    private final Status status;
    private final List<Throwable> causes;
    private final String details;

    private LinkErrors(Address address, Status status) {
        this.address = address;
        this.status = status;
        this.causes = Stream.iterate(status.getCause(), cause -> cause != null, Throwable::getCause)
                .limit(DEEPEST_CAUSE)
                .toList();
        this.details = status.getDescription() + " " + causes;
    }

    /** A stream that has been answered has passed the name, the certificate and the proxy. */
    static String describe(Address address, Status status, boolean answered) {
        LinkErrors problems = new LinkErrors(address, status);
        Optional<String> onTheWay = answered
                ? Optional.empty()
                : problems.network()
                        .or(problems::certificate)
                        .or(problems::protocol)
                        .or(problems::proxy);
        return onTheWay.or(problems::token).orElseGet(problems::asItCame);
    }

    static String silence(boolean answered) {
        String silence = "it was silent for " + Wire.SILENCE.toSeconds() + " s";
        return answered
                ? silence
                : silence + " from the start; it may be overloaded, behind a firewall, or behind a proxy that does not"
                        + " pass gRPC on";
    }

    private Optional<String> network() {
        if (causedBy(UnknownHostException.class)) {
            return Optional.of("the name " + address.host() + " does not resolve");
        }
        if (causedBy(ConnectException.class) && details.contains("refused")) {
            return Optional.of("the connection was refused, so nothing is listening on that port");
        }
        return Optional.empty();
    }

    private Optional<String> certificate() {
        if (causedBy(CertificateExpiredException.class)) {
            return Optional.of("its certificate has expired");
        }
        if (causedBy(CertificateNotYetValidException.class)) {
            return Optional.of("its certificate is not valid yet, by this machine's clock");
        }
        if (causedBy(CertPathBuilderException.class) || causedBy(CertPathValidatorException.class)) {
            return Optional.of("its certificate is not trusted; name the authority that issued it in"
                    + " FUSEBOX_CA_FILE or caFile");
        }
        if (causedBy(SSLPeerUnverifiedException.class)) {
            return Optional.of("its certificate is not for the name " + address.host());
        }
        return Optional.empty();
    }

    private Optional<String> protocol() {
        if (details.contains("unrecognized SSL message")) {
            return Optional.of("it does not speak TLS; try http:// in place of https://");
        }
        if (details.contains("ALPN") || details.contains("no_application_protocol")) {
            return Optional.of("it does not offer HTTP/2, which a proxy needs in order to pass gRPC on");
        }
        if (details.contains(HTTP_1_REPLY)) {
            return Optional.of("it answered in HTTP/1, so it is a proxy that does not pass gRPC on"
                    + (address.tls() ? "" : ", or it expects https://"));
        }
        if (!address.tls() && (causedBy(SocketException.class) || details.contains("End of stream"))) {
            return Optional.of("it closed the connection without an answer; if it serves TLS, use https://");
        }
        return Optional.empty();
    }

    /** The control plane itself always answers with 200, and gives its verdict in gRPC's own status. */
    private Optional<String> proxy() {
        Matcher reply = HTTP_STATUS.matcher(details);
        if (!reply.find()) {
            return Optional.empty();
        }
        String code = reply.group(1);
        return Optional.of(
                code.matches("50[234]")
                        ? "a proxy answered " + code + ", so it cannot reach the control plane over gRPC"
                        : "a proxy or another server answered with HTTP status " + code + " in place of gRPC");
    }

    private Optional<String> token() {
        return switch (status.getCode()) {
            case UNAUTHENTICATED, PERMISSION_DENIED -> Optional.of("the token was refused (" + asItCame() + ")");
            default -> Optional.empty();
        };
    }

    private String asItCame() {
        if (!causes.isEmpty()) {
            return causes.get(0).toString();
        }
        return status.getDescription() != null ? status.getDescription() : "the stream ended with " + status.getCode();
    }

    private boolean causedBy(Class<? extends Throwable> type) {
        return causes.stream().anyMatch(type::isInstance);
    }
}
