#include "app/gui/listing/theme.h"

static const struct {
    const char *light, *dark;
    bool is_bold;
} colour_looks[COLOUR_COUNT] = {
    [COLOUR_LINE_NUMBER] = {"#6b6a70", "#a5a4a0", true},
    [COLOUR_JUMP_TARGET] = {"#a34d00", "#ffb066"},
    [COLOUR_CONTROL] = {"#813d9c", "#dc8add", true},
    [COLOUR_KEYWORD] = {"#1a5fb4", "#78aeed", true},
    [COLOUR_FUNCTION] = {"#0b7285", "#5bc8af"},
    [COLOUR_NUMBER] = {"#b0245a", "#f5a3b5"},
    [COLOUR_STRING] = {"#1b7a43", "#8ff0a4"},
    [COLOUR_REMARK] = {"#77767b", "#9a9996"},
};

static const struct {
    const char *colour;
    float tint; // how strongly it fills the background; 0 for an underline
} mark_looks[MARK_COUNT] = {
    [MARK_NOTE] = {"#62a0ea"},
    [MARK_WARNING] = {"#e08a00"},
    [MARK_ERROR] = {"#ed333b"},
    [MARK_READ] = {"#3584e4", 0.18F},
    [MARK_WRITE] = {"#ff7800", 0.25F},
    [MARK_BREAKPOINT] = {"#e01b24", 0.15F},
    [MARK_CURRENT] = {"#f5c211", 0.42F},
    [MARK_FAILED] = {"#ed333b", 0.38F},
    [MARK_COMMENTED] = {"#2ec27e", 0.3F},
    [MARK_BLOCK] = {"transparent"},
};

GdkRGBA theme_mark_colour(Mark mark) {
    GdkRGBA colour;
    gdk_rgba_parse(&colour, mark_looks[mark].colour);
    return colour;
}

static void style_mark(GtkTextTag *tag, Mark mark, bool is_dark) {
    GdkRGBA colour = theme_mark_colour(mark);
    if (mark == MARK_BLOCK) {
        g_object_set(tag, "foreground-rgba", &colour, "scale", 0.75, NULL);
    } else if (mark_looks[mark].tint == 0) {
        g_object_set(tag, "underline", mark == MARK_NOTE ? PANGO_UNDERLINE_SINGLE : PANGO_UNDERLINE_ERROR,
                     "underline-rgba", &colour, NULL);
    } else {
        const float dark_yellow_tint = 0.22F; // any brighter, and pale text is lost on it
        colour.alpha = is_dark && mark == MARK_CURRENT ? dark_yellow_tint : mark_looks[mark].tint;
        g_object_set(tag, "background-rgba", &colour, NULL);
    }
}

void theme_style_tags(GtkTextTag *const colours[COLOUR_COUNT], GtkTextTag *const marks[MARK_COUNT],
                      bool is_dark) {
    for (Colour colour = COLOUR_PLAIN + 1; colour < COLOUR_COUNT; colour++)
        g_object_set(colours[colour], "foreground",
                     is_dark ? colour_looks[colour].dark : colour_looks[colour].light, "weight",
                     colour_looks[colour].is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL, "insert-hyphens",
                     FALSE, NULL);
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        style_mark(marks[mark], mark, is_dark);
}
