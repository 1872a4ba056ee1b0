package dev.fusebox.internal.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RetractionTest {
    @Test
    void aCountThatWasReportedBeforeItsRetractionIsMadeUpForByTheNext() {
        Meter meter = new Meter();
        meter.count(Counter.FAILURES);
        assertThat(meter.drain(0).count(Counter.FAILURES)).isOne();

        meter.retract(Counter.FAILURES);
        assertThat(meter.drain(0).counts()).isEmpty();
        meter.count(Counter.FAILURES);
        meter.count(Counter.FAILURES);

        assertThat(meter.drain(0).count(Counter.FAILURES)).isOne();
    }
}
