// From a statement to its atoms. The text gives the tokens and their places, and the tree says what each is.
#include "analyzer/compare/outline.h"

#include <math.h>
#include <string.h>

#include "analyzer/flow/references.h"
#include "grammars/parse/lexemes.h"

// What the tree knows about the token that starts at one byte of a statement.
typedef struct {
    const Expr *name;
    const Target *target;
    const Target *implied_target; // a bare GOTO goes to line 0
    const Line *line;             // that a plain number stands for, as in ERL=100 or LIST 100
    bool is_idle_bracket, starts_print_value;
} Meaning;

typedef struct {
    const Variables *variables;
    const char *text;
    const Stmt *statement;
    Meaning *meanings; // from the start of the statement to just past its end
    GArray *atoms;
    guint first_atom;
} AtomReader;

enum {
    BINDING_NOT = 6,
    BINDING_SIGN = 12,
    BINDING_OPERAND = 14,
};

// The bits of a relation, so that `=>` and `>=` are one.
enum {
    RELATION = 0x100,
    RELATION_LESS = 1,
    RELATION_EQUAL = 2,
    RELATION_GREATER = 4,
};

static Meaning *meaning_at(const AtomReader *reader, guint32 offset) {
    Span span = reader->statement->span;
    return &reader->meanings[CLAMP(offset, span.start, span.end) - span.start];
}

static int binding(const Expr *expr) {
    static const guint8 of_operators[] = {
        [OP_POWER] = 13, [OP_MULTIPLY] = 11, [OP_DIVIDE] = 11,  [OP_INTEGER_DIVIDE] = 10,
        [OP_MOD] = 9,    [OP_ADD] = 8,       [OP_SUBTRACT] = 8, [OP_EQUAL... OP_ANY_ORDER] = 7,
        [OP_AND] = 5,    [OP_OR] = 4,        [OP_XOR] = 3,      [OP_EQV] = 2,
        [OP_IMP] = 1};
    switch (expr->kind) {
    case EXPR_BINARY: return of_operators[expr->op];
    case EXPR_NEGATE: return BINDING_SIGN;
    case EXPR_NOT: return BINDING_NOT;
    default: return BINDING_OPERAND;
    }
}

// A NOT or a sign at its right end would swallow what follows.
static int binding_at_right_end(const Expr *expr) {
    int least = binding(expr);
    for (; binding(expr) < BINDING_OPERAND; expr = expr->operands.items[expr->operands.count - 1])
        least = expr->kind == EXPR_BINARY ? least : MIN(least, binding(expr));
    return least;
}

// Marks the brackets around an expression as idle, but for the outermost `kept` pairs.
static void mark_idle_brackets(const AtomReader *reader, const Expr *expr, guint kept) {
    Span span = expr->span;
    guint32 inner_start = expr->kind == EXPR_BINARY ? expr->operands.items[0]->span.start : span.end;
    for (guint depth = 0;
         span.start < inner_start && span_length(span) >= 2 && reader->text[span.start] == '('; depth++) {
        meaning_at(reader, span.start)->is_idle_bracket = depth >= kept;
        meaning_at(reader, span.end - 1)->is_idle_bracket = depth >= kept;
        span = span_trim(reader->text, (Span){span.start + 1, span.end - 1});
    }
}

// Operands are visited first, so an operator has the last word on their brackets.
static void note_expression(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                            void *context) {
    const AtomReader *reader = context;
    if (expr_is_named(expr))
        meaning_at(reader, expr->named.span.start)->name = expr;
    mark_idle_brackets(reader, expr, 0);
    for (guint i = 0; binding(expr) < BINDING_OPERAND && i < expr->operands.count; i++) {
        const Expr *operand = expr->operands.items[i];
        bool is_last = i + 1 == expr->operands.count;
        bool is_idle = is_last ? binding_at_right_end(operand) > binding(expr)
                               : binding_at_right_end(operand) >= binding(expr);
        is_idle &= expr->kind == EXPR_BINARY || !reader->variables->program->dialect->has_tight_prefixes ||
                   binding(operand) == BINDING_OPERAND;
        mark_idle_brackets(reader, operand, !is_idle);
    }
}

static void note_lines(const AtomReader *reader) {
    const Program *program = reader->variables->program;
    g_autoptr(GArray) references = line_references_in(program, reader->statement - program->statements);
    for (guint i = 0; i < references->len; i++) {
        const LineReference *reference = &g_array_index(references, LineReference, i);
        meaning_at(reader, reference->span.start)->line = reference_line(program, reference);
    }
}

static void note_meanings(AtomReader *reader) {
    const Stmt *statement = reader->statement;
    note_lines(reader);
    stmt_visit_all(statement, note_expression, reader);
    for (guint i = 0; statement->kind == STMT_INVALID && i < statement->invalid.names.count; i++) {
        const Expr *name = statement->invalid.names.items[i];
        meaning_at(reader, name->named.span.start)->name = name;
    }
    // A broken statement's targets are guesses: any number in it that is also a line's.
    for (guint i = 0; statement->kind != STMT_INVALID && i < statement->targets.count; i++) {
        const Target *target = &statement->targets.items[i];
        if (span_length(target->span) > 0)
            meaning_at(reader, target->span.start)->target = target;
        else
            meaning_at(reader, target->span.start)->implied_target = target;
    }
    for (guint i = 0; statement->kind == STMT_PRINT && i < statement->print.item_count; i++) {
        if (statement->print.items[i].kind == PRINT_VALUE)
            meaning_at(reader, statement->print.items[i].value->span.start)->starts_print_value = true;
    }
}

static guint64 hash_bytes(const char *bytes, size_t length) {
    guint64 hash = length;
    for (size_t i = 0; i < length; i++)
        hash = hash_mix(hash, (guint8)bytes[i]);
    return hash;
}

static void add(GArray *atoms, AtomKind kind, guint64 value, Span span) {
    Atom atom = {kind, NO_STATEMENT, value, span};
    g_array_append_val(atoms, atom);
}

static Atom *atom_from_end(const AtomReader *reader, guint distance) {
    guint count = reader->atoms->len - reader->first_atom;
    return distance < count ? &g_array_index(reader->atoms, Atom, reader->atoms->len - 1 - distance) : NULL;
}

static bool is_relation(const Atom *atom) {
    return atom && atom->kind == ATOM_SYMBOL && atom->value & RELATION;
}

static void add_symbol(const AtomReader *reader, const Lexeme *lexeme) {
    guint bit = lexeme->symbol == '<'   ? RELATION_LESS
                : lexeme->symbol == '=' ? RELATION_EQUAL
                : lexeme->symbol == '>' ? RELATION_GREATER
                                        : 0;
    Atom *last = atom_from_end(reader, 0);
    if (bit && is_relation(last) && !(last->value & bit)) {
        last->value |= bit;
        last->span.end = lexeme->span.end;
    } else {
        add(reader->atoms, ATOM_SYMBOL, bit ? RELATION | bit : (guint8)reader->text[lexeme->span.start],
            lexeme->span);
    }
}

// By its digits rather than its bits, which depend on the dialect and the file format.
static double written_value(const Program *program, Span span, bool *is_double) {
    g_autofree char *digits = program_spelling(program, span);
    Number number;
    Number bare; // eight digits make a double by themselves, and LIST then adds a #
    number_read(program->dialect->numbers, digits, strlen(digits), &number, NULL);
    number_read(program->dialect->numbers, digits, strcspn(digits, "#D"), &bare, NULL);
    *is_double = number.type == TYPE_DOUBLE && bare.type != TYPE_DOUBLE;
    return digits[0] == '&' ? number_to_double(number) : g_ascii_strtod(g_strdelimit(digits, "D", 'E'), NULL);
}

static void add_number(const AtomReader *reader, Span span) {
    const Program *program = reader->variables->program;
    bool is_double;
    double value = written_value(program, span, &is_double);
    const Line *line = meaning_at(reader, span.start)->line;
    if (line) {
        Atom atom = {ATOM_TARGET, line->first, line->number, span};
        g_array_append_val(reader->atoms, atom);
    } else {
        add(reader->atoms, ATOM_NUMBER, hash_bytes((const char *)&value, sizeof value) + is_double, span);
    }
}

static void add_string(const AtomReader *reader, Span span) {
    guint32 length = span_length(span) - 1;
    length -= length > 0 && reader->text[span.end - 1] == '"';
    add(reader->atoms, ATOM_TEXT, hash_bytes(reader->text + span.start + 1, length), span);
}

static void add_spelling(const AtomReader *reader, Span span) {
    g_autofree char *spelling = program_spelling(reader->variables->program, span);
    add(reader->atoms, ATOM_TEXT, ~hash_bytes(spelling, strlen(spelling)), span);
}

static void add_remark(const AtomReader *reader, const Lexeme *lexeme) {
    Span words = lexeme->span;
    words.start = MIN(words.start + (lexeme->keyword == KW_REM ? strlen("REM") : 1), words.end);
    words = span_trim(reader->text, words);
    add(reader->atoms, ATOM_TEXT, hash_bytes(reader->text + words.start, span_length(words)), words);
}

static void add_target(const AtomReader *reader, const Target *target) {
    if (!target)
        return;
    bool switches_off = stmt_turns_trap_off(reader->statement);
    Atom atom = {ATOM_TARGET, switches_off ? NO_STATEMENT : target->statement, target->number, target->span};
    g_array_append_val(reader->atoms, atom);
}

static bool is_optional(const AtomReader *reader, const Lexeme *lexeme) {
    StmtKind kind = reader->statement->kind;
    return meaning_at(reader, lexeme->span.start)->is_idle_bracket ||
           (kind == STMT_PRINT && lexeme->symbol == ';') || (kind == STMT_IF && lexeme->keyword == KW_THEN);
}

// Returns the offset up to which the text is accounted for.
static guint32 add_lexeme(const AtomReader *reader, const Lexeme *lexeme) {
    const Meaning *meaning = meaning_at(reader, lexeme->span.start);
    if (meaning->starts_print_value)
        add(reader->atoms, ATOM_SYMBOL, ';', (Span){lexeme->span.start, lexeme->span.start});
    if (meaning->target) {
        add_target(reader, meaning->target);
        return meaning->target->span.end;
    }
    VariableId variable = variable_of(reader->variables, meaning->name);
    if (variable != NO_VARIABLE) {
        add(reader->atoms, ATOM_NAME, variable, meaning->name->named.span);
        return meaning->name->named.span.end;
    }
    if (is_optional(reader, lexeme))
        return lexeme->span.end;
    switch (lexeme->kind) {
    case LEXEME_KEYWORD: add(reader->atoms, ATOM_KEYWORD, lexeme->keyword, lexeme->span); break;
    case LEXEME_NUMBER: add_number(reader, lexeme->span); break;
    case LEXEME_STRING: add_string(reader, lexeme->span); break;
    case LEXEME_SYMBOL: add_symbol(reader, lexeme); break;
    case LEXEME_REMARK: add_remark(reader, lexeme); break;
    default: add_spelling(reader, lexeme->span); break;
    }
    return lexeme->span.end;
}

static Keyword head_keyword(const Stmt *statement) {
    switch (statement->kind) {
    case STMT_LET: return KW_LET;
    case STMT_GOTO: return KW_GOTO;
    case STMT_NEXT: return KW_NEXT;
    case STMT_REMARK: return KW_REM;
    default: return statement->keyword;
    }
}

// Every statement starts with a keyword, even where the text has none.
static guint32 add_head(const AtomReader *reader, const GArray *lexemes) {
    const Lexeme *first = lexeme_at(lexemes, 0);
    Span span = {reader->statement->span.start, reader->statement->span.start};
    Keyword keyword = head_keyword(reader->statement);
    if (first && first->kind == LEXEME_KEYWORD && (first->keyword == keyword || keyword == KW_NONE)) {
        span = first->span;
        keyword = first->keyword;
    }
    add(reader->atoms, ATOM_KEYWORD, keyword, span);
    return span.end;
}

static void add_print_ending(const AtomReader *reader, const GArray *lexemes) {
    const Lexeme *last = lexeme_at(lexemes, lexemes->len - 1);
    if (reader->statement->kind == STMT_PRINT && !reader->statement->print.ends_line)
        add(reader->atoms, ATOM_SYMBOL, '\n',
            (Span){last->symbol == ';' ? last->span.start : last->span.end, last->span.end});
}

// Appends Atoms.
void atoms_of_statement(const Variables *variables, const Stmt *statement, GArray *atoms) {
    const Program *program = variables->program;
    Span span = statement->span;
    if (span_length(span) > LINE_MAX_BYTES) {
        add(atoms, ATOM_TEXT, hash_bytes(program->text + span.start, span_length(span)), span);
        return;
    }
    g_autofree Meaning *meanings = g_new0(Meaning, span_length(span) + 1);
    AtomReader reader = {variables, program->text, statement, meanings, atoms, atoms->len};
    note_meanings(&reader);
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, span);
    guint32 done = add_head(&reader, lexemes);
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *lexeme = lexeme_at(lexemes, i);
        if (lexeme->span.start >= done)
            done = add_lexeme(&reader, lexeme);
        add_target(&reader, meaning_at(&reader, lexeme->span.end)->implied_target);
    }
    add_print_ending(&reader, lexemes);
}

// Quotes matter only around what could be read as a number.
static void atoms_of_data_item(const Program *program, DataItem item, GArray *atoms) {
    bool is_numeric = item.length == 0 || strchr("0123456789+-.&", item.bytes[0]);
    while (!item.quoted && (is_numeric || program->dialect->runtime->trims_items) && item.length > 0 &&
           item.bytes[item.length - 1] == ' ')
        item.length--;
    guint64 hash = item.malformed ? hash_bytes(program->text + item.span.start, span_length(item.span))
                                  : hash_bytes(item.bytes, item.length);
    add(atoms, ATOM_KEYWORD, KW_DATA, (Span){item.span.start, item.span.start});
    add(atoms, ATOM_TEXT, hash + (item.quoted && is_numeric), span_trim(program->text, item.span));
}

// Units

typedef struct {
    Outline *outline;
    GArray *units, *atoms;
    UnitId guard;
} Drafter;

guint64 atom_shape(const Outline *outline, const Atom *atom) {
    guint64 value = atom->kind == ATOM_TARGET ? 0 : atom->value;
    if (atom->kind == ATOM_NAME) {
        const Variable *variable = &outline->variables->items[atom->value];
        value = variable->kind * 2 + (variable->type == TYPE_STRING);
    }
    return hash_mix(hash_mix(0, atom->kind), value);
}

// Its atoms are those from `first_atom` on.
static void add_unit(Drafter *drafter, StatementId id, Span span, guint first_atom) {
    const Program *program = drafter->outline->program;
    Unit unit = {id,         program->statements[id].line,     span_trim(program->text, span),
                 first_atom, drafter->atoms->len - first_atom, drafter->guard};
    for (guint i = first_atom; i < drafter->atoms->len; i++)
        unit.shape =
            hash_mix(unit.shape, atom_shape(drafter->outline, &g_array_index(drafter->atoms, Atom, i)));
    g_array_append_val(drafter->units, unit);
}

static void add_statement(Drafter *drafter, StatementId id) {
    const Program *program = drafter->outline->program;
    const Stmt *statement = &program->statements[id];
    for (guint i = 0; statement->kind == STMT_DATA && i < statement->data.count; i++) {
        guint first_atom = drafter->atoms->len;
        atoms_of_data_item(program, statement->data.items[i], drafter->atoms);
        add_unit(drafter, id, statement->data.items[i].span, first_atom);
    }
    if (statement->kind == STMT_DATA)
        return;
    guint first_atom = drafter->atoms->len;
    atoms_of_statement(drafter->outline->variables, statement, drafter->atoms);
    add_unit(drafter, id, statement->span, first_atom);
    if (statement->kind == STMT_IF || statement->kind == STMT_ELSE)
        drafter->guard = drafter->units->len - 1;
}

static void mark_targets(Outline *outline) {
    for (StatementId id = 0; id < outline->program->statement_count; id++) {
        TargetList targets = outline->program->statements[id].targets;
        for (guint i = 0; i < targets.count; i++) {
            StatementId target = targets.items[i].statement;
            if (target != NO_STATEMENT && outline->landings[target] < outline->count)
                outline->units[outline->landings[target]].is_target = true;
        }
    }
}

Outline *outline_new(Program *program, bool keeps_remarks) {
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){program_ref(program), variables_new(program),
                         .landings = g_new(UnitId, program->statement_count + 1)};
    Drafter drafter = {outline, g_array_new(FALSE, FALSE, sizeof(Unit)),
                       g_array_new(FALSE, FALSE, sizeof(Atom))};
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program_line_of(program, id)->first == id)
            drafter.guard = NO_UNIT;
        outline->landings[id] = drafter.units->len;
        if (keeps_remarks || program->statements[id].kind != STMT_REMARK)
            add_statement(&drafter, id);
    }
    outline->count = outline->landings[program->statement_count] = drafter.units->len;
    outline->units = (Unit *)g_array_free(drafter.units, FALSE);
    outline->atoms = (Atom *)g_array_free(drafter.atoms, FALSE);
    mark_targets(outline);
    return outline;
}

void outline_free(Outline *outline) {
    variables_free(outline->variables);
    program_unref(outline->program);
    g_free(outline->units);
    g_free(outline->atoms);
    g_free(outline->landings);
    g_free(outline);
}

UnitId outline_unit_of(const Outline *outline, StatementId statement) {
    bool has_unit = statement < outline->program->statement_count &&
                    outline->landings[statement] < outline->landings[statement + 1];
    return has_unit ? outline->landings[statement] : NO_UNIT;
}

bool unit_starts_line(const Outline *outline, UnitId unit) {
    return unit == 0 || outline->units[unit - 1].line != outline->units[unit].line;
}

bool unit_ends_block(const Outline *outline, UnitId unit) {
    StmtKind kind = unit_statement(outline, unit)->kind;
    return outline->units[unit].guard == NO_UNIT &&
           (kind == STMT_GOTO || kind == STMT_RETURN || kind == STMT_RESUME || kind == STMT_RUN ||
            kind == STMT_END || kind == STMT_STOP);
}

// Fingerprints

enum {
    LEAST_ATOMS = 9 // every program has a `FOR I=1 TO 10`
};

static void add_feature(Fingerprint *fingerprint, guint64 shape, guint atoms) {
    if (atoms >= LEAST_ATOMS)
        g_hash_table_add(fingerprint, g_memdup2(&shape, sizeof shape));
}

Fingerprint *fingerprint_new(Program *program) {
    g_autoptr(Outline) outline = outline_new(program, false);
    Fingerprint *fingerprint = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    guint64 whole = 0;
    for (const Unit *unit = outline->units; unit && unit < outline->units + outline->count; unit++) {
        add_feature(fingerprint, unit->shape, unit->atom_count);
        if (unit > outline->units)
            add_feature(fingerprint, hash_mix(unit[-1].shape, ~unit->shape),
                        unit[-1].atom_count + unit->atom_count);
        whole = hash_mix(whole, unit->shape);
    }
    // A program may have nothing longer, and is still related to its copies.
    add_feature(fingerprint, whole, LEAST_ATOMS);
    return fingerprint;
}

double fingerprint_similarity(Fingerprint *left, Fingerprint *right) {
    guint shared = 0;
    GHashTableIter features;
    gpointer feature;
    for (g_hash_table_iter_init(&features, right); g_hash_table_iter_next(&features, &feature, NULL);)
        shared += g_hash_table_contains(left, feature);
    return shared / sqrt((double)g_hash_table_size(left) * g_hash_table_size(right));
}
