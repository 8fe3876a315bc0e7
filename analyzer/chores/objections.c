#include "analyzer/chores/objections.h"

Objections objections_new(void) {
    return (Objections){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
}

void objections_clear(Objections *objections) {
    g_ptr_array_unref(objections->refusals);
    g_ptr_array_unref(objections->cautions);
}

bool objections_refuse(Objections *objections, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(objections->refusals, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    return false;
}

void objections_caution(Objections *objections, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(objections->cautions, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

char *count_of(gsize count, const char *noun) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GSIZE_FORMAT, count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    g_string_append_printf(text, " %s%s", noun, count == 1 ? "" : "s");
    return g_string_free(text, FALSE);
}
