package dev.fusebox.spring;

import dev.fusebox.Guarded;
import dev.fusebox.spi.GuardedMethod;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.MethodIntrospector;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;

/** Checks each bean's guarded methods as the bean is made, so that a mistake stops the application and not a call. */
final class GuardedMethods implements BeanPostProcessor {
    static final String MONO = "reactor.core.publisher.Mono";
    static final String FLUX = "reactor.core.publisher.Flux";

    private final Set<Class<?>> checked = ConcurrentHashMap.newKeySet();

    static @Nullable Guarded annotationOf(Method method) {
        return AnnotatedElementUtils.findMergedAnnotation(method, Guarded.class);
    }

    static GuardedMethod describe(Class<?> type, Method method, Guarded annotation) {
        if (Modifier.isFinal(method.getModifiers()) && !Proxy.isProxyClass(type)) {
            throw GuardedMethod.refusal(method, "it is final, so no proxy can intercept it");
        }
        if (annotation.uninterruptible() && method.getReturnType().getName().equals(FLUX)) {
            throw GuardedMethod.refusal(
                    method, "a Flux cannot be uninterruptible, since it would go on emitting after its timeout");
        }
        return GuardedMethod.of(type, method, annotation, MONO, FLUX);
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        Class<?> type = ClassUtils.getUserClass(AopProxyUtils.ultimateTargetClass(bean));
        if (AnnotationUtils.isCandidateClass(type, Guarded.class) && !checked.contains(type)) {
            Map<Method, Guarded> guarded = MethodIntrospector.selectMethods(
                    type, (MethodIntrospector.MetadataLookup<Guarded>) GuardedMethods::annotationOf);
            guarded.forEach((method, annotation) -> describe(type, method, annotation));
            if (!guarded.isEmpty()) {
                SelfCalls.warnOf(type, guarded.keySet());
            }
            checked.add(type);
        }
        return bean;
    }
}
