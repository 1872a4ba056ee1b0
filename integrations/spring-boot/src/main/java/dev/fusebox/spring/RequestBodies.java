package dev.fusebox.spring;

import java.io.Closeable;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpEntity;
import org.springframework.http.codec.multipart.Part;
import org.springframework.web.reactive.function.BodyInserter;
import org.springframework.web.reactive.function.BodyInserters;
import reactor.core.Fuseable;
import reactor.core.publisher.Mono;

/**
 * Whether a WebClient's body can be sent again. Spring does not say, but the class of an inserter tells which of its methods made
 * it, and its fields hold what it will write. Whatever is not recognised is sent once.
 */
final class RequestBodies {
    private static final ParameterizedTypeReference<String> TEXT = ParameterizedTypeReference.forType(String.class);
    private static final Set<Class<?>> KNOWN = Stream.of(
                    BodyInserters.empty(),
                    BodyInserters.fromValue(""),
                    BodyInserters.fromValue("", TEXT),
                    BodyInserters.fromPublisher(Mono.just(""), String.class),
                    BodyInserters.fromPublisher(Mono.just(""), TEXT),
                    BodyInserters.fromResource(new ByteArrayResource(new byte[0])),
                    BodyInserters.fromFormData("name", ""))
            .map(Object::getClass)
            .collect(Collectors.toUnmodifiableSet());

    private RequestBodies() {}

    static boolean isRepeatable(BodyInserter<?, ?> inserter) {
        return KNOWN.contains(inserter.getClass())
                && Stream.of(inserter.getClass().getDeclaredFields()).allMatch(field -> holdsValue(inserter, field));
    }

    private static boolean holdsValue(BodyInserter<?, ?> inserter, Field field) {
        try {
            field.setAccessible(true);
            return isValue(field.get(inserter), 0);
        } catch (Exception unknown) {
            return false;
        }
    }

    /** A multipart body is a map of lists of entities, so a stream may be that deep in it. */
    private static boolean isValue(@Nullable Object content, int depth) throws Exception {
        if (depth > 4) {
            return true;
        }
        if (content instanceof Fuseable.ScalarCallable<?> just) {
            return isValue(just.call(), depth);
        }
        if (content instanceof HttpEntity<?> entity) {
            return isValue(entity.getBody(), depth + 1);
        }
        if (content instanceof Map<?, ?> map) {
            return isValue(map.values(), depth);
        }
        if (content instanceof Collection<?> items) {
            for (Object item : items) {
                if (!isValue(item, depth + 1)) {
                    return false;
                }
            }
            return true;
        }
        return !isUsedUp(content);
    }

    private static boolean isUsedUp(@Nullable Object content) {
        return content instanceof Publisher
                || content instanceof DataBuffer
                || content instanceof Part
                || content instanceof Closeable
                || Iterators.isOne(content)
                || (content instanceof Resource resource && resource.isOpen())
                || (content != null && content.getClass().getName().startsWith("io.netty."));
    }
}
