#include "interp/devices/transcript.h"

Transcript transcript_copy(const Transcript *transcript) {
    Transcript copy = *transcript;
    if (transcript->text)
        copy.text = g_string_new_len(transcript->text->str, transcript->text->len);
    return copy;
}

void transcript_clear(Transcript *transcript) {
    if (transcript->text)
        g_string_free(transcript->text, TRUE);
    *transcript = (Transcript){0};
}

static void append(Transcript *transcript, guint8 byte) {
    if (!transcript->text)
        transcript->text = g_string_new(NULL);
    if (transcript->text->len >= TRANSCRIPT_LIMIT)
        g_string_erase(transcript->text, 0, TRANSCRIPT_LIMIT / 2);
    g_string_append_c(transcript->text, byte);
}

// -1 if there is none.
static int last_byte(const Transcript *transcript) {
    size_t size = transcript_size(transcript);
    return size ? (guint8)transcript->text->str[size - 1] : -1;
}

static void drop_last_byte(Transcript *transcript) {
    g_string_truncate(transcript->text, transcript->text->len - 1);
}

void transcript_print(Transcript *transcript, int column, guint8 byte) {
    if (column < transcript->column || (transcript->left_row && transcript->column > 0))
        transcript_newline(transcript);
    for (; transcript->column < column; transcript->column++)
        append(transcript, ' ');
    append(transcript, byte);
    transcript->column++;
    transcript->left_row = false;
}

void transcript_control(Transcript *transcript, guint8 byte) {
    if (byte == '\n' && last_byte(transcript) == '\r')
        drop_last_byte(transcript);
    if (byte == '\r')
        transcript->column = 0;
    append(transcript, byte);
}

void transcript_newline(Transcript *transcript) {
    append(transcript, '\n');
    transcript->column = 0;
    transcript->left_row = false;
}

void transcript_leave_row(Transcript *transcript) {
    transcript->left_row = true;
}

void transcript_rub_out(Transcript *transcript) {
    if (transcript->column == 0 || transcript->left_row)
        return;
    transcript->column--;
    if (last_byte(transcript) >= ' ') {
        drop_last_byte(transcript);
        return;
    }
    for (const char *byte = "\b \b"; *byte; byte++)
        append(transcript, *byte);
}

size_t transcript_size(const Transcript *transcript) {
    return transcript->text ? transcript->text->len : 0;
}

GBytes *transcript_take(Transcript *transcript) {
    if (!transcript->text)
        return g_bytes_new_static("", 0);
    return g_string_free_to_bytes(g_steal_pointer(&transcript->text));
}
