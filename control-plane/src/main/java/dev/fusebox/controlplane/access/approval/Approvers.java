package dev.fusebox.controlplane.access.approval;

import dev.fusebox.controlplane.access.token.Caller;
import dev.fusebox.controlplane.access.token.Role;
import dev.fusebox.controlplane.access.token.TokenMakers;
import dev.fusebox.controlplane.editing.policy.PolicyOperation;
import dev.fusebox.controlplane.editing.policy.ProposedChange;
import dev.fusebox.internal.policy.Scope;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides who may be the second person. */
@Singleton
class Approvers {
    private final TokenMakers makers;

    Approvers(TokenMakers makers) {
        this.makers = makers;
    }

    /** Why this caller cannot approve. Whoever wrote a candidate's draft is an author of its promotion too. */
    Optional<String> obstacle(
            ChangeRequest request, PolicyOperation operation, List<ProposedChange> changes, Caller caller) {
        return Stream.concat(
                        Stream.of(request.author()),
                        Stream.ofNullable(operation.candidate()).map(PolicyOperation.OfCandidate::author))
                .flatMap(author -> samePerson(author, caller.name()).stream())
                .findFirst()
                .or(() -> lackOfRightToApprove(operation, changes, caller));
    }

    /** The right to the policies that made it wait is enough, so their team can stop it, and an author can withdraw their own. */
    static Optional<String> lackOfRightToReject(List<ProposedChange> changes, Caller caller) {
        return lackOfRights(changes.stream().flatMap(ProposedChange::fleetWideScopes), caller);
    }

    /** A second person must be allowed to make all of what waits. */
    private static Optional<String> lackOfRightToApprove(
            PolicyOperation operation, List<ProposedChange> changes, Caller caller) {
        if (operation.kind() == PolicyOperation.Kind.ADOPTION && caller.role() != Role.ADMIN) {
            return Optional.of("Only an admin can approve taking what diverged agents hold.");
        }
        return lackOfRights(changes.stream().flatMap(ProposedChange::sides).map(Scope::of), caller);
    }

    private static Optional<String> lackOfRights(Stream<Scope> scopes, Caller caller) {
        if (caller.role() == Role.VIEWER) {
            return Optional.of("A viewer can only read.");
        }
        return scopes.filter(scope -> !caller.mayWritePolicy(scope))
                .findFirst()
                .map(scope -> caller.describeLimit(
                        scope.endpoint() + " in " + Objects.requireNonNullElse(scope.service(), "every service")));
    }

    private Optional<String> samePerson(String author, String approver) {
        if (author.equals(approver)) {
            return Optional.of("You cannot approve your own change.");
        }
        return makers.behindBoth(author, approver).map(maker -> {
            String link = maker.equals(author) || maker.equals(approver)
                    ? "The token " + (maker.equals(author) ? approver : author) + " goes back to " + maker
                    : "The tokens " + author + " and " + approver + " both go back to " + maker;
            return link + ", so " + approver + " is no second person for a change by " + author + ".";
        });
    }
}
