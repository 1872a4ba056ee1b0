package dev.fusebox.cli.reply;

/** A link that signs a browser in. */
public record SignInLink(String path) {}
