package dev.fusebox.cli;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** A command that asks the control plane. */
@SuppressWarnings("NullAway.Init")
abstract class RemoteAction extends Action {
    @Option(names = "--url", paramLabel = "URL", description = "The control plane, in place of FUSEBOX_URL.")
    @Nullable
    String url;

    @Mixin
    Output output;

    private @Nullable ControlPlane controlPlane;

    ControlPlane api() {
        if (controlPlane == null) {
            // Only the commands that can make a dangerous change have the option.
            Confirmation confirmation = spec.mixins().values().stream()
                    .map(CommandSpec::userObject)
                    .filter(Confirmation.class::isInstance)
                    .map(Confirmation.class::cast)
                    .findFirst()
                    .orElseGet(Confirmation::new);
            controlPlane = new ControlPlane(
                    ServerAccess.of(url, program().environment),
                    confirmation.given,
                    risks -> confirmation.ask(risks, this));
        }
        return controlPlane;
    }

    /** Prints the data if a script asked for it, and else runs what shows it to a person. */
    void show(Object data, Runnable forPeople) {
        if (!output.print(data, out())) {
            forPeople.run();
        }
    }

    <T> void list(List<Reply<T>> items, Table<T> table, String ifNone) {
        show(Map.of("items", items), () -> {
            if (items.isEmpty()) {
                say(ifNone);
            } else {
                table.print(Reply.values(items), out());
            }
        });
    }
}
