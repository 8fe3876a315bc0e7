#include "app/gui/model/wording.h"

char *count_abbreviate(guint64 count) {
    if (count < 1000)
        return g_strdup_printf("%u", (guint)count);
    const char *unit = "kMGTPE";
    for (; count >= 1000000; count /= 1000)
        unit++;
    guint whole = count / 1000, tenths = count % 1000 / 100;
    return whole < 10 ? g_strdup_printf("%u.%u%c", whole, tenths, *unit)
                      : g_strdup_printf("%u%c", whole, *unit);
}

char *count_group(guint64 count) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GUINT64_FORMAT, count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(text, FALSE);
}

char *clock_describe(gint64 microseconds) {
    gint64 tenths = microseconds / 100000;
    return g_strdup_printf("%" G_GINT64_FORMAT ":%02d.%d", tenths / 600, (int)(tenths / 10 % 60),
                           (int)(tenths % 10));
}

char *sentence_capitalise(const char *sentence) {
    char *text = g_strdup(sentence);
    text[0] = g_ascii_toupper(text[0]);
    return text;
}
