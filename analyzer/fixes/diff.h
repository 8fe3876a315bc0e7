// Edits as the hunks of a unified diff. They say where the changes are, so nothing needs to be compared.
#pragma once

#include "analyzer/fixes/edits.h"

// With a `charset` the rows are glyphs that are safe to print. Without one they are the text's own bytes, for
// `patch`, to which only LF ends a row.
void diff_append(GString *out, const GString *text, const GArray *edits, const Charset *charset);
