package dev.fusebox.cli.reply;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A token, without its secret. With neither services nor dependencies, it is for all. */
public record Token(
        String id,
        String name,
        String role,
        List<String> services,
        List<String> dependencies,
        @Nullable String expiresAt,
        @Nullable String lastUsedAt,
        boolean unconfirmed,
        List<TokenUse> usedBy,
        List<String> unknownServices) {
    public record TokenUse(String service) {}
}
