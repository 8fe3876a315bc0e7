// A listing is bytes in its machine's character set. Each set maps its 256 bytes one to one onto Unicode,
// using private-use characters where a byte has no glyph of its own. No byte maps to a control character.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const gunichar2 *glyphs; // from byte 0
    guint count;
    guint repeated; // the bytes past `count` look like this many of the last ones, over and over
    const gunichar2
        *aliases; // pairs of a character and the byte that it also stands for, then 0; may be NULL
} Charset;

#define PRINTABLE_ASCII                                                                                      \
    u" !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"
#define CHARSET_ASCII u"␀␁␂␃␄␅␆␇␈␉␊␋␌␍␎␏␐␑␒␓␔␕␖␗␘␙␚␛␜␝␞␟" PRINTABLE_ASCII u"␡"

// The sets that more than one family of machines has.
extern const Charset charset_ascii;
extern const Charset charset_semigraphics;
extern const Charset charset_cp437;

gunichar charset_to_unicode(const Charset *charset, guint8 byte);

// The byte for which the character is an alias, or 0.
guint8 charset_alias(const Charset *charset, gunichar character);

// False if the set lacks the character. ASCII's control characters stand for themselves.
bool charset_from_unicode(const Charset *charset, gunichar character, guint8 *byte);

// The nearest thing that an ordinary font can show, one column wide; several bytes may share it.
gunichar charset_glyph(const Charset *charset, guint8 byte);

// Appends glyphs as UTF-8 that is safe to print on a terminal. A tab becomes a space.
void charset_append_glyphs(const Charset *charset, GString *out, const char *bytes, size_t length);

// "a curly quote (U+201C)": for the characters that word processors and web pages put in place of ASCII ones.
char *character_describe(gunichar character);

// The first byte of what such a character was before it was replaced, a space if it was nothing, or 0.
char character_plain_form(gunichar character);

enum {
    CHARACTER_SPELLING_SIZE = 8
};

// The nearest ASCII: all of that, a letter without its accent, or the letters of a ligature. NULL if there is
// none.
const char *character_spell_plainly(gunichar character, char buffer[CHARACTER_SPELLING_SIZE]);
