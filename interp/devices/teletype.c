#include "interp/devices/teletype.h"

#include <string.h>

Teletype *teletype_new(void) {
    Teletype *teletype = g_new0(Teletype, 1);
    memset(teletype->page, ' ', sizeof teletype->page);
    return teletype;
}

Teletype *teletype_copy(const Teletype *teletype) {
    Teletype *copy = g_memdup2(teletype, sizeof *teletype);
    copy->transcript = transcript_copy(&teletype->transcript);
    return copy;
}

void teletype_free(Teletype *teletype) {
    transcript_clear(&teletype->transcript);
    g_free(teletype);
}

bool teletype_equal(const Teletype *left, const Teletype *right) {
    return left->row == right->row && left->column == right->column &&
           memcmp(left->page, right->page, sizeof left->page) == 0;
}

static void feed_paper(Teletype *teletype) {
    if (teletype->row < TELETYPE_ROWS - 1) {
        teletype->row++;
        return;
    }
    teletype->scroll_count++;
    memmove(teletype->page, teletype->page + 1, sizeof teletype->page - TELETYPE_COLUMNS);
    memset(teletype->page[teletype->row], ' ', TELETYPE_COLUMNS);
}

void teletype_newline(Teletype *teletype) {
    feed_paper(teletype);
    teletype->column = 0;
    transcript_newline(&teletype->transcript);
}

static void obey(Teletype *teletype, guint8 control) {
    if (control == '\r')
        teletype->column = 0;
    if (control == '\n')
        feed_paper(teletype);
    transcript_control(&teletype->transcript, control);
}

static void strike(Teletype *teletype, guint8 byte) {
    if (teletype->column == TELETYPE_COLUMNS)
        teletype_newline(teletype);
    if (byte != ' ') // a space leaves earlier ink alone
        teletype->page[teletype->row][teletype->column] = byte;
    transcript_print(&teletype->transcript, teletype->column++, byte);
}

void teletype_write(Teletype *teletype, const char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if ((guint8)bytes[i] < ' ')
            obey(teletype, bytes[i]);
        else
            strike(teletype, bytes[i]);
    }
}
