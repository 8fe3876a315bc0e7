// The function keys' texts, and the line that shows them on row 25.
#include <stdio.h>
#include <string.h>

#include "interp/devices/pc/characters.h"

enum {
    FIELD_WIDTH = 8, // the key's digit, its text, and a blank
    SHOWN_LETTERS = 6,
    LEFT_ARROW = 0x1B,
};

void pc_keys_init(PcVideo *video) {
    static const char *const texts[PC_FUNCTION_KEYS] = {
        "LIST ",        "RUN\r",  "LOAD\"",  "SAVE\"", "CONT\r",
        ",\"LPT1:\"\r", "TRON\r", "TROFF\r", "KEY ",   "SCREEN 0,0,0\r",
    };
    for (int key = 0; key < PC_FUNCTION_KEYS; key++)
        pc_key_define(video, key + 1, texts[key], strlen(texts[key]));
}

static guint8 shown_form(guint8 byte) {
    if (byte == '\r')
        return LEFT_ARROW;
    return byte ? byte : ' ';
}

static guint8 label_attribute(const PcVideo *video) {
    if (!pc_mode_is_text(video->mode))
        return video->text.attribute;
    return video->text.attribute & 0x70 ? 0x07 : 0x70;
}

void pc_key_line_draw(PcVideo *video) {
    pc_clear_rows(video, PC_ROWS, PC_ROWS);
    for (int key = 0; key < video->mode->columns / FIELD_WIDTH; key++) {
        int column = key * FIELD_WIDTH + 1;
        pc_put_character(video, PC_ROWS, column, (PcCharacter){'0' + (key + 1) % 10, video->text.attribute});
        for (int i = 0; i < SHOWN_LETTERS; i++)
            pc_put_character(video, PC_ROWS, column + 1 + i,
                             (PcCharacter){shown_form(video->text.keys[key][i]), label_attribute(video)});
    }
}

BasicError pc_key_line(PcVideo *video, bool shown) {
    if (shown && video->text.bottom == PC_ROWS)
        return ERR_ILLEGAL_FUNCTION_CALL;
    if (shown)
        pc_key_line_draw(video);
    else
        pc_clear_rows(video, PC_ROWS, PC_ROWS);
    video->text.key_line_shown = shown;
    return ERR_NONE;
}

BasicError pc_key_define(PcVideo *video, int key, const char *bytes, size_t length) {
    if (!within(key, 1, PC_FUNCTION_KEYS))
        return ERR_ILLEGAL_FUNCTION_CALL;
    char *text = video->text.keys[key - 1];
    memset(text, 0, sizeof video->text.keys[0]);
    for (size_t i = 0; i < MIN(length, PC_KEY_TEXT_LIMIT) && bytes[i]; i++)
        text[i] = bytes[i];
    if (video->text.key_line_shown)
        pc_key_line_draw(video);
    return ERR_NONE;
}

const char *pc_key_text(const PcVideo *video, int key) {
    return within(key, 1, PC_FUNCTION_KEYS) ? video->text.keys[key - 1] : "";
}

void pc_key_list(PcVideo *video) {
    for (int key = 1; key <= PC_FUNCTION_KEYS; key++) {
        char line[32];
        int length = snprintf(line, sizeof line, "F%d %s", key, pc_key_text(video, key));
        for (int i = 0; i < length; i++)
            line[i] = shown_form(line[i]);
        pc_write(video, line, length);
        pc_newline(video);
    }
}
