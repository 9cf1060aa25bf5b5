package factorscope.language;

/**
 * Supplied data that is a plain vector or matrix, row by row in part of an array.
 *
 * @param numbers NaN stands for a missing entry
 * @param rows 0 for a vector
 */
public record Packed(double[] numbers, int from, int rows, int columns) {}
