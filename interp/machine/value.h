// What a program computes with, and where it keeps it.
#pragma once

#include <string.h>

#include "grammars/number/number.h"

enum {
    STRING_LIMIT = 255
};

// Borrowed bytes in the machine's character set; not terminated.
typedef struct {
    const char *bytes;
    size_t length;
} Text;

// The text of a value that comes from a machine is good until that machine changes.
typedef struct {
    bool is_text;
    union {
        Number number;
        Text text;
    };
} Value;

// Stands for one variable or array. It means the same in a machine and in the copies made of it afterwards.
typedef guint32 SlotId;
#define NO_SLOT ((SlotId)G_MAXUINT32)

enum {
    NO_CELL = -1
};

// A scalar, a whole array, or one cell of an array. Cells are numbered from 0, first subscript fastest.
typedef struct {
    SlotId slot;
    gint32 cell;
} ValuePlace;

static inline Text text_of(const char *terminated) {
    return (Text){terminated, strlen(terminated)};
}

// -1, 0 or 1. Most strings differ early, so a loop beats a call to memcmp.
static inline int text_compare(Text left, Text right) {
    size_t shared = MIN(left.length, right.length);
    for (size_t i = 0; i < shared; i++) {
        if (left.bytes[i] != right.bytes[i])
            return (guint8)left.bytes[i] < (guint8)right.bytes[i] ? -1 : 1;
    }
    return (left.length > right.length) - (left.length < right.length);
}

static inline Value value_of_number(Number number) {
    return (Value){.number = number};
}

static inline Value value_of_text(Text text) {
    return (Value){.is_text = true, .text = text};
}

// 0 or "".
Value value_initial(ValueType type);
bool value_is_initial(Value value);
bool value_equal(Value left, Value right);
