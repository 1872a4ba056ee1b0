package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.Guarded;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.aop.Advice;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.Pointcut;
import org.springframework.aop.support.AbstractPointcutAdvisor;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.ComposablePointcut;
import org.springframework.aop.support.StaticMethodMatcher;
import org.springframework.aop.support.annotation.AnnotationMatchingPointcut;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.MethodClassKey;
import org.springframework.util.ClassUtils;

/**
 * Intercepts guarded methods: inside Spring Security's checks, and outside a transaction, so each attempt has its own. Cached
 * methods have an advisor to themselves, which takes the cache's place so that a hit skips no advice that it did not skip before.
 */
final class GuardedAdvisor extends AbstractPointcutAdvisor {
    private static final int ORDER = 1000;

    private final Map<MethodClassKey, MethodGuard> guards = new ConcurrentHashMap<>();
    private final ObjectProvider<Fusebox> fusebox;
    private final GuardedCaching caching;
    private final boolean cached;
    private final Pointcut pointcut;
    private final MethodInterceptor interceptor = this::intercept;

    private GuardedAdvisor(ObjectProvider<Fusebox> fusebox, GuardedCaching caching, boolean cached) {
        this.fusebox = fusebox;
        this.caching = caching;
        this.cached = cached;
        this.pointcut = new ComposablePointcut(new AnnotationMatchingPointcut(null, Guarded.class, true))
                .intersection(new StaticMethodMatcher() {
                    @Override
                    public boolean matches(Method method, Class<?> type) {
                        return caching.covers(method, type) == cached;
                    }
                });
    }

    static GuardedAdvisor forUncached(ObjectProvider<Fusebox> fusebox, GuardedCaching caching) {
        return new GuardedAdvisor(fusebox, caching, false);
    }

    static GuardedAdvisor forCached(ObjectProvider<Fusebox> fusebox, GuardedCaching caching) {
        return new GuardedAdvisor(fusebox, caching, true);
    }

    /** By default the cache and transactions both come last, so one step earlier is outside a transaction. */
    @Override
    public int getOrder() {
        return cached ? Math.max(ORDER, Math.min(caching.cacheOrder(), LOWEST_PRECEDENCE - 1)) : ORDER;
    }

    @Override
    public Pointcut getPointcut() {
        return pointcut;
    }

    @Override
    public Advice getAdvice() {
        return interceptor;
    }

    private @Nullable Object intercept(MethodInvocation invocation) {
        Class<?> type = ClassUtils.getUserClass(Objects.requireNonNull(invocation.getThis()));
        MethodGuard guard = guards.computeIfAbsent(
                new MethodClassKey(invocation.getMethod(), type),
                key -> new MethodGuard(
                        fusebox.getObject(), type, AopUtils.getMostSpecificMethod(invocation.getMethod(), type)));
        return cached ? caching.call(guard, invocation) : guard.call(invocation, guard.fallback(invocation));
    }
}
