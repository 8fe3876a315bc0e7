#include "interp/devices/macro.h"

#include <math.h>
#include <string.h>

enum {
    POINTER_BYTES = 3,
    LARGEST_TYPE = 8, // a VARPTR$ starts with its type's size, which no name can
    MAX_NAME_LENGTH = 40,
    LARGEST_NUMBER = 65535,
};

void macro_open(MacroReader *reader, const char *bytes, size_t length, const MacroHost *host) {
    MacroFrame *frame = &reader->frames[0];
    reader->host = host;
    reader->depth = 0;
    reader->included_bytes = 0;
    reader->error = length > sizeof frame->string.bytes ? ERR_STRING_TOO_LONG : ERR_NONE;
    frame->position = 0;
    frame->string.length = reader->error ? 0 : length;
    if (frame->string.length > 0)
        memcpy(frame->string.bytes, bytes, length);
}

void macro_fail(MacroReader *reader, BasicError error) {
    if (!reader->error)
        reader->error = error;
}

bool macro_require(MacroReader *reader, bool condition) {
    if (!condition)
        macro_fail(reader, ERR_ILLEGAL_FUNCTION_CALL);
    return !reader->error;
}

static MacroFrame *current(MacroReader *reader) {
    return &reader->frames[reader->depth];
}

bool macro_is_used_up(MacroReader *reader) {
    return current(reader)->position == current(reader)->string.length;
}

int macro_peek(MacroReader *reader) {
    MacroFrame *frame = current(reader);
    while (frame->position < frame->string.length && frame->string.bytes[frame->position] == ' ')
        frame->position++;
    if (reader->error || frame->position == frame->string.length)
        return MACRO_END;
    return (guint8)g_ascii_toupper(frame->string.bytes[frame->position]);
}

int macro_take(MacroReader *reader) {
    int next = macro_peek(reader);
    if (next != MACRO_END)
        current(reader)->position++;
    return next;
}

bool macro_accept(MacroReader *reader, char wanted) {
    return macro_peek(reader) == wanted && macro_take(reader) == wanted;
}

static MacroVariable read_pointer(MacroReader *reader) {
    MacroFrame *frame = current(reader);
    MacroVariable variable = {true, frame->string.bytes + frame->position, POINTER_BYTES};
    if (macro_require(reader, frame->position + POINTER_BYTES <= frame->string.length))
        frame->position += POINTER_BYTES;
    return variable;
}

// variable: the three bytes of a VARPTR$ | name ;
static MacroVariable read_variable(MacroReader *reader, char name[MAX_NAME_LENGTH]) {
    if (within(macro_peek(reader), 0, LARGEST_TYPE))
        return read_pointer(reader);
    size_t length = 0;
    macro_require(reader, within(macro_peek(reader), 'A', 'Z'));
    while (macro_peek(reader) != ';' &&
           macro_require(reader, macro_peek(reader) != MACRO_END && length < MAX_NAME_LENGTH))
        name[length++] = macro_take(reader);
    macro_take(reader);
    return (MacroVariable){false, name, length};
}

void macro_include(MacroReader *reader) {
    char name[MAX_NAME_LENGTH];
    MacroVariable variable = read_variable(reader, name);
    if (reader->depth == MACRO_MAX_DEPTH - 1 || reader->included_bytes > MACRO_MAX_INCLUDED_BYTES)
        macro_fail(reader, ERR_OUT_OF_MEMORY);
    if (!macro_require(reader, reader->host != NULL))
        return;
    MacroFrame *frame = &reader->frames[++reader->depth];
    *frame = (MacroFrame){0};
    macro_fail(reader, reader->host->read_string(reader->host->context, variable, &frame->string));
    reader->included_bytes += frame->string.length;
}

int macro_next_command(MacroReader *reader) {
    for (;;) {
        macro_accept(reader, ';');
        int command = macro_take(reader);
        if (command == 'X')
            macro_include(reader);
        else if (command == MACRO_END && reader->depth > 0)
            reader->depth--;
        else
            return command;
    }
}

OptionalInt macro_digits(MacroReader *reader) {
    OptionalInt number = OMITTED;
    while (within(macro_peek(reader), '0', '9')) {
        number = GIVEN(number.value * 10 + macro_take(reader) - '0');
        macro_require(reader, number.value <= LARGEST_NUMBER);
    }
    return number;
}

double macro_variable(MacroReader *reader) {
    char name[MAX_NAME_LENGTH];
    MacroVariable variable = read_variable(reader, name);
    double value = 0;
    if (macro_require(reader, reader->host != NULL))
        macro_fail(reader, reader->host->read_number(reader->host->context, variable, &value));
    return value;
}

static int variable_value(MacroReader *reader) {
    double value = round(macro_variable(reader));
    if (!(value >= G_MININT16 && value <= G_MAXINT16))
        macro_fail(reader, ERR_OVERFLOW);
    return reader->error ? 0 : (int)value;
}

OptionalInt macro_optional_number(MacroReader *reader) {
    bool negative = macro_accept(reader, '-');
    bool is_signed = negative || macro_accept(reader, '+');
    OptionalInt number = macro_accept(reader, '=') ? GIVEN(variable_value(reader)) : macro_digits(reader);
    macro_require(reader, number.given || !is_signed);
    return negative ? GIVEN(-number.value) : number;
}

int macro_number(MacroReader *reader, int low, int high) {
    OptionalInt number = macro_optional_number(reader);
    return macro_require(reader, number.given && within(number.value, low, high)) ? number.value : low;
}
