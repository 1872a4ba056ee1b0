package dev.fusebox.controlplane.platform.api;

import dev.fusebox.internal.format.Shape;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Puts the {@link Shape} in a static field into the API's description, under this name. So what reads a body also describes it. */
@Target(ElementType.FIELD)
@Retention(RetentionPolicy.RUNTIME)
public @interface RequestSchema {
    String value();
}
