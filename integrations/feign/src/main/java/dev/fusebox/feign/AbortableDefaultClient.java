package dev.fusebox.feign;

import feign.Client;
import feign.Request;
import feign.Response;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.net.HttpURLConnection;
import java.net.URL;
import java.util.Set;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Feign's default client, made to show its connection to the attempt. No socket timeout ends a blocked upload or headers that
 * trickle in, but closing the connection does. Only a subclass sees the connection, and it needs the original's private settings.
 */
final class AbortableDefaultClient implements Client {
    /** By name, since newer versions of Feign have moved the class. An application's subclass may do more, and is left alone. */
    private static final Set<String> DEFAULT_CLIENTS =
            Set.of("feign.Client$Default", "feign.Client$Proxied", "feign.DefaultClient");

    private final Client original;
    private final @Nullable SSLSocketFactory sockets;
    private final @Nullable HostnameVerifier verifier;
    private final boolean unbuffered;

    private AbortableDefaultClient(Client original) throws ReflectiveOperationException {
        this.original = original;
        this.sockets = (SSLSocketFactory) setting(original, "sslContextFactory");
        this.verifier = (HostnameVerifier) setting(original, "hostnameVerifier");
        this.unbuffered = Boolean.TRUE.equals(setting(original, "disableRequestBuffering"));
    }

    static Client of(Client client) {
        try {
            return DEFAULT_CLIENTS.contains(client.getClass().getName()) ? new AbortableDefaultClient(client) : client;
        } catch (ReflectiveOperationException | InaccessibleObjectException otherVersionOrClosedModule) {
            return client;
        }
    }

    @Override
    public Response execute(Request request, Request.Options options) throws IOException {
        if (!(options instanceof AttemptOptions attempt)) {
            return original.execute(request, options);
        }
        Client copy = new Client.Default(sockets, verifier, unbuffered) {
            @Override
            public HttpURLConnection getConnection(URL url) throws IOException {
                HttpURLConnection connection = original instanceof Client.Proxied proxied
                        ? proxied.getConnection(url)
                        : super.getConnection(url);
                attempt.opened(connection);
                return connection;
            }
        };
        return copy.execute(request, options);
    }

    private static @Nullable Object setting(Client client, String name) throws ReflectiveOperationException {
        Class<?> base = client.getClass();
        while (base.getSuperclass() != Object.class) {
            base = base.getSuperclass();
        }
        Field field = base.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(client);
    }
}
