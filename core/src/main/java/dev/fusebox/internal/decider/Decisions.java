package dev.fusebox.internal.decider;

import dev.fusebox.internal.lease.ShareLease;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What one round of deciding has brought. The decider adds to it. */
public record Decisions(
        Map<Instance, List<ShareLease>> leases, List<Announcement> announcements, List<FleetTransition> transitions) {
    Decisions() {
        this(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
    }

    public boolean isEmpty() {
        return leases.isEmpty() && announcements.isEmpty() && transitions.isEmpty();
    }

    void add(Instance instance, ShareLease lease) {
        leases.computeIfAbsent(instance, absent -> new ArrayList<>()).add(lease);
    }
}
