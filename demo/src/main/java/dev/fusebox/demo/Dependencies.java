package dev.fusebox.demo;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Everything that the shop calls. */
final class Dependencies implements AutoCloseable {
    static final String PARTNER = "maps";

    private final Quota partnerQuota = new Quota(110, 5);
    private final List<Dependency> all;

    Dependencies() throws IOException {
        all = List.of(
                new Dependency("catalog", 20, 0),
                new Dependency("inventory", 12, 0),
                new Dependency(PARTNER, 25, 0).with(partnerQuota),
                new Dependency("payments", 80, 0),
                new Dependency("pricing", 200, 0).with(new Capacity(12)),
                new Dependency("recommendations", 40, 0),
                new Dependency("search", 15, 0).withSlowTail(0.02),
                new Dependency("shipping", 30, 0.1),
                new Dependency("sms", 60, 0));
    }

    Quota partnerQuota() {
        return partnerQuota;
    }

    List<Dependency> all() {
        return all;
    }

    Optional<Dependency> find(String name) {
        return all.stream().filter(dependency -> dependency.name().equals(name)).findFirst();
    }

    Dependency named(String name) {
        return find(name).orElseThrow();
    }

    @Override
    public void close() {
        all.forEach(Dependency::close);
    }
}
