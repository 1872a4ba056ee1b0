/** The FUSEBOX_* variables, and the files and addresses that they name. */
@NullMarked
package dev.fusebox.controlplane.process.settings;

import org.jspecify.annotations.NullMarked;
