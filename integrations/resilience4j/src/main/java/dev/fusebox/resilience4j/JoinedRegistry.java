package dev.fusebox.resilience4j;

import io.github.resilience4j.core.Registry;
import io.github.resilience4j.core.registry.RegistryEventConsumer;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A registry of any kind that does what the stock one does, but hands out stand-ins. */
final class JoinedRegistry<E> implements InvocationHandler {
    private final Registry<E, ?> stock;
    private final Decorators decorators;
    private final RegistryEvents<E> events;

    private JoinedRegistry(Registry<E, ?> stock, Decorators decorators) {
        this.stock = stock;
        this.decorators = decorators;
        this.events = new RegistryEvents<>(List.<RegistryEventConsumer<E>>of(), decorators::standInFor);
        stock.getEventPublisher()
                .onEntryAdded(events::onEntryAddedEvent)
                .onEntryRemoved(event -> {
                    events.onEntryRemovedEvent(event);
                    decorators.forget(event.getRemovedEntry());
                })
                .onEntryReplaced(event -> {
                    events.onEntryReplacedEvent(event);
                    decorators.forget(event.getOldEntry());
                });
    }

    @SuppressWarnings("unchecked") // The proxy has the registry's interfaces.
    static <R extends Registry<?, ?>> R of(R registry, Decorators decorators) {
        if (isJoined(registry)) {
            return registry;
        }

        JoinedRegistry<?> joined = new JoinedRegistry<>((Registry<?, ?>) registry, decorators);
        entriesOf(registry).forEach(decorators::standInFor);
        return (R) Proxy.newProxyInstance(
                registry.getClass().getClassLoader(), interfacesOf(registry).toArray(Class<?>[]::new), joined);
    }

    static boolean isJoined(Object registry) {
        return Proxy.isProxyClass(registry.getClass())
                && Proxy.getInvocationHandler(registry) instanceof JoinedRegistry;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
        try {
            return switch (method.getName()) {
                case "getEventPublisher" -> events.getEventPublisher();
                case "equals" -> arguments != null && proxy == arguments[0];
                case "remove", "replace" -> takeOut(method, Objects.requireNonNull(arguments));
                default -> withStandIns(method.invoke(stock, arguments));
            };
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    /** Each kind of registry has its own name for the method that lists them. */
    static Set<?> entriesOf(Registry<?, ?> registry) {
        Optional<Method> list = interfacesOf(registry)
                .flatMap(type -> Stream.of(type.getMethods()))
                .filter(method -> method.getName().startsWith("getAll")
                        && method.getReturnType() == Set.class
                        && method.getParameterCount() == 0)
                .findFirst();
        try {
            return list.isEmpty() ? Set.of() : (Set<?>) list.get().invoke(registry);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Stream<Class<?>> interfacesOf(Registry<?, ?> registry) {
        return Stream.<Class<?>>iterate(registry.getClass(), type -> type != null, Class::getSuperclass)
                .flatMap(type -> Stream.of(type.getInterfaces()))
                .distinct();
    }

    /** The stand-in of what leaves is forgotten by then. */
    private Object takeOut(Method method, Object[] arguments) throws ReflectiveOperationException {
        Optional<E> leaving = stock.find((String) arguments[0]).map(decorators::standInFor);
        return ((Optional<?>) method.invoke(stock, arguments)).flatMap(left -> leaving);
    }

    private @Nullable Object withStandIns(@Nullable Object result) {
        if (result instanceof Optional<?> optional) {
            return optional.map(decorators::standInFor);
        }
        if (result instanceof Set<?> all) {
            return all.stream().map(decorators::standInFor).collect(Collectors.toCollection(HashSet::new));
        }
        return result == null ? null : decorators.standInFor(result);
    }
}
