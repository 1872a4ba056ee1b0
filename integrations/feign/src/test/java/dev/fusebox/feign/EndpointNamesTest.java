package dev.fusebox.feign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Statistics;
import feign.Feign;
import feign.Response;
import feign.Target;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class EndpointNamesTest extends FeignFixture {
    @Test
    void eachMethodHasItsTemplateAndNoArgumentOrPassword() {
        Items items = offline(guarded()).target(Items.class, "https://user:secret@catalog:443/v1/");

        items.get("a/b");
        items.get("c");
        items.search("shoes");
        items.put("d", "order");

        assertThat(endpoints())
                .containsExactlyInAnyOrder(
                        "catalog/GET /v1/items/{id}", "catalog/GET /v1/items", "catalog/PUT /v1/items/{id}");
    }

    @Test
    void aTargetThatChangesItsAddressHasAnEndpointForEach() {
        AtomicReference<String> address = new AtomicReference<>("http://east");
        Items items = offline(guarded()).target(new Target.HardCodedTarget<>(Items.class, "http://unused") {
            @Override
            public String url() {
                return address.get();
            }
        });

        items.get("42");
        address.set("http://west");
        items.get("42");

        assertThat(endpoints()).containsExactlyInAnyOrder("east/GET /items/{id}", "west/GET /items/{id}");
    }

    @Test
    void aHostThatTheCallerGivesIsNamedAfterTheInterface() {
        Items items = offline(guarded()).target(Items.class, "http://catalog");

        items.statusOf(URI.create("http://one/a"));
        items.statusOf(URI.create("http://two/b"));

        assertThat(endpoints()).containsExactly("Items/GET /status");
    }

    @Test
    void aHostThatAnInterceptorGivesIsNamedAfterTheInterface() {
        offline(guarded())
                .requestInterceptor(template -> template.target("http://tenant-7"))
                .target(Target.EmptyTarget.create(Items.class))
                .get("42");

        assertThat(endpoints()).containsExactly("Items/GET /items/{id}");
    }

    @Test
    void aRequestThatIsNamedNullIsNotGuarded() {
        FuseboxCapability readsOnly =
                FuseboxCapability.of(fusebox).naming(request -> request.body() == null ? "catalog/read" : null);
        Items items = offline(Feign.builder().addCapability(readsOnly)).target(Items.class, "http://catalog");

        items.get("42");
        items.put("42", "order");

        assertThat(endpoints()).containsExactly("catalog/read");
    }

    private static Feign.Builder offline(Feign.Builder builder) {
        return builder.client((request, options) -> Response.builder()
                .request(request)
                .status(200)
                .body("item", StandardCharsets.UTF_8)
                .build());
    }

    private List<String> endpoints() {
        return fusebox.statistics().stream().map(Statistics::endpoint).toList();
    }
}
