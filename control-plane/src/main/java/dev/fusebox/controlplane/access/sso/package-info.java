/** Single sign-on by OpenID Connect. The provider says who a person is, once, and an ordinary session follows. */
@NullMarked
package dev.fusebox.controlplane.access.sso;

import org.jspecify.annotations.NullMarked;
