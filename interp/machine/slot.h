// The machine's word. The compiler knows the type of every slot, so a slot carries no tag.
//
// A string slot owns its buffer and assignment copies the bytes, so there is no heap to collect. Scalars and
// temporaries have room for the longest string and never allocate while the program runs.
#pragma once

#include "interp/machine/value.h"

enum {
    STRING_CHUNK = 16 // every String has this much room after its bytes, so a short copy is one move
};

typedef struct {
    guint32 length;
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
}

static inline Number slot_number(Slot slot, ValueType type) {
    return type == TYPE_DOUBLE ? number_of_wide(slot.wide) : (Number){.type = type, .value = slot.number};
}

static inline Slot slot_of_number(Number number) {
    return number.type == TYPE_DOUBLE ? (Slot){.wide = number.wide} : (Slot){.number = number.value};
}

static inline Value slot_value(Slot slot, ValueType type) {
    if (type != TYPE_STRING)
        return value_of_number(slot_number(slot, type));
    return slot.string ? value_of_text(string_text(slot.string)) : value_initial(type);
}
