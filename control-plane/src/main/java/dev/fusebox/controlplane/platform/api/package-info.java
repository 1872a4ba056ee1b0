/** What all the REST routes share: problems, request bodies, paging and the OpenAPI description. */
@NullMarked
package dev.fusebox.controlplane.platform.api;

import org.jspecify.annotations.NullMarked;
