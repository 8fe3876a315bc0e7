// The machine's word. The compiler knows the type of every slot, so a slot carries no tag.
//
// A string slot owns its buffer and assignment copies the bytes, so there is no heap to collect. Scalars and
// temporaries have room for the longest string and never allocate while the program runs.
#pragma once

#include "grammars/dialect/dialect.h"
#include "grammars/number/convert.h"
#include "grammars/number/wide.h"
#include "interp/value/value.h"

enum {
    STRING_CHUNK = 16 // every String has this much room after its bytes, so a short copy is one move
};

typedef struct {
    guint32 length;
    // Where the original would have it; see state/strings.h. Both are 0 until that is known.
    guint16 home;  // an address outside string space, or...
    guint16 depth; // ...how far it starts from the end of that
    char bytes[];
} String;

typedef struct Array Array;

typedef union {
    double number; // an integer or a single
    MbfDouble wide;
    String *string;
    Array *array; // NULL until it is dimensioned
    ValuePlace place;
    guint32 definition; // of an FN function: the statement after its DEF, or 0
} Slot;

static inline size_t string_size(size_t capacity) {
    return sizeof(String) + capacity + STRING_CHUNK;
}

// Empty, and terminated wherever it is first filled to. Free it with g_free().
static inline String *string_new(size_t capacity) {
    return g_malloc0(string_size(capacity));
}

static inline Text string_text(const String *string) {
    return (Text){string->bytes, string->length};
}

// `text` may lie inside `string`.
static inline void string_set(String *string, Text text) {
    memmove(string->bytes, text.bytes, text.length);
    string->length = text.length;
    string->home = string->depth = 0;
}

static inline Number slot_number(Slot slot, ValueType type) {
    return type == TYPE_DOUBLE ? number_of_wide(slot.wide) : (Number){.type = type, .value = slot.number};
}

static inline Slot slot_of_number(Number number) {
    return number.type == TYPE_DOUBLE ? (Slot){.wide = number.wide} : (Slot){.number = number.value};
}

// A double whose exponent is 0 has bits to spare. In a temporary that `may_be_narrow` they hold a narrower
// number and its type.
enum {
    NARROW_TYPE_SHIFT = 48,
    NARROW_VALUE_SHIFT = 32
};

static inline Slot slot_of_any_number(Number number) {
    if (number.type == TYPE_DOUBLE)
        return (Slot){.wide = wide_sign(number.wide) ? number.wide : (MbfDouble){0}};
    return (Slot){.wide = {(guint64)(number.type + 1) << NARROW_TYPE_SHIFT |
                           wide_from_single(number.value).bits >> NARROW_VALUE_SHIFT}};
}

static inline Number slot_any_number(Slot slot) {
    guint64 tag = slot.wide.bits >> NARROW_TYPE_SHIFT;
    if (tag == 0 || tag > TYPE_SINGLE + 1)
        return number_of_wide(slot.wide);
    return (Number){.type = tag - 1,
                    .value = wide_to_double((MbfDouble){slot.wide.bits << NARROW_VALUE_SHIFT})};
}

static inline Value slot_value(Slot slot, ValueType type) {
    if (type != TYPE_STRING)
        return value_of_number(slot_number(slot, type));
    return slot.string ? value_of_text(string_text(slot.string)) : value_initial(type);
}

// An array: one block, whose cells lie in the original's order, first subscript fastest.
//
// A string cell is NULL or owns a buffer just big enough. A numeric array that is used as memory, by GET, PUT
// or POKE, also keeps its bytes, since a float with a zero exponent has bits that its value does not show.

struct Array {
    // For opcodes. A subscript less `origin` is in range if its bits are below the bound's; a negative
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

size_t array_stored_size(const Array *array);

// `value` has the array's type.
void array_set(Array *array, guint cell, Value value);

// The bytes of a numeric array. After writing any, call array_image_changed() with their range.
guint8 *array_image(Array *array);
void array_image_changed(Array *array, size_t offset, size_t size);
