/** What operators' overrides mean for one endpoint. Not public API. */
@NullMarked
package dev.fusebox.internal.override;

import org.jspecify.annotations.NullMarked;
