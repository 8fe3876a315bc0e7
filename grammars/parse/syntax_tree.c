#include "grammars/parse/syntax_tree.h"

#include <string.h>

#include "grammars/parse/lexemes.h"
#include "grammars/tree-sitter-basic/src/scanner.h"

// After the generated header, which would otherwise leave out types that an older runtime lacks.
#include <tree_sitter/api.h>

// The densest text, such as `-(`, makes two nodes a byte.
enum {
    MAX_NODES = 4 * LINE_MAX_BYTES,
    MAX_SYMBOLS = 256
};

typedef struct {
    SyntaxRule rule;
    Token token;
} SymbolMeaning;

// A result as it lay in the parser's `nodes`, so its links hold again once it is copied back.
typedef struct {
    const Lexicon *lexicon;
    const Node *line;
    guint32 origin, failed_at;
    guint node_count;
    Node nodes[];
} CachedParse;

struct SyntaxParser {
    TSParser *parser;
    GHashTable *cache; // from the parsed text to a CachedParse; or NULL
    const SymbolMeaning *meanings;
    guint32 origin; // the listing's offset for byte 0 of the parsed text
    guint node_count;
    Node nodes[MAX_NODES];
};

static SymbolMeaning meaning_of(const char *symbol_name) {
    static const struct {
        const char *name;
        SymbolMeaning meaning;
    } known[] = {
#define X(name, text) {text, {RULE_##name, TOKEN_NONE}},
        SYNTAX_RULES(X)
#undef X
#define X(name, text) {text, {RULE_NONE, TOKEN_##name}},
            TOKENS(X)
#undef X
    };
    for (guint i = 0; i < G_N_ELEMENTS(known); i++) {
        if (strcmp(known[i].name, symbol_name) == 0)
            return known[i].meaning;
    }
    return (SymbolMeaning){RULE_NONE, TOKEN_NONE};
}

static const SymbolMeaning *symbol_meanings(void) {
    static SymbolMeaning meanings[MAX_SYMBOLS];
    static gsize filled;
    if (g_once_init_enter(&filled)) {
        guint count = ts_language_symbol_count(tree_sitter_basic());
        g_assert(count <= MAX_SYMBOLS);
        for (guint symbol = 0; symbol < count; symbol++)
            meanings[symbol] = meaning_of(ts_language_symbol_name(tree_sitter_basic(), symbol));
        g_once_init_leave(&filled, 1);
    }
    return meanings;
}

SyntaxParser *syntax_parser_new(void) {
    SyntaxParser *parser = g_new(SyntaxParser, 1);
    parser->parser = ts_parser_new();
    parser->meanings = symbol_meanings();
    parser->cache = NULL;
    if (!ts_parser_set_language(parser->parser, tree_sitter_basic()))
        g_error("this tree-sitter runtime can't load a parser of ABI 14");
    return parser;
}

SyntaxParser *syntax_parser_new_caching(void) {
    SyntaxParser *parser = syntax_parser_new();
    parser->cache = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return parser;
}

void syntax_parser_free(SyntaxParser *parser) {
    g_clear_pointer(&parser->cache, g_hash_table_unref);
    ts_parser_delete(parser->parser);
    g_free(parser);
}

static Node *copy_subtree(SyntaxParser *parser, TSTreeCursor *cursor) {
    g_assert(parser->node_count < MAX_NODES);
    TSNode source = ts_tree_cursor_current_node(cursor);
    SymbolMeaning meaning = parser->meanings[ts_node_symbol(source)];
    Node *node = &parser->nodes[parser->node_count++];
    *node = (Node){meaning.rule,
                   meaning.token,
                   {parser->origin + ts_node_start_byte(source), parser->origin + ts_node_end_byte(source)}};
    if (node->token != TOKEN_NONE || node->rule == RULE_NAME || !ts_tree_cursor_goto_first_child(cursor))
        return node;
    const Node **link = &node->child;
    do {
        Node *child = copy_subtree(parser, cursor);
        *link = child;
        link = &child->next;
    } while (ts_tree_cursor_goto_next_sibling(cursor));
    ts_tree_cursor_goto_parent(cursor);
    return node;
}

// The `unexpected` token runs to the end of the text. Without one, the text ended too soon.
static guint32 failure_offset(const SyntaxParser *parser, TSNode root, guint32 length) {
    TSNode last = ts_node_descendant_for_byte_range(root, length - 1, length);
    TSSymbol symbol = ts_node_symbol(last);
    bool unexpected = symbol < MAX_SYMBOLS && parser->meanings[symbol].token == TOKEN_UNEXPECTED;
    return parser->origin + (unexpected ? ts_node_start_byte(last) : length);
}

// The scanner can't look far enough ahead to tell an optional word from a name. So each name that starts like
// one gets another first letter, with which no keyword starts.
static void mask_optional_words(const Lexicon *lexicon, char *text, guint32 length) {
    g_autoptr(GArray) lexemes = lexemes_of(lexicon->dialect, text, (Span){0, length});
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, i);
        if (lexeme->kind == LEXEME_NAME && word_at(lexicon, text, lexeme->span))
            text[lexeme->span.start] = 'Q';
    }
}

static void cache_parse(SyntaxParser *parser, const Lexicon *lexicon, const char *text, const Node *line,
                        guint32 failed_at) {
    CachedParse *cached = g_malloc(sizeof *cached + parser->node_count * sizeof(Node));
    *cached = (CachedParse){lexicon, line, parser->origin, failed_at, parser->node_count};
    memcpy(cached->nodes, parser->nodes, parser->node_count * sizeof(Node));
    g_hash_table_insert(parser->cache, g_strdup(text), cached);
}

static const Node *restore_parse(SyntaxParser *parser, const CachedParse *cached, guint32 *failed_at) {
    guint32 shift = parser->origin - cached->origin;
    for (guint i = 0; i < cached->node_count; i++) {
        parser->nodes[i] = cached->nodes[i];
        parser->nodes[i].span =
            (Span){cached->nodes[i].span.start + shift, cached->nodes[i].span.end + shift};
    }
    if (!cached->line)
        *failed_at = cached->failed_at + shift;
    return cached->line;
}

static const Node *parse_after(char lead, SyntaxParser *parser, const Lexicon *lexicon, const char *text,
                               Span span, guint32 *failed_at) {
    g_return_val_if_fail(span_length(span) <= LINE_MAX_BYTES, NULL);
    char masked[LINE_MAX_BYTES + 2] = {lead};
    guint32 length = 1;
    for (guint32 at = span.start; at < span.end; at++)
        masked[length++] =
            (guint8)text[at] == PI_BYTE && lexicon->dialect->notation ? '~' : scanner_byte(text[at]);
    if (lexicon->has_optional_words)
        mask_optional_words(lexicon, masked, length);
    parser->origin = span.start - 1;
    parser->node_count = 0;

    const CachedParse *cached = parser->cache ? g_hash_table_lookup(parser->cache, masked) : NULL;
    if (cached && cached->lexicon == lexicon)
        return restore_parse(parser, cached, failed_at);

    basic_scanner_use(lexicon);
    TSTree *tree = ts_parser_parse_string(parser->parser, NULL, masked, length);
    TSNode root = ts_tree_root_node(tree);
    const Node *line = NULL;
    if (ts_node_has_error(root)) {
        *failed_at = failure_offset(parser, root, length);
    } else {
        TSTreeCursor cursor = ts_tree_cursor_new(root);
        line = copy_subtree(parser, &cursor)->child;
        ts_tree_cursor_delete(&cursor);
    }
    ts_tree_delete(tree);
    if (parser->cache)
        cache_parse(parser, lexicon, masked, line, line ? 0 : *failed_at);
    return line;
}

// The colon keeps a leading number from being read as a line number.
const Node *syntax_parse(SyntaxParser *parser, const Lexicon *lexicon, const char *text, Span span,
                         guint32 *failed_at) {
    return parse_after(':', parser, lexicon, text, span, failed_at);
}

const Node *syntax_parse_expression(SyntaxParser *parser, const Lexicon *lexicon, const char *text,
                                    Span span) {
    guint32 failed_at = 0;
    const Node *line = parse_after('?', parser, lexicon, text, span, &failed_at);
    const Node *print = line ? line->child : NULL;
    const Node *item = print && print->child ? print->child->next : NULL;
    return item && item->span.end == span.end ? item : NULL;
}
