// Writes a file so that a reader, or a crash, finds either all of the old one or all of the new.
#pragma once

#include <glib.h>
#include <stdbool.h>

// An existing file keeps its mode and, where that is allowed, its owner; a link stays a link. A read-only
// file is refused. Error messages name the cause.
bool replace_file(const char *path, const char *bytes, gsize size, GError **error);
