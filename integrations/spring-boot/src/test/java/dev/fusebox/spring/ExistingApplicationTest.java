package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.InputStreamResource;
import org.springframework.core.io.Resource;
import org.springframework.http.client.ClientHttpRequestInterceptor;
import org.springframework.web.client.RestTemplate;
import org.springframework.web.context.request.RequestScope;
import org.springframework.web.reactive.function.client.ExchangeFilterFunction;

/** An application that started without the starter still starts with it. */
class ExistingApplicationTest {
    private final ApplicationContextRunner application = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(FuseboxAutoConfiguration.class))
            .withPropertyValues("spring.application.name=shop");

    record Holder(List<Object> injected) {}

    static class ScopedTemplate {
        @Bean
        @org.springframework.web.context.annotation.RequestScope
        RestTemplate template() {
            return new RestTemplate();
        }

        @Bean
        Holder holder(RestTemplate template) {
            return new Holder(List.of(template));
        }
    }

    static class OwnInterceptors {
        @Bean
        ClientHttpRequestInterceptor signing() {
            return (request, body, execution) -> execution.execute(request, body);
        }

        @Bean
        ExchangeFilterFunction logging() {
            return (request, next) -> next.exchange(request);
        }

        @Bean
        Holder holder(ClientHttpRequestInterceptor interceptor, ExchangeFilterFunction filter) {
            return new Holder(List.of(interceptor, filter));
        }
    }

    @Test
    void aRestTemplateMayHaveTheScopeOfARequest() {
        for (boolean enabled : List.of(false, true)) {
            application
                    .withPropertyValues("fusebox.http.enabled=" + enabled)
                    .withInitializer(context -> context.getBeanFactory().registerScope("request", new RequestScope()))
                    .withUserConfiguration(ScopedTemplate.class)
                    .run(context -> assertThat(context).hasNotFailed());
        }
    }

    @Test
    void itsOwnInterceptorAndFilterAreStillInjectedByType() {
        application
                .withUserConfiguration(OwnInterceptors.class)
                .run(context -> assertThat(context.getBean(Holder.class).injected())
                        .containsExactly(context.getBean("signing"), context.getBean("logging")));
    }

    @Test
    void itsYamlMayComeFromAStream() throws IOException {
        assertStartsWith(load(
                new InputStreamResource(new ByteArrayInputStream("colour: red".getBytes(StandardCharsets.UTF_8)))));
    }

    @Test
    void itsYamlMayBeDeletedOnceItIsLoaded(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("secrets.yaml"), "colour: red");
        PropertySource<?> source = load(new FileSystemResource(file));
        Files.delete(file);

        assertStartsWith(source);
    }

    private static PropertySource<?> load(Resource yaml) throws IOException {
        return new YamlPropertySourceLoader().load("[secrets.yaml]", yaml).get(0);
    }

    private void assertStartsWith(PropertySource<?> source) {
        application
                .withPropertyValues("fusebox.defaults.pay.endpoint=e", "fusebox.defaults.pay.retry.max-attempts=2")
                .withInitializer(
                        context -> context.getEnvironment().getPropertySources().addLast(source))
                .run(context -> assertThat(context).hasNotFailed());
    }
}
