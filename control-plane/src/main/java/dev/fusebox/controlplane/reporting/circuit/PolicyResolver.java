package dev.fusebox.controlplane.reporting.circuit;

import dev.fusebox.Policy;
import dev.fusebox.controlplane.delivery.snapshot.PolicyIndex;
import dev.fusebox.controlplane.reporting.traffic.CircuitName;
import dev.fusebox.internal.policy.PolicySet;
import dev.fusebox.internal.policy.ResolvedPolicy;
import dev.fusebox.internal.policy.ResolvedPolicy.Sourced;
import dev.fusebox.internal.policy.Scope;
import dev.fusebox.internal.policy.VersionedPolicy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Resolves the circuits of some services as their agents do, from memory. It can also try other policies than the saved ones. Immutable. */
public final class PolicyResolver {
    /** Stands for a draft among the saved versions. */
    public static final long DRAFT = Long.MAX_VALUE;

    private final Function<CircuitName, Stream<VersionedPolicy>> saved;
    private final Map<String, List<VersionedPolicy>> defaults;
    private final BiFunction<String, String, Optional<VersionedPolicy>> declared;

    /** The defaults are those in the code of each service. What is declared is looked up by service and endpoint. */
    PolicyResolver(
            Function<CircuitName, Stream<VersionedPolicy>> saved,
            Map<String, List<VersionedPolicy>> defaults,
            BiFunction<String, String, Optional<VersionedPolicy>> declared) {
        this.declared = declared;
        this.saved = saved;
        this.defaults = defaults;
    }

    public static boolean isFromDraft(@Nullable Sourced<?> section) {
        return section != null && section.source().version() == DRAFT;
    }

    public PolicyResolver replacing(Predicate<VersionedPolicy> replaced, PolicyIndex others) {
        return new PolicyResolver(
                circuit -> Stream.concat(
                        saved.apply(circuit).filter(replaced.negate()),
                        others.matching(circuit.service(), circuit.endpoint())),
                defaults,
                declared);
    }

    /** With the draft in place of the saved policy that has its name or its match. */
    public PolicyResolver withDraft(Policy draft) {
        return replacing(
                one -> one.name().equals(draft.name()) || one.scope().equals(Scope.of(draft)),
                new PolicyIndex(List.of(new VersionedPolicy(draft, DRAFT))));
    }

    public ResolvedPolicy resolve(CircuitName circuit) {
        return policiesOf(circuit).resolve(circuit.endpoint());
    }

    /** The numbers of the decorators that its calls run through, if they do. Only the sections that this has are applied. */
    public Optional<VersionedPolicy> declaredBy(CircuitName circuit) {
        return declared.apply(circuit.service(), circuit.endpoint());
    }

    /** Most specific first. */
    List<VersionedPolicy> matching(CircuitName circuit) {
        return policiesOf(circuit).matching(circuit.endpoint());
    }

    private PolicySet policiesOf(CircuitName circuit) {
        return new PolicySet(
                circuit.service(),
                Stream.of(
                                saved.apply(circuit),
                                defaults.getOrDefault(circuit.service(), List.of()).stream(),
                                declaredBy(circuit).stream())
                        .flatMap(policies -> policies)
                        .toList());
    }
}
