// Machine code reads the rest of its statement from memory, through the real text pointer and in any way that
// it likes. So an expression there is compiled only when the code asks for its value.
#include "grammars/dialect/lexicon.h"
#include "grammars/families/families.h"
#include "interp/compiler/compiler.h"
#include "interp/families/apple/state.h"

enum {
    VARIABLE_ADDRESS = 131,
    SPARE_BYTES = 16,
};

guint8 apple_next_character(Call *call) {
    Apple *apple = apple_of(call->machine);
    guint16 at = apple_load_word(apple, TEXT_POINTER);
    while (at < IO_START && apple_load(apple, at) == ' ')
        at++;
    apple_store_word(apple, TEXT_POINTER, at);
    return apple_load(apple, at);
}

void apple_pass_character(Call *call) {
    Apple *apple = apple_of(call->machine);
    apple_store_word(apple, TEXT_POINTER, apple_load_word(apple, TEXT_POINTER) + 1);
}

// What follows the pointer, as a PRINT whose first item is the expression that starts there.
typedef struct {
    GString *text;
    GArray *addresses; // a guint16 for each byte of the text, and for its end
    Program *program;
    const Expr *expression; // NULL if there is none
} Excerpt;

static void excerpt_clear(Excerpt *excerpt) {
    g_string_free(excerpt->text, TRUE);
    g_array_unref(excerpt->addresses);
    program_unref(excerpt->program);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Excerpt, excerpt_clear)

static void excerpt_append(Excerpt *excerpt, const char *spelling, guint16 address) {
    g_string_append(excerpt->text, spelling);
    while (excerpt->addresses->len < excerpt->text->len)
        g_array_append_val(excerpt->addresses, address);
}

static bool may_be_in_expression(const Word *word) {
    return !word || word->function || word->keyword == KW_FN || word->keyword == KW_NOT ||
           word->keyword == KW_AND || word->keyword == KW_OR;
}

// It is cut at whatever can't go on an expression, and with `is_variable` at the first operator.
static Excerpt read_excerpt(const Machine *machine, bool is_variable) {
    const Lexicon *lexicon = dialect_lexicon(machine->dialect);
    Excerpt excerpt = {g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(guint16))};
    guint16 at = apple_load_word(apple_of(machine), TEXT_POINTER);
    excerpt_append(&excerpt, "0?", at);
    bool is_quoted = false;
    for (int depth = 0; excerpt.text->len < LINE_MAX_BYTES - SPARE_BYTES; at++) {
        char own[2] = {(char)apple_load(apple_of(machine), at)}, symbol[2];
        const char *token = is_quoted ? NULL : lexicon_spell_code(lexicon, (guint8)*own ?: 1, symbol);
        is_quoted ^= *own == '"';
        depth += is_quoted ? 0 : g_str_has_suffix(token ?: own, "(") - (*own == ')');
        if (!*own || *own == '\r' || *own == '\n' ||
            (token && !may_be_in_expression(lexicon_find(lexicon, token))) ||
            (!is_quoted &&
             (depth < 0 || *own == ':' || (depth == 0 && (strchr(",;", *own) || (token && is_variable))))))
            break;
        excerpt_append(&excerpt, token ?: own, at);
    }
    excerpt_append(&excerpt, " ", at);
    excerpt.program = program_parse_text(excerpt.text->str, machine->dialect);
    const Stmt *statement = excerpt.program->statements;
    statement = statement->kind == STMT_INVALID ? statement->invalid.prefix : statement;
    if (statement && statement->kind == STMT_PRINT && statement->print.item_count > 0)
        excerpt.expression = statement->print.items[0].value;
    return excerpt;
}

// Runs to the end of `code`, through any functions of the program's own.
static BasicError run_excerpt(Machine *machine, const Code *code) {
    bool was_direct = machine->is_direct;
    BasicError outcome = ERR_NONE;
    machine->is_direct = true;
    for (const Instruction *at = code->entries[0]; !outcome && at != code->end; at++) {
        outcome = call_routine(machine, at);
        if (outcome == ERR_DIVERTED && machine->resume) {
            at = machine->resume - 1;
            machine->resume = NULL;
            outcome = ERR_NONE;
        }
    }
    machine->is_direct = was_direct;
    return outcome;
}

// Compiling may move the slots, which only a statement that then diverts can bear.
static BasicError work_out(Call *call, const Excerpt *excerpt, const Expr *expression, Value *value) {
    Machine *machine = call->machine;
    Operand result;
    if (!call->site->statement || !stmt_is_command(call->site->statement, COMMAND_EXEC))
        return machine_code_refuse(call, "typein lets machine code read expressions only after CALL and &");
    g_autoptr(Code) code = code_compile_expression(excerpt->program, machine->hardware->klass, expression,
                                                   machine->types, &machine->workspace.symbols, &result);
    workspace_grow(&machine->workspace);
    TRY(run_excerpt(machine, code));
    *value = slot_value(machine->workspace.slots[result.slot], result.type);
    apple_of(machine)->busy += 1000 * (code->end - code->instructions + 1);
    return ERR_NONE;
}

static void pass_expression(Call *call, const Excerpt *excerpt) {
    apple_store_word(apple_of(call->machine), TEXT_POINTER,
                     g_array_index(excerpt->addresses, guint16, excerpt->expression->span.end));
}

BasicError apple_evaluate(Call *call, Value *value) {
    g_auto(Excerpt) excerpt = read_excerpt(call->machine, false);
    if (!excerpt.expression)
        return call_fail(call, ERR_SYNTAX, "the machine code expects an argument here");
    pass_expression(call, &excerpt);
    return work_out(call, &excerpt, excerpt.expression, value);
}

// Assigning a variable to itself makes it.
static BasicError make_variable(Machine *machine, const Excerpt *excerpt) {
    Span name = excerpt->expression->span;
    g_autofree char *spelling = g_strndup(excerpt->text->str + name.start, span_length(name));
    g_autofree char *text = g_strdup_printf("0 %s=%s", spelling, spelling);
    g_autoptr(Program) program = program_parse_text(text, machine->dialect);
    g_autoptr(Code) code =
        code_compile_direct(program, machine->hardware->klass, machine->types, &machine->workspace.symbols);
    workspace_grow(&machine->workspace);
    return run_excerpt(machine, code);
}

static BasicError find_place(Call *call, const Excerpt *excerpt, ValuePlace *place) {
    const Expr *variable = excerpt->expression;
    Value value = value_initial(TYPE_SINGLE);
    TRY(work_out(call, excerpt, variable, &value));
    bool is_array = variable->kind == EXPR_ELEMENT;
    TRY(is_array ? ERR_NONE : make_variable(call->machine, excerpt));
    *place = (ValuePlace){machine_find_variable(call->machine, variable->named.name, is_array),
                          is_array ? 0 : NO_CELL};
    for (guint i = variable->operands.count; i-- > 0;) {
        TRY(work_out(call, excerpt, variable->operands.items[i], &value));
        int extent = (int)machine_array_shape(call->machine, place->slot)->extents[i];
        place->cell = place->cell * extent + CLAMP((int)value.number.value, 0, extent - 1);
    }
    return ERR_NONE;
}

// PTRGET
BasicError apple_find_variable(Call *call, Cpu *cpu) {
    Apple *apple = apple_of(call->machine);
    g_auto(Excerpt) excerpt = read_excerpt(call->machine, true);
    if (!excerpt.expression ||
        (excerpt.expression->kind != EXPR_VARIABLE && excerpt.expression->kind != EXPR_ELEMENT))
        return call_fail(call, ERR_SYNTAX, "the machine code expects a variable here");
    pass_expression(call, &excerpt);
    ValuePlace place;
    TRY(find_place(call, &excerpt, &place));
    int address = memory_address_of(call->machine, place);

    char suffix = excerpt.expression->named.name->suffix;
    apple_store(apple, IS_STRING, suffix == '$' ? 0xFF : 0);
    apple_store(apple, IS_INTEGER, suffix == '%' ? HIGH_BIT : 0);
    apple_store_word(apple, VARIABLE_ADDRESS, address);
    cpu->m6502.y = address >> 8;
    return apple_spend(call->machine, m6502_give_a(cpu, address));
}
