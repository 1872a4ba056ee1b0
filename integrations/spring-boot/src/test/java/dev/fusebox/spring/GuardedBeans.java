package dev.fusebox.spring;

import dev.fusebox.Fusebox;
import dev.fusebox.Policy;
import dev.fusebox.Statistics;
import dev.fusebox.testing.FuseboxExtension;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

/** An application context with the starter in it, and an agent whose time the test moves. */
@Timeout(60)
abstract class GuardedBeans {
    @RegisterExtension
    final FuseboxExtension kit = FuseboxExtension.create();

    final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    void start(Class<?>... beans) {
        context.registerBean(Fusebox.class, kit::fusebox);
        context.register(beans);
        context.register(FuseboxAutoConfiguration.class);
        context.refresh();
    }

    @AfterEach
    void closeContext() {
        context.close();
    }

    /** Sets one policy for every endpoint. */
    void policy(UnaryOperator<Policy.Builder> sections) {
        kit.setPolicies(sections.apply(Policy.builder("all", "*")).build());
    }

    /** Of the endpoint {@code e}. */
    Statistics statistics() {
        return kit.fusebox().guard("e").statistics();
    }
}
