package dev.fusebox.importer.settings;

import org.jspecify.annotations.Nullable;

/** A value, and the key that it came from. A library's default has none. */
public record SourcedValue<T>(T value, @Nullable Setting setting) {
    public static <T> SourcedValue<T> byDefault(T value) {
        return new SourcedValue<>(value, null);
    }

    public boolean isSet() {
        return setting != null;
    }

    /** Another value that follows from the same key. */
    public <U> SourcedValue<U> as(U other) {
        return new SourcedValue<>(other, setting);
    }

    public void carry(String how) {
        if (setting != null) {
            setting.carry(how);
        }
    }

    public void approximate(String why) {
        if (setting != null) {
            setting.approximate(why);
        }
    }

    public void leaveOut(String why) {
        if (setting != null) {
            setting.leaveOut(why);
        }
    }

    public RuntimeException invalid(String complaint) {
        return setting == null ? new IllegalStateException("A default " + complaint) : setting.invalid(complaint);
    }
}
