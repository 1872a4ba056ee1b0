package dev.fusebox.internal.link;

import dev.fusebox.internal.format.InvalidFieldException;
import dev.fusebox.internal.format.Texts;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;

/** Where one control plane listens. The stream has a fixed path, so any path in the URL plays no part. */
public record Address(boolean tls, String host, int port) {

    /** The source names the setting, for the message. */
    public static Address parse(String source, String url) {
        try {
            URI uri = new URI(url);
            String scheme = String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT);
            if (uri.getHost() != null && uri.getPort() <= 65_535 && (scheme.equals("http") || scheme.equals("https"))) {
                boolean tls = scheme.equals("https");
                int usualPort = tls ? 443 : 80;
                return new Address(tls, uri.getHost(), uri.getPort() < 0 ? usualPort : uri.getPort());
            }
        } catch (URISyntaxException e) {
            throw malformed(source, url);
        }
        throw malformed(source, url);
    }

    @Override
    public String toString() {
        return (tls ? "https://" : "http://") + host + ":" + port;
    }

    private static InvalidFieldException malformed(String source, String url) {
        String hint = url.contains("_") ? "; a host name cannot hold an underscore" : "";
        return new InvalidFieldException(
                source, "must be a URL such as http://localhost:7070, not " + Texts.quote(url) + hint);
    }
}
