package dev.fusebox;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Guards a bean's method, in Spring or Quarkus. A method that cannot be guarded whole, or whose fallback does not fit,
 * stops the application from starting.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Guarded {
    /** The endpoint, as {@code dependency/operation}. */
    String value();

    /** As {@link Guard#idempotent}: only then is it ever retried. */
    boolean idempotent() default false;

    /** As {@link Guard#isolated}. */
    boolean isolated() default false;

    /** As {@link Guard#hedged}. A method that returns a stream, such as a Flux or a Multi, cannot have it. */
    boolean hedged() default false;

    /** As {@link Guard#uninterruptible}. */
    boolean uninterruptible() default false;

    /**
     * The name of one or more methods of the same class, with the same return type. Each takes the same parameters, or an
     * exception, or both with the exception last. The one whose type of exception is closest to the failure is called, and
     * if none takes the failure it goes to the caller.
     */
    String fallback() default "";
}
