package dev.fusebox.controlplane.process.settings;

import io.smallrye.common.net.Inet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The proxies whose X-Forwarded headers are believed. Anyone else could write what they like there. */
public record TrustedProxies(List<String> ranges) {

    static TrustedProxies parse(String list) {
        return new TrustedProxies(Arrays.stream(list.split(","))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .map(TrustedProxies::range)
                .toList());
    }

    /** With forwarding on and no list, Quarkus would trust everyone. */
    public Map<String, String> configuration() {
        if (ranges.isEmpty()) {
            return Map.of();
        }
        return Map.of(
                "quarkus.http.proxy.proxy-address-forwarding", "true",
                "quarkus.http.proxy.allow-x-forwarded", "true",
                "quarkus.http.proxy.enable-forwarded-prefix", "true",
                "quarkus.http.proxy.trusted-proxies", String.join(",", ranges));
    }

    /** Always with a prefix length, since Quarkus reads the end of a bare IPv6 address as a port. */
    private static String range(String entry) {
        String range = entry.contains("/") ? entry : entry + (entry.contains(":") ? "/128" : "/32");
        try {
            if (Inet.parseCidrAddress(range) == null) {
                throw malformed(entry);
            }
        } catch (IllegalArgumentException e) {
            throw malformed(entry);
        }
        return range;
    }

    private static StartupException malformed(String entry) {
        return new StartupException("FUSEBOX_TRUSTED_PROXIES must list IP addresses or ranges such as 10.0.0.0/8,"
                + " separated by commas, and \"" + entry + "\" is neither.");
    }
}
