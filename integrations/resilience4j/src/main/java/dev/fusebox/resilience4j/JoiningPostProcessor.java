package dev.fusebox.resilience4j;

import dev.fusebox.Fusebox;
import io.github.resilience4j.core.Registry;
import io.github.resilience4j.core.registry.CompositeRegistryEventConsumer;
import io.github.resilience4j.core.registry.RegistryEventConsumer;
import java.lang.System.Logger.Level;
import java.util.List;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.DestructionAwareBeanPostProcessor;
import org.springframework.util.function.SingletonSupplier;

/**
 * Lets Resilience4j's starter build its registries as it always does, and then puts stand-ins between them and everyone else: those
 * who look a decorator up, and those who are told of a new one, as Micrometer is.
 */
final class JoiningPostProcessor implements DestructionAwareBeanPostProcessor {
    private final SingletonSupplier<Decorators> decorators;
    private final ConfigurableListableBeanFactory beans;

    JoiningPostProcessor(ObjectProvider<Fusebox> fusebox, ConfigurableListableBeanFactory beans) {
        this.decorators = SingletonSupplier.of(() -> new Decorators(fusebox.getObject()));
        this.beans = beans;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof CompositeRegistryEventConsumer<?> consumer) {
            return withStandIns(consumer);
        }
        if (bean instanceof Registry<?, ?> registry && isKnownByInterface(name)) {
            return JoinedRegistry.of(registry, decorators.obtain());
        }
        boolean stock = !(bean instanceof StandIn) && Kind.of(bean).isPresent();
        return stock && isKnownByInterface(name) ? decorators.obtain().standInFor(bean) : bean;
    }

    @Override
    public boolean requiresDestruction(Object bean) {
        return bean instanceof Registry;
    }

    /** A refresh of Spring Cloud's replaces the registries. At shutdown they are left alone, so that no breaker is reported as removed. */
    @Override
    public void postProcessBeforeDestruction(Object bean, String name) {
        if (bean instanceof Registry<?, ?> registry
                && beans.containsBeanDefinition(name)
                && !beans.getMergedBeanDefinition(name).isSingleton()) {
            JoinedRegistry.entriesOf(registry).forEach(decorators.obtain()::forget);
        }
    }

    private <E> RegistryEventConsumer<E> withStandIns(RegistryEventConsumer<E> consumer) {
        RegistryEventConsumer<E> passing = new RegistryEvents<>(
                List.of(consumer), entry -> decorators.obtain().standInFor(entry));
        return new CompositeRegistryEventConsumer<>(List.of(passing));
    }

    /** Others may ask for a bean by the type that it is declared with, which a stand-in has only if that is an interface. */
    private boolean isKnownByInterface(String name) {
        Class<?> declared = beans.containsBeanDefinition(name)
                ? beans.getMergedBeanDefinition(name).getResolvableType().resolve()
                : null;
        if (declared == null || declared.isInterface() || FactoryBean.class.isAssignableFrom(declared)) {
            return true;
        }
        Decorators.LOG.log(
                Level.WARNING,
                "The bean " + name + " runs without Fusebox. Declare it by its Resilience4j interface, and not as "
                        + declared.getName() + ".");
        return false;
    }
}
