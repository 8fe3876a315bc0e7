// Helps with typing into a view of a TypeinBasicBuffer: it numbers new lines, makes capitals, completes
// keywords, and puts a line in its place on Enter (model/typing.h). Pasted text is left as it is.
//
// The "enabled" property switches it all. "line-entered" (const char *summary) is emitted when Enter has
// changed another row.
#pragma once

#include "app/gui/listing/basic_buffer.h"

#define TYPEIN_TYPE_TYPING_AIDS (typein_typing_aids_get_type())
G_DECLARE_FINAL_TYPE(TypeinTypingAids, typein_typing_aids, TYPEIN, TYPING_AIDS, GObject)

TypeinTypingAids *typein_typing_aids_new(GtkSourceView *view);

// For when the view has been given a TypeinBasicBuffer.
void typein_typing_aids_follow_buffer(TypeinTypingAids *self);

// Shows the number that an empty row will get. `snapshot` is in the buffer's coordinates.
void typein_typing_aids_snapshot(TypeinTypingAids *self, GtkSnapshot *snapshot);
