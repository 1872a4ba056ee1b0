package dev.fusebox.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fusebox.Guarded;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

@ExtendWith(OutputCaptureExtension.class)
class SelfCallsTest extends GuardedBeans {
    static class Direct {
        @Guarded("e")
        public String price() {
            return "1";
        }

        @Guarded("e")
        public String stock() {
            return "2";
        }

        public Supplier<String> page() {
            price();
            return this::stock;
        }
    }

    static class ThroughItsProxy {
        private final ObjectProvider<ThroughItsProxy> self;

        ThroughItsProxy(ObjectProvider<ThroughItsProxy> self) {
            this.self = self;
        }

        @Guarded("e")
        public String price() {
            return "1";
        }

        public String page() {
            return self.getObject().price();
        }
    }

    static class Bridged implements Supplier<String> {
        @Override
        @Guarded("e")
        public String get() {
            return "1";
        }
    }

    @Test
    void aCallThatMissesTheProxyIsNamedAtTheStart(CapturedOutput log) {
        start(Direct.class);

        assertThat(log.getAll())
                .contains("Direct calls its own @Guarded method price", "Direct calls its own @Guarded method stock");
    }

    @Test
    void oneThatPassesItIsNot(CapturedOutput log) {
        start(ThroughItsProxy.class, Bridged.class);
        context.getBean(ThroughItsProxy.class).page();

        assertThat(log.getAll()).doesNotContain("calls its own");
        assertThat(statistics().successes()).isOne();
    }
}
