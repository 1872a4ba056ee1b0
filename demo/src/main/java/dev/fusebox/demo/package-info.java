/** A small shop whose services guard real HTTP calls, beside a control plane of its own. */
@NullMarked
package dev.fusebox.demo;

import org.jspecify.annotations.NullMarked;
