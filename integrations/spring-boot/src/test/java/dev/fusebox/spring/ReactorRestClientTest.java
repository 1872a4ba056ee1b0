package dev.fusebox.spring;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.ReactorClientHttpRequestFactory;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** One of the long checks. */
@EnabledIfSystemProperty(named = "streaming", matches = "true")
class ReactorRestClientTest extends RestClientTest {
    @Override
    ClientHttpRequestFactory factory() {
        return new ReactorClientHttpRequestFactory(
                HttpClient.create(ConnectionProvider.create("two", 2)).disableRetry(true));
    }
}
