// A listing's bytes as the text of an editor, and back.
//
// Every byte is exactly one character, line ends included. So an offset into the listing is also an offset
// into the editor, and whatever is not edited is saved as it was read.
#pragma once

#include "grammars/dialect/dialect.h"

char *editor_text_from_bytes(const Dialect *dialect, const char *bytes, size_t length);

// NULL, with an error that names it, if the machine lacks one of the characters.
GString *editor_text_to_bytes(const Dialect *dialect, const char *text, size_t length, GError **error);

// The first line end in `bytes`, or LF if there is none. The result is static.
const char *line_end_of(const GString *bytes);

// Turns each CR LF, LF and CR into `line_end`.
void line_ends_replace(GString *bytes, const char *line_end);
