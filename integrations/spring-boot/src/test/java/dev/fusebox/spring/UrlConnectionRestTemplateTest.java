package dev.fusebox.spring;

import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;

/** What a plain {@code new RestTemplate()} uses. It has no timeout of its own, and ignores an interrupt. */
class UrlConnectionRestTemplateTest extends RestTemplateTest {
    @Override
    ClientHttpRequestFactory factory() {
        return new SimpleClientHttpRequestFactory();
    }
}
