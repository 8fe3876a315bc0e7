// A filter in front of jsonrpc-glib, for what its JSON parser does not survive.
//
// The parser recurses without a limit, ends a string at an escaped NUL, and makes invalid UTF-8 of a lone
// surrogate or an octal escape. So brackets that nest too deep are spoilt, which makes an ordinary parse
// error; NUL becomes its picture, which stands for that byte in every machine's character set; and the others
// are replaced. No length changes, so the framing is left to the library.
#pragma once

#include <gio/gio.h>

GInputStream *guarded_stream_new(GInputStream *base);
