package dev.fusebox.controlplane.access.token;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.Optional;

/** The browser's cookie, and the check that keeps other sites from using it. */
final class SessionCookie {
    private SessionCookie() {}

    static Optional<String> read(HttpServerRequest request) {
        return Optional.ofNullable(request.getCookie(name(request))).map(Cookie::getValue);
    }

    /** With no path, a browser keeps it for the folder of the API, wherever a proxy has put that. */
    static void write(HttpServerRequest request, String value, Duration life) {
        boolean https = request.isSSL()
                || String.valueOf(request.getHeader(HttpHeaders.ORIGIN)).startsWith("https:");
        request.response()
                .addCookie(Cookie.cookie(name(request), value)
                        .setMaxAge(life.toSeconds())
                        .setHttpOnly(true)
                        .setSecure(https)
                        .setSameSite(CookieSameSite.STRICT));
    }

    /** SameSite alone would trust every other port and subdomain. Browsers send Sec-Fetch-Site only to secure origins. */
    static boolean isCrossOriginWrite(HttpServerRequest request) {
        if (request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD)) {
            return false;
        }
        String site = request.getHeader("Sec-Fetch-Site");
        if (site != null) {
            return !site.equals("same-origin");
        }
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        return origin != null && !origin.endsWith("://" + request.authority());
    }

    /** Cookies do not tell ports apart, and two servers on one machine must not sign each other's users out. */
    private static String name(HttpServerRequest request) {
        int port = request.authority() == null ? -1 : request.authority().port();
        return port < 0 ? "fusebox-session" : "fusebox-session-" + port;
    }
}
