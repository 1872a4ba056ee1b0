package dev.fusebox.internal.policy;

import dev.fusebox.internal.format.Choices;
import dev.fusebox.internal.format.Field;

/** What all the sections of a policy have. */
public final class SectionFields {
    public static final Field<Boolean> ENABLED = Field.defaulting(
            "enabled", Choices.FLAG, true, "False switches this section off, also where a broader policy has it.");

    private SectionFields() {}
}
