package dev.fusebox.benchmarks;

/** Who guards the call. */
public enum Library {
    FLOOR("Two clock reads"),
    FUSEBOX("Fusebox"),
    RESILIENCE4J("Resilience4j"),
    RESILIENCE4J_MICROMETER("Resilience4j with Micrometer"),
    RESILIENCE4J_JOINED("Resilience4j under Fusebox, nothing pushed"),
    RESILIENCE4J_PUSHED("Resilience4j under Fusebox, with a policy"),
    FAILSAFE("Failsafe"),
    SENTINEL("Sentinel"),
    HYSTRIX("Hystrix");

    final String title;

    Library(String title) {
        this.title = title;
    }

    Subject subject(Scenario scenario) throws InterruptedException {
        Work work = new Work(scenario);
        return switch (this) {
            case FLOOR -> () -> timed(work);
            case FUSEBOX ->
                scenario.isBareLimiter() || scenario.isFleetLimit()
                        ? new FuseboxLimiterSubject(scenario, work)
                        : new FuseboxSubject(scenario, work);
            case RESILIENCE4J -> new Resilience4jSubject(scenario, work);
            case RESILIENCE4J_MICROMETER -> new Resilience4jSubject(scenario, work).metered();
            case RESILIENCE4J_JOINED -> new JoinedSubject(scenario, work, false);
            case RESILIENCE4J_PUSHED -> new JoinedSubject(scenario, work, true);
            case FAILSAFE -> new FailsafeSubject(scenario, work);
            case SENTINEL -> new SentinelSubject(scenario, work);
            case HYSTRIX -> new HystrixSubject(scenario, work);
        };
    }

    /** The least that any library can do if it times the call. */
    private static Object timed(Work work) {
        long started = System.nanoTime();
        Object result = work.get();
        return System.nanoTime() - started < 0 ? work : result;
    }
}
