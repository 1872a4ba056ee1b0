package dev.fusebox.controlplane.reporting.notification;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes a message in its target's format. */
@Singleton
class Payloads {
    private static final int SLACK_SECTION = 3000;

    private final ObjectMapper json;

    Payloads(ObjectMapper json) {
        this.json = json;
    }

    /** The credential is in the clear. */
    String write(Outbox.Claimed claimed, @Nullable String credential, Instant now) {
        Message message = claimed.message();
        Optional<String> link =
                Optional.ofNullable(claimed.dashboardUrl()).map(base -> base.replaceAll("/+$", "") + page(message));
        Object body = switch (claimed.format()) {
            case JSON -> signedJson(message, link);
            case SLACK -> slack(message, link);
            case PAGERDUTY -> PagerDutyEvent.of(message, Objects.requireNonNull(credential), link);
            case ALERTMANAGER -> List.of(AlertmanagerAlert.of(message, link, now));
        };
        return json.valueToTree(body).toString();
    }

    static String cut(String text, int characters) {
        return text.substring(
                0, text.offsetByCodePoints(0, Math.min(characters, text.codePointCount(0, text.length()))));
    }

    private ObjectNode signedJson(Message message, Optional<String> link) {
        ObjectNode fields = json.valueToTree(message);
        link.ifPresent(address -> fields.put("link", address));
        return fields;
    }

    /** Plain text, so that a name can neither ping a channel nor pass for a link. The fallback text is always markup. */
    private static Object slack(Message message, Optional<String> link) {
        String text = message.textWithEnvironment();
        List<Object> blocks = new ArrayList<>(List.of(section("plain_text", cut(text, SLACK_SECTION))));
        link.ifPresent(address -> blocks.add(section("mrkdwn", "<" + escaped(address) + "|Open Fusebox>")));
        message.fromCircuits(Message.NotifiedCircuit::runbook)
                .map(address -> "<" + escaped(address) + "|Runbook>")
                .filter(markup -> markup.length() <= SLACK_SECTION)
                .ifPresent(markup -> blocks.add(section("mrkdwn", markup)));
        return Map.of("text", escaped(text), "blocks", blocks);
    }

    private static String page(Message message) {
        if (message.dependency() != null) {
            return "/?search=" + URLEncoder.encode(message.dependency(), StandardCharsets.UTF_8);
        }
        if (message.type() == Message.MessageType.CHANGE_REQUESTED) {
            return "/approvals";
        }
        return message.override() == null ? "/" : "/overrides";
    }

    private static Object section(String type, String text) {
        return Map.of("type", "section", "text", Map.of("type", type, "text", text));
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }
}
