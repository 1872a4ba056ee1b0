package dev.fusebox.benchmarks;

import com.netflix.hystrix.HystrixCommand;
import com.netflix.hystrix.HystrixCommandGroupKey;
import com.netflix.hystrix.HystrixCommandProperties;
import com.netflix.hystrix.HystrixCommandProperties.ExecutionIsolationStrategy;

/** Hystrix at its lightest: a semaphore, with no timeout, request cache or request log. It has no retry. */
final class HystrixSubject implements Subject {
    private final HystrixCommand.Setter settings;
    private final Work work;

    HystrixSubject(Scenario scenario, Work work) {
        this.work = work;
        settings = HystrixCommand.Setter.withGroupKey(HystrixCommandGroupKey.Factory.asKey(scenario.endpoint()))
                .andCommandPropertiesDefaults(HystrixCommandProperties.Setter()
                        .withExecutionIsolationStrategy(ExecutionIsolationStrategy.SEMAPHORE)
                        .withExecutionIsolationSemaphoreMaxConcurrentRequests(Scenario.CONCURRENCY)
                        .withExecutionTimeoutEnabled(false)
                        .withRequestCacheEnabled(false)
                        .withRequestLogEnabled(false));
    }

    @Override
    public Object call() {
        return new Command().execute();
    }

    private final class Command extends HystrixCommand<Object> {
        Command() {
            super(settings);
        }

        @Override
        protected Object run() {
            return work.get();
        }
    }
}
