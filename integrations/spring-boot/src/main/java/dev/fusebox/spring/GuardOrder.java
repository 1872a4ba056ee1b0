package dev.fusebox.spring;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ClassUtils;

/** Where a guard goes among a client's interceptors or filters. */
final class GuardOrder {
    private static final String LOAD_BALANCERS = "org.springframework.cloud.client.loadbalancer.";

    private GuardOrder() {}

    /**
     * Puts each guard before Spring Cloud's load balancer, so that it sees the service's name and each attempt picks an instance.
     * The automatic guard gives way to one that the application has added. Returns whether there is a guard.
     */
    static <T> boolean arrange(List<T> chain, Class<? extends T> guardType, @Nullable T automatic) {
        long guards = chain.stream().filter(guardType::isInstance).count();
        if (guards > 1) {
            chain.remove(automatic);
        }
        int balancer = 0;
        while (balancer < chain.size() && !isLoadBalancer(chain.get(balancer))) {
            balancer++;
        }
        for (int index = balancer; index < chain.size(); index++) {
            if (guardType.isInstance(chain.get(index))) {
                chain.add(balancer++, chain.remove(index));
            }
        }
        return guards > 0;
    }

    private static boolean isLoadBalancer(Object link) {
        return Stream.concat(Stream.of(link.getClass()), ClassUtils.getAllInterfacesAsSet(link).stream())
                .anyMatch(type -> type.getName().startsWith(LOAD_BALANCERS));
    }
}
