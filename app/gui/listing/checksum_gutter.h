// The column of the margin that shows each line's checksum, and whether it is the printed one.
#pragma once

#include "app/gui/listing/document.h"

#define TYPEIN_TYPE_CHECKSUM_GUTTER (typein_checksum_gutter_get_type())
G_DECLARE_FINAL_TYPE(TypeinChecksumGutter, typein_checksum_gutter, TYPEIN, CHECKSUM_GUTTER,
                     GtkSourceGutterRendererText)

// For after any change to the document. It is hidden with a NULL `document`, or one with no proofreader.
void typein_checksum_gutter_update(TypeinChecksumGutter *self, TypeinDocument *document);

// NULL if the row has no sum.
char *typein_checksum_gutter_describe(TypeinChecksumGutter *self, int row);
