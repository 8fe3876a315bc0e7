// RUN of a file, LOAD, MERGE, CHAIN and SAVE.
//
// Whatever can go wrong does so before the machine is touched, so an error is the old program's to trap.
#include "grammars/families/families.h"
#include "interp/builtins/files/files.h"

#define PROGRAM_EXTENSION "BAS"

// A file with nothing in it is a program of no lines.
static BasicError read_listing(Call *call, Text file, Listing **listing) {
    g_autoptr(GError) error = NULL;
    *listing = disk_source_read_listing(call->machine->disk.source, file, call->machine->dialect, &error);
    if (*listing)
        return ERR_NONE;
    if (error->code == LISTING_ERROR_TOO_LARGE)
        return call_fail(call, ERR_OUT_OF_MEMORY, "%s", error->message);
    if (error->code == LISTING_ERROR_ENCODING)
        return call_fail(call, ERR_BAD_FILE_MODE, "%s", error->message);
    if (listing_format_of(file.bytes, file.length) != &format_text &&
        error->code != LISTING_ERROR_NOT_A_PROGRAM)
        return call_fail(call, ERR_BAD_FILE_MODE, "%s", error->message);
    *listing = listing_from_text(file.bytes, file.bytes[0] == '\xff' ? 0 : file.length);
    return (*listing)->events->len == 0 ? ERR_NONE
                                        : call_fail(call, ERR_DIRECT_STATEMENT_IN_FILE, "%s", error->message);
}

static BasicError check_may_load(Call *call) {
    if (call->machine->is_direct)
        return ERR_ILLEGAL_DIRECT;
    if (call->machine->disk_use == DISK_FOR_EVERYTHING)
        return ERR_NONE;
    call->machine->failure.unsupported = UNSUPPORTED_CHAIN;
    return call_fail(call, ERR_ADVANCED_FEATURE, "this run does not follow into another program");
}

static BasicError fail_for_cache(Call *call) {
    return call_fail(call, ERR_OUT_OF_MEMORY, "a run can load 4,096 different programs, of 8 MB in all");
}

// The program in the file that the first argument names. With `deleted`, it is merged into the one that runs.
static BasicError take_program(Call *call, const LineRange *deleted, Program **program) {
    Machine *machine = call->machine;
    const DiskEntry *file = NULL;
    g_autoptr(Listing) listing = NULL;
    TRY(check_may_load(call) ?: take_file(call, 0, PROGRAM_EXTENSION, &file));
    TRY(read_listing(call, disk_entry_text(file), &listing));
    if (deleted && listing->format != &format_text)
        return call_fail(call, ERR_BAD_FILE_MODE,
                         "only a file of text, as SAVE with ,A writes, can be merged");
    g_autoptr(Listing) merged =
        deleted ? listing_merge(machine_program(machine)->listing, *deleted, listing) : NULL;
    if (!merged || merged->text->len <= LISTING_MAX_BYTES)
        *program = program_cache_parse(disk_source_programs(machine->disk.source), merged ?: listing,
                                       machine->dialect, &file->path, deleted != NULL);
    return *program ? ERR_NONE : fail_for_cache(call);
}

BasicError restart_with_variables(Call *call) {
    Machine *machine = call->machine;
    machine->stack.top = machine->stack.bottom;
    machine->data = (DataPointer){0};
    return call_jump(call, 0);
}

BasicError overlay_program(Call *call, const DiskEntry *file) {
    Machine *machine = call->machine;
    g_autoptr(Listing) listing = NULL;
    TRY(check_may_load(call));
    if (read_listing(call, disk_entry_text(file), &listing))
        return ERR_BAD_FILE_MODE;
    Program *program = program_cache_parse(disk_source_programs(machine->disk.source), listing,
                                           machine->dialect, &file->path, false);
    if (!program)
        return fail_for_cache(call);
    for (SlotId slot = 0; slot < machine->workspace.count; slot++) {
        if (workspace_symbol(&machine->workspace, slot)->kind == SYMBOL_FUNCTION)
            machine->workspace.slots[slot].definition = 0;
    }
    restart_with_variables(call);
    machine_swap_program(machine, program);
    return ERR_DIVERTED;
}

static BasicError start_afresh(Call *call, const LineRange *deleted, bool keeps_files, bool runs) {
    Machine *machine = call->machine;
    Program *program = NULL;
    BasicError error = take_program(call, deleted, &program);
    if (!program)
        return error;
    if (!keeps_files)
        machine_close_files(machine);
    call_jump(call, runs ? 0 : program->statement_count);
    machine_clear(machine);
    machine_swap_program(machine, program);
    return ERR_DIVERTED;
}

// With R, files stay open and LOAD runs the program too. Otherwise LOAD goes back to the prompt.
static BasicError load(Call *call) {
    const Stmt *statement = call->site->statement;
    bool has_r = statement->command.word == KW_R;
    return start_afresh(call, NULL, has_r, has_r || statement->command.id == COMMAND_RUN_FILE);
}

static BasicError merge(Call *call) {
    return start_afresh(call, &NO_LINES, false, false);
}

// What CHAIN hands over to the next program.
//
// COMMON does nothing when it runs. CHAIN reads every COMMON in the text, whether it has run or not, with the
// default types as they are by then.

// What CHAIN hands over besides COMMON's variables.
typedef struct {
    bool is_all, is_merge;
} ChainOptions;

// The original looks only at the start of a line and after a colon.
static bool is_seen_common(const Program *program, StatementId id) {
    const Stmt *statement = &program->statements[id];
    bool follows_else = id > 0 && statement[-1].kind == STMT_ELSE && statement[-1].line == statement->line;
    return statement->keyword == KW_COMMON && !program_follows_then(program, id) && !follows_else;
}

// ERR_SYNTAX, on its line, for a COMMON that can't be read.
static BasicError check_commons(Call *call) {
    const Program *program = machine_program(call->machine);
    for (StatementId id = 0; id < program->statement_count; id++) {
        if (program->statements[id].kind != STMT_INVALID || !is_seen_common(program, id))
            continue;
        call->machine->failure.line = program_line_of(program, id)->number;
        call->machine->failure.span = program->statements[id].span;
        return call_fail(call, ERR_SYNTAX, "it can't read this COMMON");
    }
    return ERR_NONE;
}

// The old workspace gives up an array.
static void inherit(Workspace *kept, Workspace *old, SlotId slot) {
    SymbolKind kind = workspace_symbol(old, slot)->kind;
    ValuePlace place = {slot, NO_CELL};
    if (kind == SYMBOL_SCALAR) {
        workspace_set(kept, place, workspace_get(old, place));
    } else if (kind == SYMBOL_ARRAY && old->slots[slot].array) {
        kept->slots[slot].array = g_steal_pointer(&old->slots[slot].array);
        kept->array_bytes += array_stored_size(kept->slots[slot].array);
    }
}

// Returns whether there are any.
static bool inherit_commons(Workspace *kept, Workspace *old, const Program *program, const TypeTable *types) {
    bool has_any = false;
    for (StatementId id = 0; id < program->statement_count; id++) {
        ExprList variables = is_seen_common(program, id) ? program->statements[id].variables : (ExprList){0};
        for (guint i = 0; i < variables.count; i++) {
            const Expr *variable = variables.items[i];
            SlotId slot = symbols_find(
                old->symbols, variable->kind == EXPR_ARRAY ? SYMBOL_ARRAY : SYMBOL_SCALAR,
                type_table_resolve(types, variable->named.name), text_of(variable->named.name->stem));
            if (slot != NO_SLOT)
                inherit(kept, old, slot);
            has_any = true;
        }
    }
    return has_any;
}

// A function lasts only if the line of its DEF does.
static void inherit_functions(Workspace *kept, const Workspace *old, const Program *from, const Program *to) {
    for (SlotId slot = 0; slot < old->count; slot++) {
        if (workspace_symbol(old, slot)->kind != SYMBOL_FUNCTION || old->slots[slot].definition == 0)
            continue;
        StatementId definition = program_counterpart(from, old->slots[slot].definition - 1, to);
        kept->slots[slot].definition = definition == NO_STATEMENT ? 0 : definition + 1;
    }
}

// Files stay open, and so do the fields of the variables that are kept.
static void clear_but_for_files(Machine *machine) {
    Channels channels = machine->channels;
    machine->channels = (Channels){0};
    machine_clear(machine);
    machine->channels = channels;
}

// Clears the rest, and swaps the program. Only between statements.
static void chain_to(Machine *machine, Program *next, ChainOptions options) {
    const Program *program = machine_program(machine);
    Workspace *kept = &machine->workspace;
    Workspace old = workspace_copy(kept);
    TypeTable types = machine->types;
    clear_but_for_files(machine);
    for (SlotId slot = 0; options.is_all && slot < old.count; slot++)
        inherit(kept, &old, slot);
    if (options.is_all || inherit_commons(kept, &old, program, &types) || options.is_merge) {
        kept->base = old.base;
        kept->base_is_fixed = old.base_is_fixed;
    }
    if (options.is_all)
        inherit_functions(kept, &old, program, next);
    if (options.is_merge)
        machine->types = types;
    workspace_free(&old);
    machine_swap_program(machine, next);
    machine->next_inherits = true;
}

// DELETE first, DELETE first-last, DELETE -last or DELETE first-
static BasicError take_deleted_lines(Call *call, LineRange *range) {
    *range = NO_LINES;
    if (!is_given(call, 3) && !is_given(call, 4))
        return ERR_NONE;
    guint end = MIN(call->site->count - 1, 4);
    *range = (LineRange){is_given(call, 3) ? take_word(call, 3) : 0,
                         is_given(call, end) ? take_word(call, end) : G_MAXUINT16};
    TRY(call->error);
    if (range->first > range->last)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the lines to delete are the wrong way round");
    if (is_given(call, end) && !program_find_line(machine_program(call->machine), range->last))
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "there is no line %u to delete", range->last);
    return ERR_NONE;
}

// The original finds out only when the old program and its ON ERROR are gone.
static BasicError take_start(Call *call, const Program *program, StatementId *start) {
    if (!is_given(call, 1))
        return ERR_NONE;
    LineNumber number = take_word(call, 1);
    TRY(call->error);
    const Line *line = program_find_line(program, number);
    *start = line ? line->first : 0;
    if (line || number == 0)
        return ERR_NONE;
    call->machine->trap.handler = NO_STATEMENT;
    return call_fail(call, ERR_UNDEFINED_LINE, "that program has no line %u", number);
}

static BasicError chain(Call *call) {
    const Stmt *statement = call->site->statement;
    ChainOptions options = {statement->command.word == KW_ALL, statement->keyword == KW_CHAIN_MERGE};
    LineRange deleted;
    Program *program = NULL;
    StatementId start = 0;
    if (is_given(call, 1))
        take_word(call, 1);
    TRY(call->error ?: take_deleted_lines(call, &deleted));
    TRY(take_program(call, options.is_merge ? &deleted : NULL, &program));
    TRY(options.is_all ? ERR_NONE : check_commons(call));
    TRY(take_start(call, program, &start));
    call_jump(call, start);
    chain_to(call->machine, program, options);
    return ERR_DIVERTED;
}

static GString *spell_program(const Program *program) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < program->line_count; i++) {
        Span span = program->lines[i].span;
        g_string_append(g_string_append_len(text, program->text + span.start, span_length(span)), "\r\n");
    }
    return g_string_append_c(text, END_OF_FILE_MARK);
}

// There is no tokeniser, so a program that came as text is saved as text.
static BasicError save(Call *call) {
    const Program *program = machine_program(call->machine);
    GBytes *original = program->listing->file;
    if (original && call->site->statement->command.word != KW_A)
        return save_file(call, 0, PROGRAM_EXTENSION,
                         (Text){g_bytes_get_data(original, NULL), g_bytes_get_size(original)});
    g_autoptr(GString) text = spell_program(program);
    return save_file(call, 0, PROGRAM_EXTENSION, (Text){text->str, text->len});
}

const Builtin program_builtins[] = {
    {COMMAND(CHAIN) = chain, .work = DISK_WORK}, {COMMAND(LOAD) = load, .work = DISK_WORK},
    {COMMAND(MERGE) = merge, .work = DISK_WORK}, {COMMAND(RUN_FILE) = load, .work = DISK_WORK},
    {COMMAND(SAVE) = save, .work = DISK_WORK},   {0},
};
