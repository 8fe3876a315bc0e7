// An array: one block, whose cells lie in the original's order, first subscript fastest.
//
// A string cell is NULL or owns a buffer just big enough. A numeric array that is used as memory, by GET, PUT
// or POKE, also keeps its bytes, since a float with a zero exponent has bits that its value does not show.
#pragma once

#include "grammars/dialect/dialect.h"
#include "interp/machine/inspect.h"
#include "interp/machine/slot.h"

struct Array {
    // For shortcuts. A subscript less `origin` is in range if its bits are below the bound's; a negative
    // number never is. The bounds are 0 for another rank, and while there is an image to keep up.
    guint64 bound_1d, bounds_2d[2];
    double origin;

    ArrayShape shape;
    ValueType type;
    NumberSystem system;
    LineNumber line;  // where it was made
    bool is_declared; // by DIM, rather than by its first use
    guint8 *image;    // may be NULL
    Slot cells[];
};

Array *array_new(const Dialect *dialect, ValueType type, ArrayShape shape);
Array *array_copy(const Array *array);
void array_free(Array *array);

// Either may be NULL.
bool array_equal(const Array *left, const Array *right);

// What a value of `type` takes in the original's memory; for a string, its descriptor.
size_t stored_size(NumberSystem system, ValueType type);
size_t array_stored_size(const Array *array);

// `value` has the array's type.
void array_set(Array *array, guint cell, Value value);

// The bytes of a numeric array. After writing any, call array_image_changed() with their range.
guint8 *array_image(Array *array);
void array_image_changed(Array *array, size_t offset, size_t size);
