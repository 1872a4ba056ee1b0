package dev.fusebox.internal.format;

import java.util.Map;

/** A type whose text is refused for its length before it is parsed. Values that are already saved may be longer. */
record ShortText<T>(ValueType<T> base, int maxCharacters) implements ValueType<T> {
    @Override
    public T read(String field, Object written) {
        if (written instanceof String text && text.length() > maxCharacters) {
            throw new InvalidFieldException(
                    field, "must be at most " + maxCharacters + " characters long, not " + text.length());
        }
        return base.read(field, written);
    }

    @Override
    public Map<String, Object> schema() {
        return base.schema();
    }

    @Override
    public ValueType<T> asSaved() {
        return base.asSaved();
    }
}
