#include "tests/analyzer/compare/disguise.h"

#include "grammars/ast/walk.h"
#include "grammars/parse/lexemes.h"

typedef struct {
    Span span;
    char text[24];
} Edit;

typedef struct {
    const Program *program;
    GRand *dice;
    GArray *edits;
    GHashTable *new_names; // by stem
    guint first_name;
    Mutation mutation;
} Editor;

static Editor editor_new(const Program *program, GRand *dice) {
    return (Editor){program, dice, g_array_new(FALSE, FALSE, sizeof(Edit))};
}

static guint below(GRand *dice, guint limit) {
    return g_rand_int_range(dice, 0, limit);
}

G_GNUC_PRINTF(3, 4) static void edit(Editor *editor, Span span, const char *format, ...) {
    Edit entry = {span};
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(entry.text, sizeof entry.text, format, arguments);
    va_end(arguments);
    g_array_append_val(editor->edits, entry);
}

static int edit_order(gconstpointer first, gconstpointer second) {
    const Edit *a = first;
    const Edit *b = second;
    return (int)a->span.start - (int)b->span.start ?: (int)a->span.end - (int)b->span.end;
}

// Writes the stored lines alone, in order.
static Program *finish(Editor *editor) {
    const Program *program = editor->program;
    g_autoptr(GArray) edits = editor->edits;
    g_autoptr(GString) text = g_string_new(NULL);
    g_array_sort(edits, edit_order);
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        guint32 at = line->span.start;
        for (guint i = 0; i < edits->len; i++) {
            const Edit *entry = &g_array_index(edits, Edit, i);
            if (entry->span.start >= at && entry->span.end <= line->span.end) {
                g_string_append(g_string_append_len(text, program->text + at, entry->span.start - at),
                                entry->text);
                at = entry->span.end;
            }
        }
        g_string_append_c(g_string_append_len(text, program->text + at, line->span.end - at), '\n');
    }
    g_autoptr(Listing) listing = listing_from_text(text->str, text->len);
    return program_parse(listing, program->dialect);
}

static Span number_span(const Program *program, guint line) {
    return (Span){program->lines[line].span.start,
                  g_array_index(program->listing->lines, SourceLine, line).body};
}

static bool is_switch(const Stmt *statement, const Target *target) {
    return target->number == 0 && (statement->kind == STMT_ON_ERROR || statement->kind == STMT_ON_EVENT);
}

Program *renumbered(const Program *program, GRand *dice) {
    Editor editor = editor_new(program, dice);
    g_autofree LineNumber *numbers = g_new(LineNumber, program->line_count + 1);
    for (guint i = 0; i < program->line_count; i++) {
        numbers[i] = (i > 0 ? numbers[i - 1] : 0) + 8 + below(dice, 8);
        edit(&editor, number_span(program, i), "%u ", numbers[i]);
    }
    for (const Stmt *statement = program->statements;
         statement < program->statements + program->statement_count; statement++) {
        for (const Target *target = statement->targets.items;
             target && target < statement->targets.items + statement->targets.count; target++) {
            if (target->statement != NO_STATEMENT && !is_switch(statement, target))
                edit(&editor, target->span, "%u", numbers[program->statements[target->statement].line]);
        }
    }
    return finish(&editor);
}

static void respace_statement(Editor *editor, const Stmt *statement) {
    const Program *program = editor->program;
    Span start = {statement->span.start, statement->span.start};
    if (statement->keyword == KW_NONE && (statement->kind == STMT_LET || statement->kind == STMT_GOTO) &&
        below(editor->dice, 2))
        edit(editor, start, statement->kind == STMT_LET ? " LET " : " GOTO ");
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, statement->span);
    for (guint i = 0; statement->kind != STMT_DATA && i < lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, i);
        bool is_word = lexeme->kind == LEXEME_KEYWORD || lexeme->kind == LEXEME_NAME;
        g_autofree char *lower =
            g_ascii_strdown(program->text + lexeme->span.start, span_length(lexeme->span));
        if (statement->keyword == KW_PRINT && i == 0)
            edit(editor, lexeme->span, below(editor->dice, 2) ? " ? " : " PRINT ");
        else if ((is_word || lexeme->symbol == ',' || lexeme->symbol == '+') && strlen(lower) < 20 &&
                 below(editor->dice, 2))
            edit(editor, lexeme->span, " %s", lower);
    }
}

Program *respaced(const Program *program, GRand *dice) {
    Editor editor = editor_new(program, dice);
    for (StatementId id = 0; id < program->statement_count; id++)
        respace_statement(&editor, &program->statements[id]);
    return finish(&editor);
}

// The new names are A0 to Z9, so they may well be the old names of other variables.
static void rename_variable(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                            void *context) {
    Editor *editor = context;
    if (expr->kind < EXPR_VARIABLE || expr->kind > EXPR_USER_FUNCTION)
        return;
    const Name *name = expr->named.name;
    if (!g_hash_table_contains(editor->new_names, name->stem)) {
        guint serial = editor->first_name + g_hash_table_size(editor->new_names);
        g_hash_table_insert(editor->new_names, (char *)name->stem,
                            g_strdup_printf("%c%u", 'A' + serial % 26, serial / 26 % 10));
    }
    edit(editor, expr->named.span, "%s%.1s ", (char *)g_hash_table_lookup(editor->new_names, name->stem),
         &name->suffix);
}

Program *renamed(const Program *program, GRand *dice) {
    g_autoptr(GHashTable) new_names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Editor editor = editor_new(program, dice);
    editor.new_names = new_names;
    editor.first_name = below(dice, 5);
    bool has_types = false;
    for (StatementId id = 0; id < program->statement_count; id++)
        has_types |= program->statements[id].kind == STMT_DEFTYPE;
    for (StatementId id = 0; !has_types && id < program->statement_count; id++)
        stmt_visit_all(&program->statements[id], rename_variable, &editor);
    return finish(&editor);
}

static bool takes_rest_of_line(const Stmt *statement) {
    return statement->kind == STMT_IF || statement->kind == STMT_ELSE || statement->kind == STMT_REMARK;
}

// The lines must be numbered at least 8 apart.
static Program *split(const Program *program, GRand *dice) {
    Editor editor = editor_new(program, dice);
    for (const Line *line = program->lines; line < program->lines + program->line_count; line++) {
        for (StatementId id = line->first, extra = 1;
             id + 1 < line->end && extra < 8 && !takes_rest_of_line(&program->statements[id]); id++) {
            Span between = span_trim(program->text, (Span){program->statements[id].span.end,
                                                           program->statements[id + 1].span.start});
            if (span_length(between) == 1 && program->text[between.start] == ':' && below(dice, 2))
                edit(&editor, between, "\n%u ", line->number + extra++);
        }
    }
    return finish(&editor);
}

static bool can_be_continued(const Program *program, const Line *line) {
    bool can = span_length(line->span) < 60 &&
               !memchr(program->text + line->span.start, '"', span_length(line->span));
    for (StatementId id = line->first; id < line->end; id++)
        can &= !takes_rest_of_line(&program->statements[id]) && program->statements[id].kind != STMT_DATA;
    return can;
}

static Program *join(const Program *program, GRand *dice) {
    g_autofree bool *is_target = g_new0(bool, program->statement_count + 1);
    for (StatementId id = 0; id < program->statement_count; id++) {
        for (guint i = 0; i < program->statements[id].targets.count; i++)
            is_target[MIN(program->statements[id].targets.items[i].statement, program->statement_count)] =
                true;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    bool was_joined = true;
    for (guint i = 0; i < program->line_count; i++) {
        const Line *line = &program->lines[i];
        was_joined =
            !was_joined && !is_target[line->first] && can_be_continued(program, line - 1) && below(dice, 2);
        guint32 start = was_joined ? number_span(program, i).end : line->span.start;
        g_string_append_len(g_string_append_c(text, was_joined ? ':' : '\n'), program->text + start,
                            line->span.end - start);
    }
    g_autoptr(Listing) listing = listing_from_text(text->str, text->len);
    return program_parse(listing, program->dialect);
}

Program *split_and_joined(const Program *program, GRand *dice) {
    g_autoptr(Program) spaced_out = renumbered(program, dice);
    g_autoptr(Program) pieces = split(spaced_out, dice);
    return join(pieces, dice);
}

Program *disguised(const Program *program, GRand *dice) {
    g_autoptr(Program) first = split_and_joined(program, dice);
    g_autoptr(Program) second = renamed(first, dice);
    return respaced(second, dice);
}

static void offer_token(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                        void *context) {
    Editor *editor = context;
    const char *text = editor->program->text;
    if (editor->mutation == FAULT_IN_CONSTANT && expr->kind == EXPR_NUMBER && text[expr->span.start] != '(')
        edit(editor, expr->span, "%d ", number_to_double(expr->number.value) == 1 ? 0 : 1);
    if (editor->mutation == FAULT_IN_OPERATOR && expr->kind == EXPR_BINARY) {
        Span between = {expr->operands.items[0]->span.end, expr->operands.items[1]->span.start};
        edit(editor, span_trim(text, between), expr->op == OP_ADD ? "<" : expr->op == OP_LESS ? "<=" : "+");
    }
}

static StatementId past_remarks(const Program *program, StatementId id) {
    while (id < program->statement_count && program->statements[id].kind == STMT_REMARK)
        id++;
    return id;
}

// A neighbouring line is the hardest to tell from the right one.
static void offer_targets(Editor *editor, const Stmt *statement) {
    const Program *program = editor->program;
    for (guint i = 0; editor->mutation == FAULT_IN_TARGET && i < statement->targets.count; i++) {
        const Target *target = &statement->targets.items[i];
        if (target->statement == NO_STATEMENT || span_length(target->span) == 0)
            continue;
        guint line = program->statements[target->statement].line + below(editor->dice, 5) - 2;
        if (line < program->line_count && program->lines[line].number > 0 &&
            past_remarks(program, program->lines[line].first) != past_remarks(program, target->statement))
            edit(editor, target->span, "%u", program->lines[line].number);
    }
}

Program *mutated(const Program *program, Mutation mutation, GRand *dice, Span *span) {
    Editor editor = editor_new(program, dice);
    editor.mutation = mutation;
    for (StatementId id = 0; id < program->statement_count; id++) {
        stmt_visit_all(&program->statements[id], offer_token, &editor);
        offer_targets(&editor, &program->statements[id]);
    }
    if (editor.edits->len == 0) {
        g_array_unref(editor.edits);
        return NULL;
    }
    Edit chosen = g_array_index(editor.edits, Edit, below(dice, editor.edits->len));
    g_array_append_val(g_array_set_size(editor.edits, 0), chosen);
    *span = chosen.span;
    return finish(&editor);
}

// In a form, `v` is any variable, `n` any digit and `t` any line.
Program *generated(guint line_count, GRand *dice) {
    static const char *const forms[] = {"v=n",           "v=v+n",           "v=(v-v)*n",    "PRINT",
                                        "PRINT v;v",     "GOSUB t",         "GOTO t",       "RETURN",
                                        "IF v>n THEN t", "IF v=v THEN v=n", "FOR v=n TO v", "NEXT v",
                                        "Q(v)=v",        "ON v GOTO t,t"};
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint line = 1; line <= line_count; line++) {
        g_string_append_printf(text, "%u ", line * 10);
        for (guint left = 1 + below(dice, 3); left > 0; left--) {
            for (const char *at = forms[below(dice, G_N_ELEMENTS(forms))]; *at; at++) {
                if (*at == 't')
                    g_string_append_printf(text, "%u", 10 + 10 * below(dice, line_count));
                else if (*at == 'v')
                    g_string_append_printf(text, "%c0", 'A' + below(dice, 6));
                else
                    g_string_append_c(text, *at == 'n' ? '0' + (int)below(dice, 3) : *at);
            }
            g_string_append_c(text, left > 1 ? ':' : '\n');
        }
    }
    return program_parse_text(text->str, dialect_at(below(dice, DIALECT_COUNT)));
}
