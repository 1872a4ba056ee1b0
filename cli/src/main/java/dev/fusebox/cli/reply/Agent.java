package dev.fusebox.cli.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The agent of one instance. */
public record Agent(
        String service,
        String instance,
        String status,
        @Nullable Long revision,
        String agentVersion,
        String lastContact,
        List<Refusal> refusals,
        List<MissingPart> missing) {
    public record Refusal(@Nullable String policy, @Nullable String overrideId, String reason) {}

    public record MissingPart(String part, List<String> policies) {}
}
