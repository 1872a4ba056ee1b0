package dev.fusebox.importer.resilience4j;

import dev.fusebox.importer.settings.Setting;
import dev.fusebox.importer.settings.SourcedValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The values of one entry under {@code configs} or {@code instances}, or what it comes to with all that it inherits. */
final class Block {
    private final Map<Key<?>, SourcedValue<?>> values = new HashMap<>();

    @SuppressWarnings("unchecked") // A key's value was read by that key.
    <T> SourcedValue<T> get(Key<T> key) {
        return (SourcedValue<T>) values.getOrDefault(key, SourcedValue.byDefault(key.byDefault()));
    }

    boolean has(Key<?> key) {
        return values.containsKey(key);
    }

    /** Replaces what a weaker document gave. */
    void bind(Key<?> key, Setting setting) {
        SourcedValue<?> weaker = values.remove(key);
        if (weaker != null) {
            weaker.leaveOut("Replaced by the value at " + setting.place() + ".");
        }
        if (!key.binds(setting)) {
            setting.leaveOut("It has no value.");
        } else {
            SourcedValue<?> given = key.read(setting);
            if (given.value() instanceof Integer size && size < (key.equals(Keys.QUEUE) ? 0 : 1)) {
                setting.leaveOut("Resilience4j takes this to mean that it is not set.");
            } else {
                values.put(key, given);
            }
        }
    }

    /** 2.4 ignores these, but a file that has them was written for a version that did not. */
    void honourOldKeys() {
        if (has(Keys.CLOSED_RING)) {
            values.putIfAbsent(Keys.WINDOW_TYPE, SourcedValue.byDefault(Keys.WINDOW_TYPE.byDefault()));
        }
        standIn(Keys.CLOSED_RING, Keys.WINDOW_SIZE);
        standIn(Keys.CLOSED_RING, Keys.MINIMUM_CALLS);
        standIn(Keys.HALF_OPEN_RING, Keys.PERMITTED);
        standIn(Keys.OLD_ATTEMPTS, Keys.ATTEMPTS);
    }

    void fillFrom(Block other, List<Key<?>> keys) {
        keys.stream().filter(other::has).forEach(key -> values.putIfAbsent(key, other.get(key)));
    }

    Block overlaidWith(Block child) {
        Block merged = new Block();
        merged.values.putAll(values);
        merged.values.putAll(child.values);
        return merged;
    }

    void leaveOut(String why) {
        values.values().forEach(given -> given.leaveOut(why));
    }

    private void standIn(Key<Integer> old, Key<Integer> today) {
        Setting setting = get(old).setting();
        if (setting == null) {
            return;
        }
        if (values.putIfAbsent(today, get(old)) == null) {
            setting.remark(
                    "It is a key of Resilience4j 1.x, which 2.4 ignores. The file was written for 1.x, so it was honoured.");
        } else {
            setting.leaveOut("A key of Resilience4j 1.x, and " + today.name() + " beside it wins.");
        }
    }
}
