package dev.fusebox.spring;

import org.springframework.util.ClassUtils;

/** Which optional libraries the application has. Code that names a class of one must ask here first. */
final class Libraries {
    static final boolean WEB = has("org.springframework.web.client.RestClientResponseException");
    static final boolean WEBFLUX = has("org.springframework.web.reactive.function.client.WebClientResponseException");
    static final boolean REACTOR = has("reactor.core.scheduler.Schedulers");
    static final boolean FEIGN = has("feign.FeignException");
    static final boolean CLOUD = has("org.springframework.cloud.client.circuitbreaker.NoFallbackAvailableException");
    static final boolean SECURITY = has("org.springframework.security.core.context.SecurityContextHolder");
    static final boolean JDBC = has("org.springframework.jdbc.datasource.ConnectionHolder");
    static final boolean TRANSACTIONS =
            has("org.springframework.transaction.support.TransactionSynchronizationManager");

    private Libraries() {}

    private static boolean has(String className) {
        return ClassUtils.isPresent(className, Libraries.class.getClassLoader());
    }
}
