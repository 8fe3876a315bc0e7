// A 72-column teletype. It keeps the last page of its paper for front ends to show.
//
// Control characters are sent but take no room. CR and LF are separate motions, and the carriage wraps only
// when a character is due past the last column.
#pragma once

#include "interp/devices/transcript.h"

enum {
    TELETYPE_COLUMNS = 72,
    TELETYPE_ROWS = 24,
};

typedef struct Teletype {
    char page[TELETYPE_ROWS][TELETYPE_COLUMNS];
    int row, column; // from 0
    Transcript transcript;
    guint64 scroll_count;
} Teletype;

Teletype *teletype_new(void);
Teletype *teletype_copy(const Teletype *teletype);
void teletype_free(Teletype *teletype);
bool teletype_equal(const Teletype *left, const Teletype *right);

void teletype_write(Teletype *teletype, const char *bytes, size_t length);
void teletype_newline(Teletype *teletype);
