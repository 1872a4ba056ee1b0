package dev.fusebox.cli.reply;

/** A token that has just been made. */
public record NewToken(Token token, String secret) {}
