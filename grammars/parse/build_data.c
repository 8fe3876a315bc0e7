// The items of a DATA statement, as READ will find them.
#include "grammars/parse/builder.h"

static guint32 find(const char *text, Span rest, char wanted) {
    while (rest.start < rest.end && text[rest.start] != wanted)
        rest.start++;
    return rest.start;
}

static guint32 skip_blanks(const char *text, Span rest) {
    while (rest.start < rest.end && g_ascii_isspace(text[rest.start]))
        rest.start++;
    return rest.start;
}

// The item's span ends at its comma or at the end.
static DataItem read_item(const char *text, Span rest) {
    guint32 start = skip_blanks(text, rest);
    if (start == rest.end || text[start] != '"') {
        guint32 end = find(text, (Span){start, rest.end}, ',');
        return (DataItem){text + start, end - start, .span = {start, end}};
    }
    guint32 quote = find(text, (Span){start + 1, rest.end}, '"');
    Span after = {MIN(quote + 1, rest.end), rest.end};
    after.end = find(text, after, ',');
    return (DataItem){
        .bytes = text + start + 1,
        .length = quote - start - 1,
        .quoted = true,
        .malformed = skip_blanks(text, after) < after.end,
        .span = {start, after.end},
    };
}

void build_data(Builder *builder, Span items, Stmt *statement) {
    DataItem found[MAX_ITEMS];
    guint count = 0;
    do {
        found[count] = read_item(builder->program->text, items);
        items.start = found[count++].span.end + 1;
    } while (items.start <= items.end);
    statement->kind = STMT_DATA;
    statement->data.items = arena_copy(&builder->program->arena, found, count * sizeof *found);
    statement->data.count = count;
}
