package dev.fusebox.controlplane.access.token;

import io.smallrye.common.net.CidrAddress;
import io.smallrye.common.net.Inet;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * Finds the address that a request came from. Each proxy adds its own client to the end of X-Forwarded-For, so that is read
 * backwards, up to the first address that is no trusted proxy. Quarkus takes the first entry, which a client can write.
 */
@Singleton
public class ClientAddresses {
    /** An IPv6 address in brackets, or an IPv4 address, either with or without a port. */
    private static final Pattern WITH_PORT = Pattern.compile("(?:\\[(.+)]|([\\d.]+))(?::\\d+)?");

    private final List<CidrAddress> proxies;

    ClientAddresses(@ConfigProperty(name = "quarkus.http.proxy.trusted-proxies") Optional<List<String>> ranges) {
        proxies = ranges.orElse(List.of()).stream().map(Inet::parseCidrAddress).toList();
    }

    String of(HttpServerRequest request) {
        return of(
                request.connection().remoteAddress().hostAddress(),
                request.headers().getAll("X-Forwarded-For"));
    }

    String of(String peer, List<String> headers) {
        InetAddress client = parse(peer);
        if (client == null) {
            return peer;
        }
        List<String> entries = Arrays.asList(String.join(",", headers).split(",", -1));
        for (int i = entries.size() - 1; i >= 0 && isProxy(client); i--) {
            InetAddress earlier = parse(entries.get(i).strip());
            if (earlier == null) {
                break;
            }
            client = earlier;
        }
        return client.getHostAddress();
    }

    private boolean isProxy(InetAddress address) {
        return proxies.stream().anyMatch(range -> range.matches(address));
    }

    private static @Nullable InetAddress parse(String entry) {
        Matcher parts = WITH_PORT.matcher(entry);
        if (!parts.matches()) {
            return entry.isEmpty() ? null : Inet.parseInetAddress(entry);
        }
        return Inet.parseInetAddress(parts.group(1) != null ? parts.group(1) : parts.group(2));
    }
}
