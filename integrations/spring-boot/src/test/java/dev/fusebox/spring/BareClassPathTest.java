package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.fusebox.Guarded;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;

/** The starter's own classes are loaded where none of the optional libraries is, which a filtering class loader cannot do. */
class BareClassPathTest {
    private static final Pattern OPTIONAL = Pattern.compile(
            "reactor|reactive|feign|micrometer-(core|tracing)|^opentelemetry|snakeyaml|spring-(web|tx|jdbc|security|cloud|boot-(actuator|health|jdbc))");

    @EnableCaching
    static class Catalog {
        @Guarded(value = "e", isolated = true, fallback = "spare")
        @Cacheable("items")
        public String item() {
            throw new IllegalStateException();
        }

        @Guarded("e")
        public CompletableFuture<String> price() {
            return CompletableFuture.completedFuture("price");
        }

        String spare() {
            return "spare";
        }
    }

    public static class Application implements Supplier<List<String>> {
        @Override
        public List<String> get() {
            try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
                context.setClassLoader(getClass().getClassLoader());
                Map<String, Object> settings = Map.of(
                        "fusebox.service", "shop",
                        "fusebox.url", "",
                        "fusebox.jdbc.enabled", "true",
                        "fusebox.defaults.all.endpoint", "*",
                        "fusebox.defaults.all.breaker", "");
                context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("test", settings));
                context.registerBean(ConcurrentMapCacheManager.class, () -> new ConcurrentMapCacheManager());
                context.registerBean(HikariDataSource.class, () -> new HikariDataSource());
                context.register(Catalog.class, FuseboxAutoConfiguration.class);
                context.refresh();
                Catalog catalog = context.getBean(Catalog.class);
                return List.of(catalog.item(), catalog.price().join());
            }
        }
    }

    @Test
    void methodsAreGuardedWithSpringBootAlone() throws Exception {
        List<URL> kept = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (!OPTIONAL.matcher(new File(entry).getName()).find()) {
                kept.add(Path.of(entry).toUri().toURL());
            }
        }
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader bare = new URLClassLoader(kept.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThat(bare.getResource("reactor/core/publisher/Mono.class")).isNull();
            Thread.currentThread().setContextClassLoader(bare);
            Supplier<?> application = (Supplier<?>)
                    bare.loadClass(Application.class.getName()).getConstructor().newInstance();

            assertThat(application.get()).isEqualTo(List.of("spare", "price"));
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }
}
