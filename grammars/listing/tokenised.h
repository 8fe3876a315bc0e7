// GW-BASIC's own files. After a mark byte, each line is a link, a number, tokens and a zero; a zero link ends
// them. Words have their low byte first.
#pragma once

#include "grammars/ast/program.h"

typedef enum {
    CODE_OCTAL = 0x0B,
    CODE_HEXADECIMAL = 0x0C,
    CODE_LINE_POINTER = 0x0D,
    CODE_LINE_NUMBER = 0x0E,
    CODE_BYTE = 0x0F,
    CODE_ZERO = 0x11,
    CODE_TEN = 0x1B,
    CODE_INTEGER = 0x1C,
    CODE_SINGLE = 0x1D,
    CODE_DOUBLE = 0x1F,
    CODE_DATA = 0x84,
    CODE_REM = 0x8F,
    CODE_ELSE = 0xA1,
    CODE_WHILE = 0xB1,
    CODE_APOSTROPHE = 0xD9,
    CODE_PLUS = 0xE9,
    CODE_FIRST_PREFIX = 0xFD,
} Code;

enum {
    MARK_TOKENISED = 0xFF,
    MARK_PROTECTED = 0xFE
};

// SAVE "NAME",P scrambles all but the mark. These turn one kind of file into the other, in place.
void tokenised_protect(guint8 *bytes, size_t size);
void tokenised_unprotect(guint8 *bytes, size_t size);

// A whole file.
GByteArray *tokenised_write(const Program *program);

void tokenised_append_constant(GByteArray *bytes, Number number);
void tokenised_append_line_number(GByteArray *bytes, LineNumber number);
