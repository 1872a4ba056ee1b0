/** Serves the dashboard's files. */
@NullMarked
package dev.fusebox.controlplane.platform.web;

import org.jspecify.annotations.NullMarked;
