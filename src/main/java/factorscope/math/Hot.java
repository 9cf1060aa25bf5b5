package factorscope.math;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks an inner loop, in which no array that is passed in or read from a field is ever null. That
 * lets the JavaScript build find each array's storage once, and not at every use.
 */
@Target(ElementType.METHOD)
public @interface Hot {}
