package dev.fusebox.mesh;

import dev.fusebox.Policy;
import dev.fusebox.importer.settings.Outcome;
import dev.fusebox.internal.format.Field;
import dev.fusebox.internal.policy.Dependencies;
import dev.fusebox.internal.policy.PolicyFields;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.mesh.Mesh.Obstacle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns policies into a mesh's resources. The result depends on nothing but the arguments, and not on the policies' order. */
public final class MeshExporter {
    private static final int MOST_NAMED = 10;

    /** The sections that a writer looks at. */
    private static final Set<String> KNOWN = Stream.of(
                    PolicyFields.TIMEOUT,
                    PolicyFields.BREAKER,
                    PolicyFields.RETRY,
                    PolicyFields.RATE_LIMIT,
                    PolicyFields.BULKHEAD)
            .map(Field::name)
            .collect(Collectors.toSet());

    private final MeshRequest request;
    private final Report report = new Report();
    private final Manifests manifests = new Manifests();
    private final SortedSet<String> unmapped = new TreeSet<>();
    private final Mesh mesh;

    private MeshExporter(MeshRequest request) {
        this.request = request;
        mesh = switch (request.format()) {
            case ISTIO -> new Istio(request, manifests, report);
            case ENVOY_GATEWAY -> new EnvoyGateway(request, manifests, report);
        };
    }

    /** Throws an {@link InvalidFieldException} if the result would be too large. */
    public static MeshExport export(Collection<Policy> policies, MeshRequest request) {
        String service = request.service();
        return new MeshExporter(request)
                .export(policies.stream()
                        .filter(policy -> service == null || Scope.of(policy).reachesService(service))
                        .sorted(Comparator.comparing(Policy::name))
                        .toList());
    }

    private MeshExport export(List<Policy> policies) {
        PoliciesByDependency index = new PoliciesByDependency(policies.stream()
                .filter(policy -> mesh.obstacleTo(policy).isEmpty())
                .toList());
        List<String> unmatched = new ArrayList<>();
        mesh.targets().forEach((dependency, target) -> {
            if (!mesh.write(dependency, target, index)) {
                unmatched.add(dependency);
            }
        });
        for (Policy policy : policies) {
            if (report.isReached(policy)) {
                reportReached(policy);
            } else {
                reportLeftOut(policy);
            }
        }
        return new MeshExport(
                manifests.text(), manifests.count(), List.copyOf(unmapped), report.findings(), notes(unmatched));
    }

    private void reportReached(Policy policy) {
        ScopeFindings.add(policy, request, report);
        UnusedFields.report(policy.name(), policy.toMap(), report, section -> whyUnread(policy, section));
    }

    private Optional<String> whyUnread(Policy policy, String section) {
        if (request.besideAgents() && !section.equals(PolicyFields.BREAKER.name())) {
            return Optional.of(
                    section.equals(PolicyFields.RETRY.name())
                            ? "The agent does this. The mesh's retries are switched off, so that attempts do not multiply."
                            : "The agent does this.");
        }
        return KNOWN.contains(section)
                ? mesh.whyUnread(policy, section)
                        .or(() -> Optional.of("A more specific policy has this section for all the same requests."))
                : Optional.empty();
    }

    private void reportLeftOut(Policy policy) {
        String dependency = Dependencies.of(policy.endpoint());
        String target = mesh.targetWord();
        Obstacle obstacle;
        if (dependency.endsWith("*")) {
            obstacle = mesh.obstacleTo(policy)
                    .orElse(new Obstacle(PolicyFields.ENDPOINT, "It matches no dependency that has a " + target + "."));
        } else if (mesh.targets().containsKey(mesh.keyOf(dependency))
                || mesh.targets().containsKey(policy.endpoint())) {
            obstacle = mesh.obstacleTo(policy).orElse(new Obstacle(PolicyFields.ENDPOINT, whyUnmatched()));
        } else {
            unmapped.add(mesh.keyOf(dependency));
            obstacle = new Obstacle(PolicyFields.ENDPOINT, "Its dependency has no " + target + ".");
        }
        report.add(
                policy.name(),
                obstacle.field().name(),
                Outcome.LEFT_OUT,
                obstacle.reason() + " The whole policy is left out.");
    }

    private String whyUnmatched() {
        return request.format() == MeshFormat.ISTIO
                ? "Istio cannot tell these requests from those of another policy."
                : "It covers only a part of a route. Give the endpoint a route of its own.";
    }

    private List<String> notes(List<String> unmatched) {
        List<String> notes = new ArrayList<>();
        if (!unmatched.isEmpty()) {
            notes.add("These have a " + mesh.targetWord() + ", but no policy that can be exported: "
                    + String.join(", ", unmatched.subList(0, Math.min(unmatched.size(), MOST_NAMED)))
                    + (unmatched.size() > MOST_NAMED ? " and " + (unmatched.size() - MOST_NAMED) + " more." : "."));
        }
        if (manifests.count() > 0) {
            notes.addAll(report.notes());
            notes.addAll(mesh.notes());
            notes.add(
                    "A resource that an earlier export had, and this one has not, stays in force until you delete or prune it.");
        }
        notes.add("Overrides, shadows and canaries are not exported.");
        return notes;
    }
}
