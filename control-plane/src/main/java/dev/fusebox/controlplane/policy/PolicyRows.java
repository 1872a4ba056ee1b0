package dev.fusebox.controlplane.policy;

import dev.fusebox.Policy;
import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.inject.Singleton;
import java.util.Optional;

@Singleton
class PolicyRows implements PanacheRepositoryBase<PolicyRow, String> {

    /** Another policy with the same endpoint and service. */
    Optional<PolicyRow> rivalOf(Policy policy) {
        return find(
                        "endpoint = ?1 and coalesce(service, '') = ?2 and name <> ?3",
                        policy.endpoint(),
                        policy.service().orElse(""),
                        policy.name())
                .firstResultOptional();
    }

    /** The size of the policies of the service that has most: those for every service, and its own. */
    long largestSnapshotBytes() {
        Object bytes = getEntityManager().createNativeQuery("""
                select coalesce(sum(bytes) filter (where service is null), 0) + coalesce(max(bytes) filter (where service is not null), 0)
                from (select service, sum(wire_bytes) as bytes from policy group by service) sizes
                """).getSingleResult();
        return ((Number) bytes).longValue();
    }
}
