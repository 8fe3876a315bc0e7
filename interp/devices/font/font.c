#include "interp/devices/font/font.h"

#include <string.h>

#include "interp/devices/font/art.h"

// Thickens each stroke to the right, unless that would close a gap.
static void embolden(Glyph *glyph) {
    for (int y = 0; y < ART_ROWS; y++)
        glyph->rows[y] |= glyph->rows[y] >> 1 & ~(glyph->rows[y] << 1);
}

// Repeats the rows that are mostly upright strokes, so that bars stay thin.
static Glyph stretch(const Glyph *glyph) {
    static const int source[] = {0, 1, 1, 2, 3, 4, 5, 5, 6, 7};
    enum {
        TOP_MARGIN = 2
    };
    Glyph tall = {0};
    for (size_t y = 0; y < G_N_ELEMENTS(source); y++)
        tall.rows[TOP_MARGIN + y] = glyph->rows[source[y]];
    return tall;
}

Glyph font_pc_glyph(guint8 byte, int height) {
    Glyph glyph = {0};
    if (art_box(byte, height, &glyph))
        return glyph;
    if (art_letter(byte, &glyph))
        embolden(&glyph);
    else
        art_picture(byte, &glyph);
    return height > ART_ROWS ? stretch(&glyph) : glyph;
}

Glyph font_light_glyph(guint8 byte) {
    enum {
        TOP_MARGIN = 3
    };
    Glyph art = {0}, glyph = {0};
    if (!art_letter(byte, &art))
        art_picture(byte, &art);
    memcpy(glyph.rows + TOP_MARGIN, art.rows, ART_ROWS);
    return glyph;
}

gunichar font_pc_character(guint8 byte) {
    static const gunichar low[] = U" ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
    static const gunichar high[] = U"⌂"
                                   U"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒ"
                                   U"áíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
                                   U"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀"
                                   U"αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";
    if (byte < ' ')
        return low[byte];
    return byte < 0x7F ? byte : high[byte - 0x7F];
}
