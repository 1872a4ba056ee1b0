package dev.fusebox.controlplane.access.token;

import dev.fusebox.controlplane.platform.store.Sql;
import dev.fusebox.internal.format.Choices;
import jakarta.inject.Singleton;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether two names may stand for one person. Whoever makes a token sees its secret, so a token may be in the hands
 * of its maker, of that one's maker, and so on.
 *
 * <p>Without single sign-on, every token goes back to the server's own admin token. So having only that maker in common does
 * not make two tokens one person.
 */
@Singleton
public class TokenMakers {
    private static final String FIRST_ADMIN = Choices.word(Role.ADMIN);

    record Maker(String name, @Nullable String createdBy) {}

    private record Line(Set<String> names, boolean isFirstAdmin) {}

    private final Sql sql;

    TokenMakers(Sql sql) {
        this.sql = sql;
    }

    /** The person or token that may be behind both, which can be one of the two. */
    public Optional<String> behindBoth(String one, String other) {
        Line first = lineOf(one);
        Line second = lineOf(other);
        return first.names().stream()
                .filter(second.names()::contains)
                .filter(name -> !name.equals(FIRST_ADMIN) || first.isFirstAdmin() || second.isFirstAdmin())
                .findFirst();
    }

    /** It goes by names, and takes in revoked tokens, so that revoking a maker or using a name again breaks no link. */
    private Line lineOf(String name) {
        // The minute is for the clocks of two replicas.
        List<Maker> tokens = sql.query(Maker.class, """
                with recursive line as (
                    select name, created_by, created_at from token where name = ?
                    union
                    select maker.name, maker.created_by, maker.created_at
                    from line join token maker on maker.name = line.created_by and maker.created_at < line.created_at + interval '1 minute')
                select name, created_by as "createdBy" from line order by created_at desc
                """, name);
        Set<String> names = new LinkedHashSet<>(List.of(name));
        tokens.forEach(token -> names.add(Objects.requireNonNullElse(token.createdBy(), FIRST_ADMIN)));
        return new Line(
                names, tokens.stream().anyMatch(token -> token.name().equals(name) && token.createdBy() == null));
    }
}
