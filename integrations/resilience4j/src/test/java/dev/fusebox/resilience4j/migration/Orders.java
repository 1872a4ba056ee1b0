package dev.fusebox.resilience4j.migration;

import java.util.concurrent.CompletableFuture;

interface Orders {
    String charge(String order);

    CompletableFuture<String> report(String order);
}
