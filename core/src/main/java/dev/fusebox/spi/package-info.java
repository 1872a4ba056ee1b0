/** What adapters for frameworks, clients and tests build on. It stays compatible just as the rest of the API does. */
@NullMarked
package dev.fusebox.spi;

import org.jspecify.annotations.NullMarked;
