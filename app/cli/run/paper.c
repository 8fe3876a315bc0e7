#include "app/cli/run/paper.h"

// On a screen, a control character that is printed at all is a picture.
static bool is_control(const Dialect *dialect, char byte) {
    return dialect->hardware == HARDWARE_TELETYPE ? g_ascii_iscntrl(byte) : byte == '\n';
}

static bool is_kept(char control, PaperUse use) {
    return use == PAPER_FOR_FILE ? control != KEY_ESCAPE : control && strchr("\a\b\t\n\r", control);
}

void paper_append(GString *out, const Dialect *dialect, GBytes *transcript, PaperUse use) {
    gsize size;
    const char *bytes = g_bytes_get_data(transcript, &size);
    for (gsize i = 0; i < size; i++) {
        if (g_ascii_isprint(bytes[i]) || (is_control(dialect, bytes[i]) && is_kept(bytes[i], use)))
            g_string_append_c(out, bytes[i]);
        else if (!is_control(dialect, bytes[i]))
            charset_append_glyphs(dialect->charset, out, &bytes[i], 1);
    }
}

GString *paper_take(Machine *machine, PaperUse use) {
    g_autoptr(GBytes) transcript = console_take_transcript(machine_console(machine));
    GString *text = g_string_new(NULL);
    paper_append(text, machine_location(machine).program->dialect, transcript, use);
    return text;
}
