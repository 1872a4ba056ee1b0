package dev.fusebox.benchmarks;

/** One library's figures in one scenario. The error is JMH's, at 99.9% confidence. */
record Cost(Scenario scenario, Library library, double nanos, double error, double bytes) {}
