#include "analyzer/rules/pasted.h"

Pasted pasted_at(const Program *program, Span rest) {
    const char *text = program->text + rest.start;
    if ((guint8)*text < 128)
        return (Pasted){0};
    gunichar character = g_utf8_get_char_validated(text, span_length(rest));
    if (g_unichar_validate(character))
        return (Pasted){character, {rest.start, g_utf8_next_char(text) - program->text}};
    Span byte = {rest.start, rest.start + 1};
    switch ((guint8)*text) {
    case 0x93: return (Pasted){0x201C, byte};
    case 0x94: return (Pasted){0x201D, byte};
    case 0xA0: return (Pasted){0x00A0, byte};
    default: return (Pasted){0};
    }
}

void explain_pasted(Finding *finding, Pasted pasted) {
    char plain = character_plain_form(pasted.character);
    if (plain)
        finding_offer(finding, (Fix){pasted.span, g_strndup(&plain, 1)});
    if (plain == ' ')
        finding_explain(finding,
                        "It comes from a web page or a word processor. Type an ordinary space instead.");
    else if (plain)
        finding_explain(finding, "It comes from a web page or a word processor. Type `%c` instead.", plain);
}
