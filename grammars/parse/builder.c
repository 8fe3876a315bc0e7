#include "grammars/parse/builder.h"

Builder *builder_new(Listing *listing, const Dialect *dialect, SyntaxParser *parser) {
    Program *program = g_atomic_rc_box_new0(Program);
    program->dialect = dialect;
    program->listing = listing_ref(listing);
    program->text = listing->text->str;
    program->lines = g_new(Line, listing->lines->len);

    Builder *builder = g_new0(Builder, 1);
    builder->program = program;
    builder->lexicon = dialect_lexicon(dialect);
    builder->parser = parser;
    builder->style = listing_style(listing, dialect);
    builder->statements = g_array_new(FALSE, FALSE, sizeof(Stmt));
    builder->names = g_ptr_array_new();
    builder->names_by_text = g_hash_table_new(g_str_hash, g_str_equal);
    return builder;
}

void builder_free(Builder *builder) {
    g_clear_pointer(&builder->program, program_unref);
    g_array_unref(builder->statements);
    g_ptr_array_unref(builder->names);
    g_hash_table_unref(builder->names_by_text);
    g_free(builder);
}

// `unknown` gains the Span of each escape that is not known, and may be NULL.
static GString *decode(const Builder *builder, Span span, GArray *unknown) {
    const Program *program = builder->program;
    GString *bytes = g_string_new(NULL);
    while (span.start < span.end) {
        bool is_known = false;
        Text rest = {program->text + span.start, span_length(span)};
        Span piece = {span.start,
                      span.start + program->dialect->notation->read(builder->style, rest, bytes, &is_known)};
        if (unknown && !is_known)
            g_array_append_val(unknown, piece);
        span.start = piece.end;
    }
    return bytes;
}

// In a text file, a CR follows a line feed that is inside a line.
static Text without_returns(Builder *builder, Text text) {
    char *bytes = arena_new(&builder->program->arena, char, text.length + 1);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] != '\r')
            bytes[length++] = text.bytes[i];
    }
    return (Text){bytes, length};
}

Text builder_decode(Builder *builder, Span span) {
    const Program *program = builder->program;
    Text text = {program->text + span.start, span_length(span)};
    if (program->dialect->has_line_feeds && program->listing->format == &format_text &&
        memchr(text.bytes, '\r', text.length))
        return without_returns(builder, text);
    if (!builder->program->dialect->notation)
        return text;
    g_autoptr(GString) bytes = decode(builder, span, NULL);
    return (Text){arena_copy(&builder->program->arena, bytes->str, bytes->len + 1), bytes->len};
}

static void find_unknown_escapes(Builder *builder) {
    Program *program = builder->program;
    g_autoptr(GArray) unknown = g_array_new(FALSE, FALSE, sizeof(Span));
    for (guint i = 0; i < program->line_count; i++) {
        g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, program->lines[i].span);
        for (guint k = 0; k < lexemes->len; k++) {
            const Lexeme *lexeme = lexeme_at(lexemes, k);
            if (lexeme->kind == LEXEME_STRING || lexeme->kind == LEXEME_DATA)
                g_string_free(decode(builder, lexeme->span, unknown), TRUE);
        }
    }
    program->unknown_escape_count = unknown->len;
    if (unknown->len > 0)
        program->unknown_escapes = arena_copy(&program->arena, unknown->data, unknown->len * sizeof(Span));
}

Program *builder_finish(Builder *builder) {
    if (builder->program->dialect->notation)
        find_unknown_escapes(builder);
    Program *program = g_steal_pointer(&builder->program);
    program->statement_count = builder->statements->len;
    program->statements = g_array_steal(builder->statements, NULL);
    program->name_count = builder->names->len;
    program->names = (Name **)g_ptr_array_steal(builder->names, NULL);
    builder_free(builder);
    link_statements(program);
    return program;
}

void builder_fault(Builder *builder, Fault fault) {
    if (!builder->faulted)
        builder->fault = fault;
    builder->faulted = true;
}

void builder_reject(Builder *builder, const Node *node) {
    builder_fault(builder, (Fault){FAULT_UNEXPECTED, node->span.start});
}

void builder_require_extended(Builder *builder, const Node *node, Keyword subject) {
    const Dialect *dialect = builder->program->dialect;
    for (const Keyword *keyword = dialect->extended_keywords; keyword && *keyword; keyword++) {
        if (*keyword == subject)
            return;
    }
    if (!dialect->extended_statements)
        builder_fault(builder, (Fault){FAULT_NOT_IN_DIALECT, node->span.start, subject});
}

void builder_check_stub(Builder *builder, Keyword keyword, Span span) {
    const Program *program = builder->program;
    if (program->dialect->stub_keywords &&
        (program->text[span.start] == '&' || dialect_has_stub(program->dialect, keyword)))
        builder_fault(builder, (Fault){FAULT_NEEDS_ADD_ON, span.start, keyword});
}

const Word *builder_word(const Builder *builder, const Node *keyword) {
    const char *text = builder->program->text;
    Span span = keyword->span;
    return word_at(builder->lexicon, text,
                   (Span){span.start, span.end + (text[span.end] == '(')}); // for SCRN(
}

ExprList builder_list(Builder *builder, const Expr *const *items, guint count) {
    return (ExprList){arena_copy(&builder->program->arena, items, count * sizeof *items), count};
}

bool builder_try(Builder *builder, Span span) {
    guint kept = builder->statements->len;
    guint32 failed_at = 0;
    const Node *line =
        syntax_parse(builder->parser, builder->lexicon, builder->program->text, span, &failed_at);
    builder->faulted = false;
    if (line)
        build_statements(builder, line);
    else
        builder_fault(builder,
                      (Fault){failed_at == span.end ? FAULT_INCOMPLETE : FAULT_UNEXPECTED, failed_at});
    if (builder->faulted)
        g_array_set_size(builder->statements, kept);
    return !builder->faulted;
}

const Expr *builder_try_expression(Builder *builder, Span span) {
    const Node *node =
        syntax_parse_expression(builder->parser, builder->lexicon, builder->program->text, span);
    builder->faulted = false;
    const Expr *expression = node && node_is_expression(node) ? build_expression(builder, node) : NULL;
    return builder->faulted ? NULL : expression;
}

// A string is an expression, and is never taken for a name or a line.
bool builder_would_take_operand(const Builder *builder, Span span) {
    char text[LINE_MAX_BYTES];
    guint32 length = span_length(span);
    if (length == sizeof text)
        return false;
    memcpy(text, builder->program->text + span.start, length);
    text[length] = '"';
    guint32 failed_at = 0;
    return syntax_parse(builder->parser, builder->lexicon, text, (Span){0, length + 1}, &failed_at) ||
           failed_at > length;
}

bool builder_has_more_lines(const Builder *builder) {
    return builder->program->line_count < builder->program->listing->lines->len;
}

static Stmt overlong_line(guint32 line, Span body) {
    return (Stmt){
        .kind = STMT_INVALID,
        .line = line,
        .span = body,
        .invalid = {ERR_LINE_BUFFER_OVERFLOW, {FAULT_LINE_TOO_LONG, body.start}},
    };
}

void builder_add_line(Builder *builder) {
    Program *program = builder->program;
    const SourceLine *source = &g_array_index(program->listing->lines, SourceLine, program->line_count);
    Span body = {source->body, source->span.end};
    StatementId first = builder->statements->len;
    if (program->dialect->nul_ends_line && !program->listing->file)
        body.end = body.start + strnlen(program->text + body.start, span_length(body));

    if (span_length(body) > LINE_MAX_BYTES) {
        Stmt overlong = overlong_line(program->line_count, span_trim(program->text, body));
        if (!program->dialect->messages.error_name(overlong.invalid.error))
            overlong.invalid.error = ERR_SYNTAX;
        g_array_append_val(builder->statements, overlong);
    } else if (!builder_try(builder, body)) {
        build_pieces(builder, body);
    }
    if (builder->statements->len == first) {
        Stmt nothing = {STMT_REMARK, .line = program->line_count, .span = span_trim(program->text, body)};
        g_array_append_val(builder->statements, nothing);
    }
    program->lines[program->line_count++] =
        (Line){source->number, source->span, first, builder->statements->len};
}

// Once every line is built: resolves line numbers, and pairs IF with ELSE, FOR with NEXT and WHILE with WEND.

static void resolve_targets(const Program *program, Stmt *statement) {
    Target *targets = (Target *)statement->targets.items;
    guint kept = 0;
    for (guint i = 0; i < statement->targets.count; i++) {
        const Line *line = program_find_line(program, targets[i].number);
        targets[i].statement = line ? line->first : NO_STATEMENT;
        if (line || statement->kind != STMT_INVALID)
            targets[kept++] = targets[i];
    }
    statement->targets.count = kept;
    if (statement->kind == STMT_INVALID && statement->invalid.prefix)
        resolve_targets(program, (Stmt *)statement->invalid.prefix);
}

static StatementId *otherwise_of(Stmt *statement) {
    return statement->kind == STMT_INVALID ? &statement->invalid.otherwise : &statement->branch.otherwise;
}

// An ELSE belongs to the nearest IF on its line that has none yet.
static void pair_branches(Program *program, const Line *line) {
    StatementId open[MAX_ITEMS];
    guint depth = 0;
    for (StatementId id = line->first; id < line->end; id++) {
        Stmt *statement = &program->statements[id];
        if (statement->keyword == KW_IF) {
            *otherwise_of(statement) = line->end;
            open[depth++] = id;
        } else if (statement->kind == STMT_INVALID) {
            statement->invalid.otherwise = NO_STATEMENT;
        } else if (statement->kind == STMT_ELSE && depth) {
            *otherwise_of(&program->statements[open[--depth]]) = id + 1;
        }
    }
}

static void set_partner(Stmt *statement, StatementId partner) {
    if (statement->kind == STMT_FOR || statement->kind == STMT_NEXT)
        statement->loop.partner = partner;
    else if (statement->kind != STMT_INVALID)
        statement->branch.otherwise = partner;
}

// By counting, as GW-BASIC does. It counts the keywords of broken statements too.
static void pair_loops(Program *program, Keyword opener, Keyword closer, StmtKind closer_kind) {
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(StatementId));
    for (StatementId id = 0; id < program->statement_count; id++) {
        Stmt *statement = &program->statements[id];
        if (statement->keyword == opener) {
            set_partner(statement, NO_STATEMENT);
            g_array_append_val(open, id);
        } else if (statement->keyword == closer || statement->kind == closer_kind) {
            StatementId partner = open->len ? g_array_index(open, StatementId, open->len - 1) : NO_STATEMENT;
            set_partner(statement, partner);
            if (partner != NO_STATEMENT) {
                set_partner(&program->statements[partner], id);
                g_array_set_size(open, open->len - 1);
            }
        }
    }
}

// A function without parameters ends at its name, so in a PRINT a bracket after it is the next item.
static void split_bare_calls(Program *program, Stmt *statement, const bool *is_bare) {
    PrintItem items[MAX_ITEMS];
    guint count = 0;
    for (guint i = 0; i < statement->print.item_count; i++) {
        PrintItem item = statement->print.items[i];
        if (item.kind == PRINT_VALUE && item.value->kind == EXPR_USER_FUNCTION &&
            item.value->operands.count == 1 && is_bare[item.value->named.name->index]) {
            Expr *call = arena_copy(&program->arena, item.value, sizeof *call);
            call->operands.count = 0;
            call->span.end = call->named.span.end;
            items[count++] = (PrintItem){PRINT_VALUE, call};
            item.value = item.value->operands.items[0];
        }
        items[count++] = item;
    }
    if (count > statement->print.item_count)
        statement->print.items = arena_copy(&program->arena, items, count * sizeof *items);
    statement->print.item_count = count;
}

static void find_bare_calls(Program *program) {
    g_autofree bool *is_bare = g_new0(bool, program->name_count);
    g_autofree bool *has_parameters = g_new0(bool, program->name_count);
    bool has_any = false;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        if (statement->kind != STMT_DEF_FN)
            continue;
        guint name = statement->def_fn.head->named.name->index;
        has_parameters[name] |= statement->def_fn.head->operands.count > 0;
        is_bare[name] = !has_parameters[name];
        has_any |= is_bare[name];
    }
    for (StatementId id = 0; has_any && id < program->statement_count; id++) {
        if (program->statements[id].kind == STMT_PRINT && program->statements[id].keyword != KW_WRITE)
            split_bare_calls(program, &program->statements[id], is_bare);
    }
}

void link_statements(Program *program) {
    if (program->dialect->forms)
        find_bare_calls(program);
    for (StatementId id = 0; id < program->statement_count; id++)
        resolve_targets(program, &program->statements[id]);
    for (guint i = 0; i < program->line_count; i++)
        pair_branches(program, &program->lines[i]);
    pair_loops(program, KW_FOR, KW_NEXT, STMT_NEXT);
    pair_loops(program, KW_WHILE, KW_WEND, STMT_WEND);
}
