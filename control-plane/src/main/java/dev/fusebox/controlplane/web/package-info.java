/** Serves the dashboard's files. */
@NullMarked
package dev.fusebox.controlplane.web;

import org.jspecify.annotations.NullMarked;
