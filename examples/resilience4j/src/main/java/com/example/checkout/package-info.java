/** A service that uses Resilience4j, and has joined Fusebox with no change to its code. */
@NullMarked
package com.example.checkout;

import org.jspecify.annotations.NullMarked;
