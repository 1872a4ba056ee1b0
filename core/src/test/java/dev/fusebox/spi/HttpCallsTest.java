package dev.fusebox.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpCallsTest {
    @ParameterizedTest
    @CsvSource({
        ", shop/GET",
        "/items/42, shop/GET",
        "/items/42?page={page}, shop/GET",
        "/items/42{?page}, shop/GET",
        "https://{tenant}.example/items/42, shop/GET",
        "https://shop:8080/items/{id}?token=secret, shop/GET /items/{id}"
    })
    void aNameHasNoRawPathAndNoQuery(String template, String name) {
        assertThat(HttpCalls.endpoint("shop", "GET", template)).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource({
        "http://shop/items, shop/GET",
        "http://shop:80/items, shop/GET",
        "https://shop:443/items, shop/GET",
        "http://shop:443/items, shop:443/GET",
        "https://shop:80/items, shop:80/GET",
        "http://shop:8080/items, shop:8080/GET",
        "http://user:secret@shop:8080/items, shop:8080/GET",
        "http://my_shop:8080/items, my_shop:8080/GET",
        "http://[::1]:8080/items, [::1]:8080/GET",
        "http://[::80]/items, [::80]/GET",
        "/items, unknown-host/GET"
    })
    void aNameHasItsPortUnlessThatIsTheDefault(URI uri, String name) {
        assertThat(HttpCalls.endpointAt(uri, "GET", null)).isEqualTo(name);
    }
}
