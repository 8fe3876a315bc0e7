#include "grammars/parse/parse.h"

#include <string.h>

#include "grammars/parse/detect.h"

Program *program_parse(Listing *listing, const Dialect *dialect) {
    g_autoptr(SyntaxParser) parser = syntax_parser_new();
    Builder *builder = dialect ? builder_new(listing, dialect, parser) : detect_dialect(listing, parser);
    while (builder_has_more_lines(builder))
        builder_add_line(builder);
    return builder_finish(builder);
}

Program *program_parse_text(const char *text, const Dialect *dialect) {
    g_autoptr(Listing) listing = listing_from_text(text, strlen(text));
    return program_parse(listing, dialect);
}
