package dev.fusebox.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fusebox.cli.reply.Agent;
import dev.fusebox.cli.reply.MeshExportResult;
import dev.fusebox.cli.reply.SavedPolicy;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplyTest {
    @Test
    void theLargestMeshExportIsRead() {
        String yaml = "a".repeat(32 << 20);

        assertThat(Reply.of("{\"yaml\": \"" + yaml + "\"}", MeshExportResult.class)
                        .value()
                        .yaml()
                        .length())
                .isEqualTo(yaml.length());
    }

    @Test
    void everyFieldThatIsReadIsInTheDescriptionOfTheApi() throws IOException, ClassNotFoundException {
        JsonNode schemas = Output.JSON
                .readTree(Path.of("../control-plane/openapi.json").toFile())
                .at("/components/schemas");
        List<String> read = new ArrayList<>();
        for (String file :
                Path.of("target/classes/dev/fusebox/cli/reply").toFile().list()) {
            Class<?> type = Class.forName("dev.fusebox.cli.reply." + file.replace(".class", ""));
            if (type.isRecord() && type != SavedPolicy.class) {
                for (RecordComponent field : type.getRecordComponents()) {
                    read.add("/" + type.getSimpleName() + "/properties/" + field.getName());
                }
            }
        }

        assertThat(read)
                .hasSizeGreaterThan(100)
                .noneMatch(pointer -> schemas.at(pointer).isMissingNode());
    }

    @Test
    void aServerOfAnotherReleaseMayAddFieldsAndLackLists() throws IOException {
        JsonNode json = Output.JSON.readTree("{\"service\": \"a\", \"mood\": \"calm\"}");

        Reply<Agent> reply = Reply.of(json, Agent.class);

        assertThat(reply.value().missing()).isEmpty();
        assertThat(Output.JSON.<JsonNode>valueToTree(reply)).isEqualTo(json);
    }
}
