package dev.fusebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import org.junit.jupiter.api.Test;

class EventLinesTest {

    @Test
    void aTransitionAfterDroppedOnesSaysHowManyAndWhy() throws JsonProcessingException {
        String event = """
                {"type": "transition", "time": "2030-01-01T00:00:00Z", "endpoint": "e", "from": "open", "to": "closed",
                 "cause": "reset", "droppedBefore": {"offline": 7, "backlogged": 0, "overAllowance": 2}}
                """;

        assertThat(EventLines.of(new ObjectMapper().readTree(event)))
                .endsWith("open to closed (reset); 7 before it dropped while the agent had no link;"
                        + " 2 before it dropped as over the instance's allowance");
    }
}
