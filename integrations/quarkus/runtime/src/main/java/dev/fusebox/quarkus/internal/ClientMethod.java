package dev.fusebox.quarkus.internal;

import dev.fusebox.spi.HttpCalls;
import io.smallrye.mutiny.Multi;
import jakarta.ws.rs.HttpMethod;
import java.io.InputStream;
import java.io.Reader;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Flow;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.client.api.ClientMultipartForm;

/**
 * What a REST client's interface says of one request.
 *
 * @param urlParameter the place among the parameters of the one that replaces the client's address, or -1
 */
record ClientMethod(
        Class<?> client,
        Method declared,
        String httpMethod,
        String template,
        boolean repeatableBody,
        int urlParameter) {
    private static final List<Class<?>> STREAMS = List.of(InputStream.class, Reader.class, Flow.Publisher.class);

    /** Empty for a method that makes no request of its own, or whose answer comes in a way that cannot be guarded. */
    static Optional<ClientMethod> of(Method intercepted) {
        return Stream.of(intercepted.getDeclaringClass().getInterfaces())
                .flatMap(client -> of(client, intercepted))
                .findFirst();
    }

    boolean mayBeHedged() {
        return HttpCalls.mayBeHedged(httpMethod) && repeatableBody && declared.getReturnType() != Multi.class;
    }

    static boolean isStream(Class<?> type) {
        return STREAMS.stream().anyMatch(stream -> stream.isAssignableFrom(type));
    }

    private static Stream<ClientMethod> of(Class<?> client, Method intercepted) {
        return Stream.of(client.getMethods())
                .filter(method -> method.getName().equals(intercepted.getName())
                        && Arrays.equals(method.getParameterTypes(), intercepted.getParameterTypes()))
                .filter(method -> method.getReturnType() == Multi.class
                        || !Flow.Publisher.class.isAssignableFrom(method.getReturnType()))
                .filter(method -> Stream.of(method.getParameterTypes())
                        .noneMatch(type -> type.getName().startsWith("kotlin.coroutines")))
                .flatMap(method -> Stream.of(method.getAnnotations())
                        .flatMap(annotation ->
                                Stream.ofNullable(annotation.annotationType().getAnnotation(HttpMethod.class)))
                        .map(verb -> new ClientMethod(
                                client,
                                method,
                                verb.value(),
                                template(client, method),
                                isRepeatable(method),
                                urlOf(method))));
    }

    private static String template(AnnotatedElement... parts) {
        return Stream.of(parts)
                .flatMap(part -> Stream.ofNullable(part.getAnnotation(jakarta.ws.rs.Path.class)))
                .map(jakarta.ws.rs.Path::value)
                .collect(Collectors.joining("/", "/", ""))
                .replaceAll("/+", "/");
    }

    /** A multipart form has its streams in fields. One that is built by hand may have any. */
    private static boolean isRepeatable(Method method) {
        return Stream.of(method.getParameterTypes())
                .flatMap(type -> Stream.<Class<?>>concat(
                        Stream.of(type), Stream.of(type.getDeclaredFields()).map(Field::getType)))
                .noneMatch(type -> isStream(type) || type == ClientMultipartForm.class);
    }

    private static int urlOf(Method method) {
        return IntStream.range(0, method.getParameterCount())
                .filter(index -> Stream.of(method.getParameterAnnotations()[index])
                        .anyMatch(annotation ->
                                annotation.annotationType().getName().equals("io.quarkus.rest.client.reactive.Url")))
                .findFirst()
                .orElse(-1);
    }
}
