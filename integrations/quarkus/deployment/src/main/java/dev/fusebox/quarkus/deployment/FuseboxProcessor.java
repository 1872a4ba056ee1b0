package dev.fusebox.quarkus.deployment;

import dev.fusebox.Fusebox;
import dev.fusebox.Guarded;
import dev.fusebox.quarkus.internal.FuseboxProducer;
import dev.fusebox.quarkus.internal.FuseboxRecorder;
import dev.fusebox.quarkus.internal.GuardedClient;
import dev.fusebox.quarkus.internal.GuardedInterceptor;
import dev.fusebox.quarkus.internal.GuardedPools;
import dev.fusebox.quarkus.internal.StartedAgent;
import dev.fusebox.quarkus.internal.UncachedFallbackInterceptor;
import io.quarkus.arc.deployment.AdditionalBeanBuildItem;
import io.quarkus.arc.deployment.AnnotationsTransformerBuildItem;
import io.quarkus.arc.deployment.InterceptorBindingRegistrarBuildItem;
import io.quarkus.arc.deployment.SyntheticBeansRuntimeInitBuildItem;
import io.quarkus.arc.deployment.UnremovableBeanBuildItem;
import io.quarkus.arc.processor.InterceptorBindingRegistrar;
import io.quarkus.deployment.Capabilities;
import io.quarkus.deployment.Capability;
import io.quarkus.deployment.annotations.BuildProducer;
import io.quarkus.deployment.annotations.BuildStep;
import io.quarkus.deployment.annotations.Consume;
import io.quarkus.deployment.annotations.ExecutionTime;
import io.quarkus.deployment.annotations.Record;
import io.quarkus.deployment.builditem.CombinedIndexBuildItem;
import io.quarkus.deployment.builditem.FeatureBuildItem;
import io.quarkus.deployment.builditem.ServiceStartBuildItem;
import io.quarkus.deployment.builditem.nativeimage.ReflectiveClassBuildItem;
import io.quarkus.deployment.metrics.MetricsCapabilityBuildItem;
import io.quarkus.runtime.metrics.MetricsFactory;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationTransformation;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.DotName;
import org.jboss.jandex.MethodInfo;

class FuseboxProcessor {
    private static final String RUNTIME = "dev.fusebox.quarkus.internal.";
    private static final DotName POOL_FACTORY = DotName.createSimple("io.quarkus.agroal.runtime.DataSources");

    @BuildStep
    FeatureBuildItem feature() {
        return new FeatureBuildItem("fusebox");
    }

    /** The optional ones go by name, since loading them needs their libraries. */
    @BuildStep
    AdditionalBeanBuildItem beans(Capabilities capabilities, Optional<MetricsCapabilityBuildItem> metrics) {
        AdditionalBeanBuildItem.Builder beans = AdditionalBeanBuildItem.builder()
                .setUnremovable()
                .addBeanClasses(FuseboxProducer.class, GuardedInterceptor.class, UncachedFallbackInterceptor.class);
        if (capabilities.isPresent(Capability.REST_CLIENT_REACTIVE)) {
            beans.addBeanClass(GuardedClient.class).addBeanClass(RUNTIME + "RestClientInterceptor");
        }
        if (capabilities.isPresent(Capability.AGROAL)) {
            beans.addBeanClasses(GuardedPools.class, StartedAgent.class).addBeanClass(RUNTIME + "PoolInterceptor");
        }
        if (capabilities.isPresent(Capability.SMALLRYE_HEALTH)) {
            beans.addBeanClass(RUNTIME + "FuseboxHealthCheck");
        }
        if (capabilities.isPresent(Capability.OPENTELEMETRY_TRACER)) {
            beans.addBeanClass(RUNTIME + "TracingProducer");
        }
        if (metrics.filter(present -> present.metricsSupported(MetricsFactory.MICROMETER))
                .isPresent()) {
            beans.addBeanClass(RUNTIME + "MetricsProducer");
        }
        return beans.build();
    }

    @BuildStep
    UnremovableBeanBuildItem ownAgent() {
        return UnremovableBeanBuildItem.beanTypes(Fusebox.class);
    }

    /** The agent has no dependencies, so its annotation cannot say this itself. */
    @BuildStep
    InterceptorBindingRegistrarBuildItem binding() {
        return new InterceptorBindingRegistrarBuildItem(new InterceptorBindingRegistrar() {
            @Override
            public List<InterceptorBinding> getAdditionalBindings() {
                return List.of(InterceptorBinding.of(Guarded.class, member -> true));
            }
        });
    }

    /** Java allows the annotation only on methods, and an interceptor carries its binding on the class. */
    @BuildStep
    AnnotationsTransformerBuildItem boundInterceptors() {
        Set<DotName> interceptors = Set.of(
                DotName.createSimple(GuardedInterceptor.class),
                DotName.createSimple(UncachedFallbackInterceptor.class));
        return new AnnotationsTransformerBuildItem(AnnotationTransformation.forClasses()
                .whenClass(type -> interceptors.contains(type.name()))
                .transform(interceptor -> interceptor.add(
                        AnnotationInstance.builder(Guarded.class).value("").build())));
    }

    @BuildStep
    AnnotationsTransformerBuildItem restClients() {
        return new AnnotationsTransformerBuildItem(AnnotationTransformation.forClasses()
                .whenClass(type -> type.name().toString().endsWith(GuardedInterceptor.CLIENT_SUFFIX))
                .transform(client -> client.add(GuardedClient.class)));
    }

    /** A datasource is a synthetic bean, which CDI cannot decorate. So the method that makes it is intercepted. */
    @BuildStep
    AnnotationsTransformerBuildItem pools() {
        return new AnnotationsTransformerBuildItem(AnnotationTransformation.forMethods()
                .whenMethod(POOL_FACTORY, "createDataSource")
                .transform(factory -> factory.add(GuardedPools.class)));
    }

    @BuildStep
    @Record(ExecutionTime.RUNTIME_INIT)
    @Consume(SyntheticBeansRuntimeInitBuildItem.class)
    ServiceStartBuildItem start(
            CombinedIndexBuildItem index,
            FuseboxRecorder recorder,
            BuildProducer<ReflectiveClassBuildItem> reflection) {
        Set<String> classes = new TreeSet<>();
        for (AnnotationInstance annotation : index.getIndex().getAnnotations(Guarded.class)) {
            MethodInfo method = annotation.target().asMethod();
            ClassInfo owner = method.declaringClass();
            if (method.isAbstract()
                    && !owner.hasDeclaredAnnotation("org.eclipse.microprofile.rest.client.inject.RegisterRestClient")) {
                throw new IllegalStateException("@Guarded cannot guard " + owner + "." + method.name()
                        + ": it is abstract, and CDI does not pass an annotation on to what implements it");
            }
            classes.add(owner.name().toString());
        }
        reflection.produce(ReflectiveClassBuildItem.builder(classes).methods().build());
        recorder.start(classes);
        return new ServiceStartBuildItem("fusebox");
    }
}
