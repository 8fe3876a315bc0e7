// COLOR and PALETTE. A pixel or an attribute holds a colour; the palette gives each colour a hue.
#include "interp/devices/pc/state.h"

enum {
    WHITE = 15,
    CGA_BRIGHT = 0x10,
    CGA_COOL = 0x20, // cyan, magenta and white, not green, red and brown
};

// The 16 hues of the CGA among the EGA's 64, whose bits are rgbRGB.
static const guint8 standard_hues[16] = {0, 1, 2, 3, 4, 5, 20, 7, 56, 57, 58, 59, 60, 61, 62, 63};

guint32 pc_colour_rgb(const PcVideo *video, int colour) {
    int hue = video->registers.palette[colour];
    if (video->mode->hues == 16)
        hue = standard_hues[hue];
    guint32 rgb = 0;
    for (int gun = 2; gun >= 0; gun--)
        rgb = rgb << 8 | ((hue >> gun & 1) * 0xAA + (hue >> (gun + 3) & 1) * 0x55);
    return rgb;
}

void pc_select_cga_colours(PcVideo *video, guint8 bits) {
    guint8 *palette = video->registers.palette;
    if (video->mode->bits == 1)
        palette[1] = bits & 0x0F;
    if (video->mode->bits != 2)
        return;
    palette[0] = bits & 0x0F;
    for (int colour = 1; colour < 4; colour++)
        palette[colour] = 2 * colour + (bits & CGA_COOL ? 1 : 0) + (bits & CGA_BRIGHT ? 8 : 0);
}

void pc_palette_reset(PcVideo *video) {
    for (int colour = 0; colour < 16; colour++)
        video->registers.palette[colour] = video->mode->hues == 16 ? colour : standard_hues[colour];
    pc_select_cga_colours(video, video->mode->bits == 1 ? WHITE : CGA_BRIGHT | CGA_COOL);
}

void pc_colours_enter_mode(PcVideo *video) {
    pc_palette_reset(video);
    video->registers.blink = true;
    video->text.attribute = pc_mode_is_text(video->mode) ? 7 : pc_mode_colours(video->mode) - 1;
}

// An attribute's bits are blink, three of background, and four of foreground.
static BasicError color_text(PcVideo *video, OptionalInt foreground, OptionalInt background,
                             OptionalInt border) {
    if (!omitted_or_within(foreground, 0, 31) || !omitted_or_within(background, 0, 15) ||
        !omitted_or_within(border, 0, 15))
        return ERR_ILLEGAL_FUNCTION_CALL;
    int *attribute = &video->text.attribute;
    if (foreground.given)
        *attribute = (*attribute & 0x70) | (foreground.value & 0x0F) | (foreground.value & 0x10) << 3;
    if (background.given)
        *attribute = (*attribute & 0x8F) | (background.value & 7) << 4;
    return ERR_NONE;
}

static BasicError color_cga(PcVideo *video, OptionalInt background, OptionalInt palette) {
    if (!omitted_or_within(background, 0, 255) || !omitted_or_within(palette, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    int hue = optional_or(background, video->registers.palette[0]) & 0x0F;
    if (palette.given)
        pc_select_cga_colours(video, CGA_BRIGHT | (palette.value & 1 ? CGA_COOL : 0));
    video->registers.palette[0] = hue;
    return ERR_NONE;
}

static BasicError color_foreground(PcVideo *video, OptionalInt foreground, OptionalInt background) {
    if (!omitted_or_within(foreground, 1, 15) || !omitted_or_within(background, 0, video->mode->hues - 1))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (foreground.given)
        video->text.attribute = video->drawing.pen = MIN(foreground.value, pc_mode_colours(video->mode) - 1);
    if (background.given)
        video->registers.palette[0] = background.value;
    return ERR_NONE;
}

BasicError pc_color(PcVideo *video, OptionalInt first, OptionalInt second, OptionalInt third) {
    if (!(first.given || second.given || third.given) || !omitted_or_within(third, 0, 255))
        return ERR_ILLEGAL_FUNCTION_CALL;
    switch (video->mode->color_form) {
    case PC_COLOR_TEXT: return color_text(video, first, second, third);
    case PC_COLOR_CGA: return color_cga(video, first, second);
    case PC_COLOR_FOREGROUND: return color_foreground(video, first, second);
    default: return ERR_ILLEGAL_FUNCTION_CALL;
    }
}

static bool is_hue(const PcVideo *video, int hue) {
    return within(hue, -1, video->mode->hues - 1);
}

BasicError pc_palette(PcVideo *video, int colour, int hue) {
    if (!within(colour, 0, pc_mode_colours(video->mode) - 1) || !is_hue(video, hue))
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (hue >= 0)
        video->registers.palette[colour] = hue;
    return ERR_NONE;
}

BasicError pc_palette_using(PcVideo *video, const gint16 *hues, size_t count) {
    int colours = pc_mode_colours(video->mode);
    if (count < (size_t)colours)
        return ERR_ILLEGAL_FUNCTION_CALL;
    for (int colour = 0; colour < colours; colour++)
        if (!is_hue(video, hues[colour]))
            return ERR_ILLEGAL_FUNCTION_CALL;
    for (int colour = 0; colour < colours; colour++)
        pc_palette(video, colour, hues[colour]);
    return ERR_NONE;
}
