#include "interp/devices/render/looks.h"

#include "interp/devices/pc/state.h"

enum {
    BLACK,
    GREEN,
    DARK_GREEN = 9,
    DARK_ORANGE,
    LIGHT_ORANGE,
};

Inks pc_inks(const PcVideo *video, guint8 attribute) {
    if (video->registers.blink)
        return (Inks){attribute & 0x0F, attribute >> 4 & 7, attribute & 0x80};
    return (Inks){attribute & 0x0F, attribute >> 4};
}

Inks mc10_inks(const Mc10Screen *screen, guint8 byte) {
    if (byte & 0x80)
        return (Inks){(byte >> 4 & 7) + 1, BLACK};
    int dark = screen->orange ? DARK_ORANGE : DARK_GREEN, light = screen->orange ? LIGHT_ORANGE : GREEN;
    return byte & 0x40 ? (Inks){dark, light} : (Inks){light, dark};
}

Rgb mc10_rgb(int colour) {
    static const Rgb palette[MC10_COLOURS] = {
        0x000000, 0x1CD510, 0xE8E83C, 0x2A22C8, 0xB4141E, 0xF0F0E6, // black, green, yellow, blue, red, buff
        0x14C896, 0xE632DC, 0xF07814, 0x003400, 0x3C1400, 0xFFB43C, // cyan, magenta, orange
    };
    return palette[colour];
}

// The 64 glyphs are ASCII's @ to _, then space to ?, with arrows in place of ^ and _.
guint8 mc10_letter(guint8 byte) {
    int glyph = byte & 0x3F;
    int letter = glyph < 0x20 ? glyph + 0x40 : glyph;
    if (letter == '^')
        return 0x18;
    return letter == '_' ? 0x1B : letter;
}
