package dev.fusebox.jdbc;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The little that is read from a statement's text. Even a SELECT can write, so only its author can call it safe to repeat. */
record SqlText(String text) {
    private static final String MARK = FuseboxJdbc.IDEMPOTENT.strip();
    private static final String COMMENTS = "(?is)(?:\\s++|/\\*.*?\\*/|--[^\\n]*+)*+";
    private static final Pattern BEGIN = Pattern.compile(COMMENTS + "(begin|start\\s+transaction)\\b");
    private static final Pattern END = Pattern.compile(COMMENTS + "(commit|rollback|end|abort)\\b[^;]*+;?\\s*+");

    /** Every JDBC method that takes SQL takes it first. The text is empty if these arguments have none. */
    static SqlText in(@Nullable Object[] arguments) {
        return new SqlText(arguments.length > 0 && arguments[0] instanceof String sql ? sql : "");
    }

    /** The mark counts only at the start, where no value that was pasted into the text can put it. */
    boolean isIdempotent() {
        return text.stripLeading().startsWith(MARK);
    }

    boolean beginsTransaction() {
        return BEGIN.matcher(text).lookingAt();
    }

    /** Whether that is all that it does. */
    boolean endsTransaction() {
        return END.matcher(text).matches();
    }
}
