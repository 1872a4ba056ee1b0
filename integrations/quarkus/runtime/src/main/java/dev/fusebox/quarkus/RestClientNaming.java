package dev.fusebox.quarkus;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** A bean of this type names the REST clients' endpoints. It is asked once for each method, or for each call of one with {@code @Url}. */
@FunctionalInterface
public interface RestClientNaming {
    /**
     * Null leaves the method unguarded.
     *
     * @param method of the client's interface
     * @param byDefault {@code host:port/METHOD template}, with no port if it is the scheme's default
     */
    @Nullable
    String name(Method method, String byDefault);
}
