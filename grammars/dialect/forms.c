#include "grammars/dialect/forms.h"

#include <stdlib.h>

static FormCheck check_named(const FormTerm *term) {
    static const char *const names[] = {
#define X(name, text) [CHECK_##name] = (text),
        FORM_CHECKS(X)
#undef X
    };
    for (guint kind = CHECK_NONE + 1; kind < G_N_ELEMENTS(names); kind++) {
        if (term_is(term, names[kind]))
            return (FormCheck){kind, G_MININT16, G_MAXINT16};
    }
    const char *dots = g_strstr_len(term->text.bytes, term->text.length, "..");
    return dots ? (FormCheck){CHECK_INTEGER, strtol(term->text.bytes, NULL, 10), strtol(dots + 2, NULL, 10)}
                : (FormCheck){CHECK_NONE};
}

bool form_next_term(const char **terms, FormTerm *term) {
    const char *at = *terms + strspn(*terms, " ");
    if (!*at)
        return false;
    *terms = at + strcspn(at, " ");
    *term = (FormTerm){.is_peek = *at == '?', .subject = -1, .error = ERR_SYNTAX};
    at += term->is_peek;
    term->text = (Text){at, strcspn(at, " ?@/")};
    term->check = check_named(term);
    const char *mark = at + term->text.length;
    term->is_skipped = *mark == '?';
    if (*mark == '@')
        term->subject = strtol(mark + 1, NULL, 10);
    if (*mark == '/')
        term->error = strtol(mark + 1, NULL, 10);
    return true;
}

const SyntaxForm *dialect_form(const Dialect *dialect, Function function, Command command) {
    for (const SyntaxForm *form = dialect->forms; form && form->terms; form++) {
        if (form->function == function && form->command == command)
            return form;
    }
    return NULL;
}
