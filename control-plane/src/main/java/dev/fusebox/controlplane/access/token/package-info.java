/** Tokens, roles and browser sign-ins, for REST and for the agent stream. */
@NullMarked
package dev.fusebox.controlplane.access.token;

import org.jspecify.annotations.NullMarked;
