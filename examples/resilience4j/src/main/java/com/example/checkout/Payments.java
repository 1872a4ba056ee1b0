package com.example.checkout;

import io.github.resilience4j.bulkhead.annotation.Bulkhead;
import io.github.resilience4j.circuitbreaker.annotation.CircuitBreaker;
import io.github.resilience4j.retry.annotation.Retry;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.RestClient;

@RestController
public class Payments {
    private final RestClient provider;

    Payments(RestClient.Builder builder, @Value("${payments.url}") String url) {
        provider = builder.baseUrl(url).build();
    }

    @GetMapping(path = "/payments/{id}", produces = "text/plain")
    @Retry(name = "payments", fallbackMethod = "unknown")
    @CircuitBreaker(name = "payments")
    @Bulkhead(name = "payments")
    public @Nullable String status(@PathVariable long id) {
        return provider.get().uri("/payments/{id}", id).retrieve().body(String.class);
    }

    String unknown(long id, Exception cause) {
        return "Payment " + id + " cannot be looked up: " + cause.getClass().getSimpleName();
    }
}
