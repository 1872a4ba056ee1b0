package dev.fusebox.controlplane.platform.api;

import dev.fusebox.internal.format.Texts;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words that must all be somewhere in an item's names, in any case. With none, everything passes. */
public record Search(List<String> words) {
    public static final String HELP = "Words that must all appear, in any case.";

    public static Search of(@Nullable String given) {
        if (given == null || given.isBlank()) {
            return new Search(List.of());
        }
        return new Search(List.of(Texts.checkName("search", given.strip())
                .toLowerCase(Locale.ROOT)
                .split(" +")));
    }

    public boolean finds(String... texts) {
        return words.isEmpty()
                || words.stream().allMatch(String.join(" ", texts).toLowerCase(Locale.ROOT)::contains);
    }

    /** The same as a condition on a text in SQL. Postgres's own lower() knows only ASCII in the C locale. */
    public String condition(String text) {
        return "true" + (" and strpos(translate(" + text + ", ?, ?), ?) > 0").repeat(words.size());
    }

    /** For the question marks of {@link #condition}: each word's capitals, their small letters, and the word. */
    public List<Object> values() {
        return words.stream()
                .<Object>flatMap(word -> Stream.of(capitals(word), word, word))
                .toList();
    }

    /** Letter for letter, where {@link String#toUpperCase} would make two of some. */
    private static String capitals(String word) {
        return word.codePoints()
                .map(Character::toUpperCase)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
