/** What an experiment hands back: a table, a plot and its claims. */
@NullMarked
package dev.fusebox.experiments.report;

import org.jspecify.annotations.NullMarked;
