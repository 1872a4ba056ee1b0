package dev.fusebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fusebox.cli.reply.Event;
import org.junit.jupiter.api.Test;

class EventLinesTest {

    @Test
    void aTransitionAfterDroppedOnesSaysHowManyAndWhy() throws JsonProcessingException {
        String event = """
                {"type": "transition", "time": "2030-01-01T00:00:00Z", "endpoint": "e", "from": "open", "to": "closed",
                 "cause": "reset", "droppedBefore": {"offline": 7, "backlogged": 0, "overAllowance": 2}}
                """;

        assertThat(EventLines.of(Reply.of(new ObjectMapper().readTree(event), Event.class)
                        .value()))
                .endsWith("open to closed (reset); 7 before it dropped while the agent had no link;"
                        + " 2 before it dropped as over the instance's allowance");
    }
}
