package dev.fusebox.demo;

import java.io.IOException;

/** The shop's policies, saved through the REST API as an operator would save them. */
final class Policies {
    private Policies() {}

    static void seed(RestClient rest) throws IOException, InterruptedException {
        rest.createPolicy("recommendations", """
                {
                  "endpoint": "recommendations/*",
                  "description": "Nice to have: give up fast, and show the page without them.",
                  "timeout": {"perAttempt": "300ms"},
                  "breaker": {"failureRatePercent": 50, "windowCalls": 20, "openFor": "10s", "probes": 8},
                  "bulkhead": {"maxConcurrent": 10}
                }""");
        rest.createPolicy("catalog", """
                {
                  "endpoint": "catalog/*",
                  "description": "Reads are safe to repeat.",
                  "timeout": {"perAttempt": "1s", "total": "2s"},
                  "breaker": {"failureRatePercent": 50, "windowTime": "10s", "openFor": "15s"},
                  "retry": {"maxAttempts": 3, "backoff": "full-jitter", "baseDelay": "50ms"}
                }""");
        rest.createPolicy("inventory", """
                {
                  "endpoint": "inventory/*",
                  "timeout": {"perAttempt": "1s"},
                  "breaker": {"failureRatePercent": 50, "windowCalls": 20, "openFor": "15s"},
                  "retry": {"maxAttempts": 2, "backoff": "fixed", "baseDelay": "50ms"}
                }""");
        rest.createPolicy("shipping", """
                {
                  "endpoint": "shipping/*",
                  "description": "This one is badly tuned. Open it, and see the advice.",
                  "timeout": {"perAttempt": "1s"},
                  "breaker": {"failureRatePercent": 20, "windowCalls": 20, "openFor": "3s"}
                }""");
        rest.createPolicy("payments", """
                {
                  "endpoint": "payments/*",
                  "description": "Card payments. The code never marks them idempotent, so none is ever repeated.",
                  "timeout": {"perAttempt": "2s"},
                  "breaker": {"failureRatePercent": 50, "windowCalls": 20, "openFor": "15s"},
                  "bulkhead": {"maxConcurrent": 20, "shared": true}
                }""");
        rest.createPolicy("maps", """
                {
                  "endpoint": "maps/*",
                  "description": "The partner takes 110 calls every 5 seconds from the whole shop, which wants 135.",
                  "timeout": {"perAttempt": "1s"},
                  "breaker": {"failureRatePercent": 50, "windowCalls": 20, "openFor": "15s"},
                  "rateLimit": {"calls": 100, "per": "5s", "scope": "fleet", "shared": true}
                }""");
        rest.createPolicy("sms", """
                {
                  "endpoint": "sms/*",
                  "description": "Each instance calls it rarely, so they judge their calls together.",
                  "timeout": {"perAttempt": "1s"},
                  "breaker": {"scope": "fleet", "failureRatePercent": 80, "windowCalls": 10, "openFor": "10s", "probes": 3}
                }""");
        rest.createPolicy("pricing", """
                {
                  "endpoint": "pricing/*",
                  "description": "It loses half its capacity for a part of each minute. Watch the limit find its level.",
                  "timeout": {"perAttempt": "3s"},
                  "bulkhead": {"maxConcurrent": 60, "adaptive": true}
                }""");
        rest.createPolicy("search", """
                {
                  "endpoint": "search/*",
                  "description": "One call in 50 takes a second, so the slowest get a second attempt. Switch that off, and watch the p99.",
                  "timeout": {"perAttempt": "2s"},
                  "hedge": {"extraLoadPercent": 5}
                }""");
        rest.createPolicy("checkout-payments", """
                {
                  "endpoint": "payments/charge",
                  "service": "checkout",
                  "description": "A customer is waiting, so this one also opens on slow calls.",
                  "breaker": {"failureRatePercent": 30, "slowAfter": "1s", "slowRatePercent": 50, "windowCalls": 20, "openFor": "15s"}
                }""");
    }
}
