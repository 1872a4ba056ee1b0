package dev.fusebox.resilience4j;

import io.github.resilience4j.core.Registry;
import io.github.resilience4j.core.registry.AbstractRegistry;
import io.github.resilience4j.core.registry.EntryAddedEvent;
import io.github.resilience4j.core.registry.EntryRemovedEvent;
import io.github.resilience4j.core.registry.EntryReplacedEvent;
import io.github.resilience4j.core.registry.RegistryEventConsumer;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Passes a registry's events on, with stand-ins for their entries. Only a registry can make such events, so it has one that stays empty. */
final class RegistryEvents<E> implements RegistryEventConsumer<E> {
    private static final class Source<E> extends AbstractRegistry<E, String> {
        Source(List<RegistryEventConsumer<E>> consumers) {
            super("", consumers);
        }

        void added(E entry) {
            String key = UUID.randomUUID().toString();
            computeIfAbsent(key, () -> entry);
            entryMap.remove(key);
        }

        void removed(E entry) {
            remove(put(entry));
        }

        void replaced(E old, E entry) {
            String key = put(old);
            replace(key, entry);
            entryMap.remove(key);
        }

        private String put(E entry) {
            String key = UUID.randomUUID().toString();
            entryMap.putIfAbsent(key, entry);
            return key;
        }
    }

    private final Source<E> source;
    private final UnaryOperator<E> standIns;

    RegistryEvents(List<RegistryEventConsumer<E>> consumers, UnaryOperator<E> standIns) {
        this.source = new Source<>(consumers);
        this.standIns = standIns;
    }

    Registry.EventPublisher<E> getEventPublisher() {
        return source.getEventPublisher();
    }

    @Override
    public void onEntryAddedEvent(EntryAddedEvent<E> event) {
        source.added(standIns.apply(event.getAddedEntry()));
    }

    @Override
    public void onEntryRemovedEvent(EntryRemovedEvent<E> event) {
        source.removed(standIns.apply(event.getRemovedEntry()));
    }

    @Override
    public void onEntryReplacedEvent(EntryReplacedEvent<E> event) {
        source.replaced(standIns.apply(event.getOldEntry()), standIns.apply(event.getNewEntry()));
    }
}
