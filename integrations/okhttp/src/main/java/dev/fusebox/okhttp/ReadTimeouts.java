package dev.fusebox.okhttp;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.Connection;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.Timeout;

/**
 * Gives a response the client's own read timeout back. OkHttp sets that on the body's source and, for HTTP/1, on the socket,
 * which an application interceptor can reach only through a method of an internal class.
 */
final class ReadTimeouts {
    private static final Optional<Method> CONNECTION = getterOfCall("getConnection");

    private ReadTimeouts() {}

    static boolean canBeRestored(Call call) {
        return CONNECTION
                .filter(getter -> getter.getDeclaringClass().isInstance(call))
                .isPresent();
    }

    /** A timeout that a later interceptor has set stays. */
    static void restore(Call call, Response response, int cutMillis, int ownMillis) throws IOException {
        ResponseBody body = response.body();
        if (body != null) {
            Timeout timeout = body.source().timeout();
            if (timeout.timeoutNanos() == TimeUnit.MILLISECONDS.toNanos(cutMillis)) {
                timeout.timeout(ownMillis, TimeUnit.MILLISECONDS);
            }
        }
        try {
            if (CONNECTION.orElseThrow().invoke(call) instanceof Connection connection
                    && !connection.socket().isClosed()
                    && connection.socket().getSoTimeout() == cutMillis) {
                connection.socket().setSoTimeout(ownMillis);
            }
        } catch (ReflectiveOperationException e) {
            throw new IOException("Could not restore the read timeout", e);
        }
    }

    static Optional<Method> getterOfCall(String name) {
        try {
            Method getter =
                    Class.forName("okhttp3.internal.connection.RealCall").getMethod(name);
            return Optional.of(getter).filter(Method::trySetAccessible);
        } catch (ReflectiveOperationException otherVersion) {
            return Optional.empty();
        }
    }
}
