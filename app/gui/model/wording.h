// Numbers and sentences as the window shows them. Every result is plain UTF-8.
#pragma once

#include <glib.h>

// At most four characters: 999, 1.2k, 34k, 5.6M.
char *count_abbreviate(guint64 count);

// 1,234,567
char *count_group(guint64 count);

// 1:05.2
char *clock_describe(gint64 microseconds);

char *sentence_capitalise(const char *sentence);
