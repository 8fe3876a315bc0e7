// Line feeds that were typed inside a line. Saved as text, they look like rows without a number.
#pragma once

#include "grammars/listing/source.h"

// Joins to its line each row that plainly goes on from it, with the LF CR that the text format keeps in a
// line.
void line_feeds_join(TextSource *source);
