package dev.fusebox.importer.settings;

import dev.fusebox.files.Fault;
import dev.fusebox.files.FileException;
import dev.fusebox.files.SourceFile;
import dev.fusebox.internal.format.Texts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One key of a file, and what has become of it. Several policies may use it: it counts as approximated if it is for any of
 * them, and as left out only if none has a use for it.
 */
public final class Setting {
    private static final int MAX_SHOWN = 200;

    private final SourceFile file;
    private final int line;
    private final String key;
    private final List<String> written;
    private final @Nullable Number number;
    private List<String> values;
    private Outcome outcome = Outcome.LEFT_OUT;
    private final Set<String> reasons = new LinkedHashSet<>();
    private final Set<String> remarks = new LinkedHashSet<>();

    /** There are several values if the key had a list, and a number if YAML took the value for one. */
    Setting(SourceFile file, int line, String key, List<String> values, @Nullable Number number) {
        this.file = file;
        this.line = line;
        this.key = key;
        this.written = values;
        this.number = number;
        this.values = number == null ? values : List.of(number.toString());
        if (!this.values.equals(values)) {
            remark("YAML reads it as the number " + number + ".");
        }
    }

    public String key() {
        return key;
    }

    public String place() {
        return file.name() + ":" + line;
    }

    public String text() {
        return String.join(",", values).strip();
    }

    public Optional<Number> number() {
        return Optional.ofNullable(number);
    }

    /** Whether it was a list or had commas. */
    public List<String> list() {
        return Stream.of(text().split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    public void carry(String how) {
        judge(Outcome.CARRIED_OVER, how);
    }

    public void approximate(String why) {
        judge(Outcome.APPROXIMATED, why);
    }

    /** The first reason stands. */
    public void leaveOut(String why) {
        if (reasons.isEmpty()) {
            reasons.add(why);
        }
    }

    /** Said whatever the outcome. */
    public void remark(String sentence) {
        remarks.add(sentence);
    }

    /** The complaint continues a sentence that starts with the key. */
    public FileException invalid(String complaint) {
        String shown = Texts.clean(key, MAX_SHOWN);
        return new FileException(List.of(new Fault(file.name(), line, shown, shown + " " + complaint)));
    }

    public Finding finding() {
        String value = String.join(", ", written).strip();
        return new Finding(
                file.name(),
                line,
                Texts.clean(key, Documents.MAX_KEY),
                Texts.clean(value, MAX_SHOWN) + (value.length() > MAX_SHOWN ? "..." : ""),
                outcome,
                Stream.concat(reasons.stream(), remarks.stream()).collect(Collectors.joining(" ")));
    }

    void resolve(UnaryOperator<String> placeholders) {
        if (number != null) {
            return;
        }
        values = written.stream().map(placeholders).toList();
        if (!values.equals(written)) {
            remark("With its placeholders filled from the files, it is " + Texts.quote(text())
                    + "; check that the environment does not change that.");
        }
    }

    private void judge(Outcome verdict, String reason) {
        if (outcome != verdict && outcome != Outcome.APPROXIMATED) {
            outcome = verdict;
            reasons.clear();
        }
        if (outcome == verdict) {
            reasons.add(reason);
        }
    }
}
