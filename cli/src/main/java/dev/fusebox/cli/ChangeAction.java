package dev.fusebox.cli;

import picocli.CommandLine.Mixin;

/** A command whose change may be dangerous, and can be followed until the agents run it. */
@SuppressWarnings("NullAway.Init")
abstract class ChangeAction extends RemoteAction {
    @Mixin
    WaitOptions waiting;

    @Mixin
    Confirmation confirmation;
}
