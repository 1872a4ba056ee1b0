package dev.fusebox.spring;

import dev.fusebox.spi.GuardedMethod;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Objects;
import java.util.function.Function;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.cache.interceptor.BeanFactoryCacheOperationSourceAdvisor;
import org.springframework.cache.interceptor.CacheInterceptor;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.core.PriorityOrdered;

/**
 * Puts Spring's cache between a method's fallback and its guard. A hit then says nothing of the dependency and passes an open
 * breaker, and what a fallback gave is never cached.
 *
 * <p>No order of advisors can say that, so Spring's own advisor is told to leave guarded methods alone, and its interceptor
 * is called from here. The priority makes this see that advisor before any proxy is made.
 */
final class GuardedCaching implements BeanPostProcessor, PriorityOrdered {
    private record SpringCache(CacheInterceptor interceptor, CacheOperationSource operations, int order) {}

    private volatile @Nullable SpringCache cache;

    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (cache == null
                && bean instanceof BeanFactoryCacheOperationSourceAdvisor advisor
                && advisor.getAdvice() instanceof CacheInterceptor interceptor) {
            CacheOperationSource operations = Objects.requireNonNull(interceptor.getCacheOperationSource());
            advisor.setCacheOperationSource(new OfUnguardedMethods(operations));
            cache = new SpringCache(interceptor, operations, advisor.getOrder());
        }
        return bean;
    }

    boolean covers(Method method, Class<?> type) {
        SpringCache known = cache;
        return known != null && known.operations().hasCacheOperations(method, type);
    }

    int cacheOrder() {
        SpringCache known = cache;
        return known == null ? LOWEST_PRECEDENCE : known.order();
    }

    /** For a method that this {@link #covers}. */
    @Nullable
    Object call(MethodGuard guard, MethodInvocation invocation) {
        Function<Exception, @Nullable Object> fallback = guard.fallback(invocation);
        if (fallback == null) {
            return GuardedMethod.unchecked(throughCache(guard, invocation, null));
        }
        Function<Exception, @Nullable Object> postponed = failure -> {
            if (guard.hasFallbackFor(failure)) {
                throw new FallbackDue(failure);
            }
            return fallback.apply(failure);
        };
        return FallbackDue.handle(guard.returns(), throughCache(guard, invocation, postponed), fallback);
    }

    private GuardedMethod.Invocation throughCache(
            MethodGuard guard, MethodInvocation invocation, @Nullable Function<Exception, @Nullable Object> fallback) {
        Miss miss = new Miss(invocation, () -> guard.call(invocation, fallback));
        return () -> Objects.requireNonNull(cache).interceptor().invoke(miss);
    }

    private record OfUnguardedMethods(CacheOperationSource all) implements CacheOperationSource {
        @Override
        public boolean isCandidateClass(Class<?> type) {
            return all.isCandidateClass(type);
        }

        @Override
        public @Nullable Collection<CacheOperation> getCacheOperations(Method method, @Nullable Class<?> type) {
            Collection<CacheOperation> operations = all.getCacheOperations(method, type);
            return operations == null
                            || GuardedMethods.annotationOf(AopUtils.getMostSpecificMethod(method, type)) != null
                    ? null
                    : operations;
        }
    }

    /** The invocation as the cache sees it, which goes on to the guard. */
    private record Miss(MethodInvocation invocation, GuardedMethod.Invocation guarded) implements MethodInvocation {
        @Override
        public @Nullable Object proceed() throws Throwable {
            return guarded.proceed();
        }

        @Override
        public Method getMethod() {
            return invocation.getMethod();
        }

        @Override
        public Object[] getArguments() {
            return invocation.getArguments();
        }

        @Override
        public @Nullable Object getThis() {
            return invocation.getThis();
        }

        @Override
        public AccessibleObject getStaticPart() {
            return invocation.getStaticPart();
        }
    }
}
