package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.scope.ScopedObject;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Fallback;
import org.springframework.core.env.Environment;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.reactive.function.client.WebClient;

/**
 * The guards for HTTP clients, as beans. With {@code fusebox.http.enabled}, they are added to the clients' own beans too. However
 * a guard got into such a bean, it is put before the load balancer, and does not make the client buffer its uploads.
 * The guards are fallbacks, so an application's own interceptor or filter is still the one that is injected by type.
 */
final class HttpConfiguration {
    @ConditionalOnClass(RestClient.class)
    static class Blocking {
        @Bean
        @Fallback
        @ConditionalOnMissingBean
        FuseboxRequestInterceptor fuseboxRequestInterceptor(Fusebox fusebox) {
            return FuseboxRequestInterceptor.of(fusebox);
        }

        @Bean
        static BeanPostProcessor fuseboxRestClientBuilders(
                Environment environment, ObjectProvider<FuseboxRequestInterceptor> interceptor) {
            return forEach(RestClient.Builder.class, builder -> {
                FuseboxRequestInterceptor automatic = ifEnabled(environment, interceptor);
                if (automatic != null) {
                    builder.requestInterceptors(present -> addOnce(automatic, present));
                }
                return GuardedRestClients.builder(builder, automatic);
            });
        }

        @Bean
        static BeanPostProcessor fuseboxRestClients() {
            return forEach(RestClient.class, client -> GuardedRestClients.client(client, null));
        }

        @Bean
        static BeanPostProcessor fuseboxRestTemplates(
                Environment environment, ObjectProvider<FuseboxRequestInterceptor> interceptor) {
            return forEach(RestTemplate.class, template -> {
                if (GuardOrder.arrange(template.getInterceptors(), FuseboxRequestInterceptor.class, null)) {
                    StreamingRequestFactory.installIn(template);
                    return template;
                }
                FuseboxRequestInterceptor automatic = ifEnabled(environment, interceptor);
                return automatic == null ? template : automatic.addTo(template);
            });
        }
    }

    @ConditionalOnClass(WebClient.class)
    static class Reactive {
        @Bean
        @Fallback
        @ConditionalOnMissingBean
        FuseboxExchangeFilter fuseboxExchangeFilter(Fusebox fusebox) {
            return FuseboxExchangeFilter.of(fusebox);
        }

        @Bean
        static BeanPostProcessor fuseboxWebClientBuilders(
                Environment environment, ObjectProvider<FuseboxExchangeFilter> filter) {
            return forEach(WebClient.Builder.class, builder -> {
                FuseboxExchangeFilter automatic = ifEnabled(environment, filter);
                if (automatic != null) {
                    builder.filters(present -> addOnce(automatic, present));
                }
                return ClientProxy.of(
                        WebClient.Builder.class,
                        builder,
                        "build",
                        finished -> finished.clone()
                                .filters(chain -> GuardOrder.arrange(chain, FuseboxExchangeFilter.class, automatic))
                                .build());
            });
        }
    }

    private HttpConfiguration() {}

    private static <T> @Nullable T ifEnabled(Environment environment, ObjectProvider<T> guard) {
        return environment.getProperty("fusebox.http.enabled", Boolean.class, false) ? guard.getObject() : null;
    }

    private static <T> void addOnce(T guard, List<T> present) {
        if (present.stream().noneMatch(guard.getClass()::isInstance)) {
            present.add(guard);
        }
    }

    /** Spring Boot's customizers would do, but they are in other packages in each major version. */
    private static <T> BeanPostProcessor forEach(Class<T> type, UnaryOperator<T> action) {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                // A scope's proxy has no target yet. Each target comes here when it is made.
                return type.isInstance(bean) && !(bean instanceof ScopedObject) ? action.apply(type.cast(bean)) : bean;
            }
        };
    }
}
