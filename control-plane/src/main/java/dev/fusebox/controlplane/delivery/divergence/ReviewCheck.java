package dev.fusebox.controlplane.delivery.divergence;

import dev.fusebox.controlplane.platform.api.Confirmation;
import dev.fusebox.controlplane.platform.api.NumberWording;
import dev.fusebox.controlplane.platform.api.ProblemException;
import dev.fusebox.internal.format.Choices;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ties an adoption or a declaration to the differences that the admin saw, and questions what they cannot have seen. */
@Singleton
class ReviewCheck {
    private final Confirmation confirmation;

    ReviewCheck(Confirmation confirmation) {
        this.confirmation = confirmation;
    }

    void checkAdoption(Reconstruction lost, @Nullable String reviewId) {
        confirmation.require(unreviewed(lost, reviewId, "The database takes from the agents"));
    }

    void checkDeclaration(Reconstruction lost, @Nullable String reviewId, Progress progress) {
        List<Confirmation.Risk> risks =
                new ArrayList<>(unreviewed(lost, reviewId, "What the agents hold is dropped for"));
        Stream.concat(
                        lost.notAccepted.stream()
                                .map(
                                        service -> "What " + service
                                                + " holds for the whole fleet differs from the database and has not been accepted, so it is dropped."),
                        progress.late().isEmpty()
                                ? progress.uncompared().stream()
                                        .map(
                                                service -> service
                                                        + " has not been compared. When it returns it takes the database's policies and overrides, whatever it holds.")
                                : Stream.empty())
                .forEach(sentence -> risks.add(new Confirmation.Risk(sentence, sentence)));
        confirmation.require(risks);
    }

    static ProblemException outdated() {
        return new ProblemException(
                Status.CONFLICT,
                "The differences have changed since you looked at them, so nothing was done. Look at them again.",
                "reviewId");
    }

    private static List<Confirmation.Risk> unreviewed(Reconstruction lost, @Nullable String reviewId, String effect) {
        String digest = lost.digest();
        if (reviewId != null && !reviewId.equals(digest)) {
            throw outdated();
        }
        if (reviewId != null || !lost.differs()) {
            return List.of();
        }
        return List.of(new Confirmation.Risk(digest, effect + ": " + summary(lost) + "."));
    }

    /** Names what differs, such as "policy search, force-open on ledger/*". */
    static String summary(Reconstruction lost) {
        int mostNamed = 10;
        List<String> parts = new ArrayList<>(lost.changedPolicies().stream()
                .limit(mostNamed)
                .map(name -> "policy " + name)
                .toList());
        lost.changedOverrides().stream()
                .limit(mostNamed)
                .map(lost::either)
                .forEach(order -> parts.add(Choices.word(order.action()) + " on " + order.endpoint()));
        int more = lost.changedPolicies().size() + lost.changedOverrides().size() - parts.size();
        return String.join(", ", parts) + (more > 0 ? " and " + NumberWording.count(more, "other") : "");
    }
}
