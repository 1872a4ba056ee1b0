package dev.fusebox.internal.format;

import java.util.Locale;
import java.util.Set;

/** Refuses the characters that come along unseen when a name is pasted, and keep it from matching. */
final class InvisibleCharacters {
    /** Unicode counts these as letters, marks or symbols, but they show as nothing. */
    private static final Set<Integer> BLANKS = Set.of(0x034F, 0x115F, 0x1160, 0x2800, 0x3164, 0xFFA0);

    /** The space, and the two joiners that some scripts and emoji need. */
    private static final Set<Integer> ALLOWED_INSIDE = Set.of(0x0020, 0x200C, 0x200D);

    private InvisibleCharacters() {}

    static void refuseAtTheEnds(String field, String name) {
        refuse(field, "start with", name.codePointAt(0), name);
        refuse(field, "end with", name.codePointBefore(name.length()), name);
    }

    static void refuseInside(String field, String name) {
        name.codePoints().filter(c -> !ALLOWED_INSIDE.contains(c)).forEach(c -> refuse(field, "hold", c, name));
    }

    private static void refuse(String field, String place, int character, String name) {
        if (Character.isSpaceChar(character)
                || Character.getType(character) == Character.FORMAT
                || BLANKS.contains(character)) {
            String called = Character.getName(character).toLowerCase(Locale.ROOT);
            throw new InvalidFieldException(
                    field,
                    "must not %s the invisible character U+%04X (%s): %s"
                            .formatted(place, character, called, Texts.quote(name)));
        }
    }
}
