// Checking an edit is making it on a copy of the machine, so the two can't disagree.
#include "interp/debug/edit.h"

#include "grammars/families/families.h"
#include "interp/debug/state.h"
#include "interp/run/internal.h"

typedef struct {
    Machine *machine;
    const ProgramMap *map;
    EditChoice choice;
    GArray *problems;
} Remapping;

static void problem_clear(gpointer problem) {
    g_free(((EditProblem *)problem)->message);
}

// The message is "The SUBJECT of line 10 REST".
static void report(const Remapping *remapping, bool needs_choice, StatementId statement, const char *subject,
                   const char *rest) {
    Location location = {remapping->map->from, statement};
    EditProblem problem = {needs_choice, location,
                           g_strdup_printf("The %s of line %u %s", subject, location_line(location), rest)};
    g_array_append_val(remapping->problems, problem);
}

// Frames. Each function returns false for one that is dropped.

// RETURN and NEXT go to the statement after the opener, so any statement can stand in for it.
static bool reopen_nearby(const Remapping *remapping, Frame *frame) {
    StatementId place = remapping->map->places[frame->opener];
    frame->opener = place - 1;
    return remapping->choice == EDIT_NEAREST && place > 0;
}

static bool map_gosub(const Remapping *remapping, Frame *frame) {
    const ProgramMap *map = remapping->map;
    StatementId opener = frame->event ? map->places[frame->opener] : map->counterparts[frame->opener];
    if (opener < map->to->statement_count) {
        frame->opener = opener;
        return true;
    }
    report(remapping, true, frame->opener, frame->event ? "interrupted statement" : "GOSUB",
           "is gone, and its subroutine has yet to return");
    if (!frame->event)
        return reopen_nearby(remapping, frame);
    events_return(remapping->machine, frame->event);
    return false;
}

static bool map_for(const Remapping *remapping, Frame *frame) {
    const ProgramMap *map = remapping->map;
    bool is_paired = map->to->dialect->next_matched_by_text;
    StatementId old = frame->opener;
    StatementId opener = map->counterparts[old];
    g_autofree char *name =
        machine_describe_place(remapping->machine, (ValuePlace){frame->variable, NO_CELL});
    g_autofree char *subject = g_strconcat("FOR ", name, NULL);
    if (is_paired) {
        bool is_for = opener != NO_STATEMENT && map->to->statements[opener].kind == STMT_FOR;
        frame->key = is_for ? map->to->statements[opener].loop.partner : map->counterparts[frame->key];
    }
    bool has_next = !is_paired || frame->key != NO_STATEMENT;
    if (opener == NO_STATEMENT || !has_next) {
        report(remapping, true, old, subject,
               opener == NO_STATEMENT ? "is gone, and its loop is still open"
                                      : "is open, and has lost its NEXT");
        return has_next && reopen_nearby(remapping, frame);
    }
    if (!program_map_is_unchanged(map, old))
        report(remapping, false, old, subject,
               "is open, and keeps its old limit and step until it runs again");
    frame->opener = opener;
    return true;
}

static bool map_while(const Remapping *remapping, Frame *frame) {
    const ProgramMap *map = remapping->map;
    StatementId opener = map->counterparts[frame->opener];
    StatementId closer = opener == NO_STATEMENT ? NO_STATEMENT : map->to->statements[opener].branch.otherwise;
    if (closer == NO_STATEMENT)
        report(remapping, true, frame->opener, "WHILE",
               opener == NO_STATEMENT ? "is gone, and its loop is still open"
                                      : "is open, and has lost its WEND");
    *frame = (Frame){FRAME_WHILE, opener, closer};
    return closer != NO_STATEMENT;
}

static bool map_error(const Remapping *remapping, Frame *frame) {
    frame->opener = MIN(remapping->map->counterparts[frame->opener], remapping->map->to->statement_count);
    return true;
}

static void map_stack(const Remapping *remapping) {
    Stack *stack = &remapping->machine->stack;
    Frame *kept = stack->bottom;
    for (Frame *frame = stack->bottom + 1; frame <= stack->top; frame++) {
        if ((frame->kind == FRAME_GOSUB   ? map_gosub
             : frame->kind == FRAME_FOR   ? map_for
             : frame->kind == FRAME_ERROR ? map_error
                                          : map_while)(remapping, frame))
            *++kept = *frame;
    }
    stack->top = kept;
    events_rearm(remapping->machine);
}

// The rest of what points into the program

static void map_handler(const Remapping *remapping, StatementId *handler, const char *subject) {
    const ProgramMap *map = remapping->map;
    if (*handler == NO_STATEMENT)
        return;
    bool is_kept = map->keeps_place[*handler];
    if (!is_kept)
        report(remapping, true, *handler, subject, "is gone, and its trap is still set");
    StatementId place = map->places[*handler];
    *handler = (is_kept || remapping->choice == EDIT_NEAREST) && place < map->to->statement_count
                   ? place
                   : NO_STATEMENT;
}

static void map_traps(const Remapping *remapping) {
    const ProgramMap *map = remapping->map;
    ErrorTrap *trap = &remapping->machine->trap;
    const Line *line = trap->line ? program_find_line(map->from, trap->line) : NULL;
    if (line && map->keeps_place[line->first])
        trap->line = location_line((Location){map->to, map->places[line->first]});
    if (trap->culprit != NO_STATEMENT)
        trap->culprit = map->counterparts[trap->culprit] != NO_STATEMENT ? map->counterparts[trap->culprit]
                                                                         : map->places[trap->culprit];
    map_handler(remapping, &trap->handler, "error handler");
    for (guint event = 0; event < EVENT_COUNT; event++)
        map_handler(remapping, &remapping->machine->events.traps[event].handler, "event handler");
}

// The last DEF for the function in `slot`, or NO_STATEMENT.
static StatementId find_definition(const Remapping *remapping, SlotId slot) {
    const Machine *machine = remapping->machine;
    const Symbol *symbol = workspace_symbol(&machine->workspace, slot);
    for (StatementId id = remapping->map->to->statement_count; id-- > 0;) {
        const Stmt *statement = &remapping->map->to->statements[id];
        const Name *name = statement->kind == STMT_DEF_FN ? statement->def_fn.head->named.name : NULL;
        if (name && strcmp(name->stem, symbol->key.bytes) == 0 &&
            type_table_resolve(&machine->types, name) == symbol->type)
            return id;
    }
    return NO_STATEMENT;
}

static void map_functions(const Remapping *remapping) {
    const ProgramMap *map = remapping->map;
    Workspace *workspace = &remapping->machine->workspace;
    for (SlotId slot = 0; slot < workspace->count; slot++) {
        guint32 *definition = &workspace->slots[slot].definition;
        if (workspace_symbol(workspace, slot)->kind != SYMBOL_FUNCTION || *definition == 0)
            continue;
        StatementId old = *definition - 1;
        bool is_same = map->counterparts[old] != NO_STATEMENT &&
                       (map->from->statements[old].kind == STMT_DEF_FN || program_map_is_unchanged(map, old));
        StatementId new = is_same ? map->counterparts[old] : find_definition(remapping, slot);
        if (new == NO_STATEMENT)
            report(remapping, false, old, "DEF", "is gone, so its function is undefined");
        *definition = new == NO_STATEMENT ? 0 : new + 1;
    }
}

static bool ends_alike(const Stmt *old, const Stmt *new, guint count) {
    for (guint i = 1; i <= count; i++) {
        const DataItem *a = &old->data.items[old->data.count - i];
        const DataItem *b = i <= new->data.count ? &new->data.items[new->data.count - i] : NULL;
        if (!b || a->length != b->length || (a->length > 0 && memcmp(a->bytes, b->bytes, a->length) != 0))
            return false;
    }
    return count > 0;
}

// READ goes on with the items that it had yet to take, if they are still there, and otherwise by position.
static void map_data(const Remapping *remapping) {
    const ProgramMap *map = remapping->map;
    DataPointer *data = &remapping->machine->data;
    StatementId holder = map->counterparts[data->statement];
    const Stmt *old = &map->from->statements[data->statement];
    if (data->item == 0 || holder == NO_STATEMENT || old->kind != STMT_DATA) {
        if (data->item > 0)
            report(remapping, false, data->statement, "DATA", "is gone, so READ goes on after it");
        *data = (DataPointer){data->statement == 0 && data->item == 0 ? 0 : map->places[data->statement]};
        return;
    }
    const Stmt *new = &map->to->statements[holder];
    guint unread = old->data.count - MIN(data->item, old->data.count);
    *data = (DataPointer){holder, ends_alike(old, new, unread) ? new->data.count - unread : data->item};
}

static void note_declarations(const Remapping *remapping) {
    const ProgramMap *map = remapping->map;
    for (StatementId id = 0; id < remapping->machine->statement; id++) {
        StmtKind kind = map->from->statements[id].kind;
        if ((kind == STMT_DEFTYPE || kind == STMT_DIM) && !program_map_is_unchanged(map, id))
            report(remapping, false, id, kind == STMT_DIM ? "DIM" : "type declaration",
                   "has changed, but what it has already declared stays as it is");
    }
}

// The same instruction in the new code, or NULL.
static const Instruction *find_resumption(const Code *code, StatementId statement, const Instruction *old) {
    const Instruction *first = code->entries[statement];
    guint position = old->site->position;
    bool is_same = position < code->entries[statement + 1] - first &&
                   first[position].site->routine == old->site->routine;
    return is_same ? first + position : NULL;
}

static void swap_program(Machine *machine, const ProgramMap *map) {
    g_autoptr(Code) old_code = code_ref(machine->code);
    StatementId old = machine->statement;
    bool is_unchanged = program_map_is_unchanged(map, old);
    bool stops_after = machine->continuation == old + 1;
    machine_replace_program(machine, map->to);
    const Instruction *resume = machine->resume && is_unchanged && machine->calls.depth == 0
                                    ? find_resumption(machine->code, map->counterparts[old], machine->resume)
                                    : NULL;
    bool stays = machine->status == MACHINE_ENDED || (machine->status == MACHINE_STOPPED && stops_after);
    if (resume || (stays && is_unchanged)) {
        machine->statement = map->counterparts[old];
        machine->resume = resume;
        machine->continuation = machine->status == MACHINE_STOPPED ? machine->statement + 1 : 0;
        return;
    }
    if (machine->resume || machine->status > MACHINE_ENDED)
        machine_finish_line(machine);
    // An interrupt's handler is no part of the statement that it came before.
    Processor processor = machine->processor;
    machine_go_to(machine, map->places[old]);
    if (processor.activity == PROCESSOR_IN_INTERRUPT)
        machine->processor = processor;
    machine_run(machine, 0, NULL); // running off the end takes no step
}

static GArray *remap(Machine *machine, const ProgramMap *map, EditChoice choice) {
    Remapping remapping = {machine, map, choice, g_array_new(FALSE, FALSE, sizeof(EditProblem))};
    g_array_set_clear_func(remapping.problems, problem_clear);
    map_stack(&remapping);
    map_traps(&remapping);
    map_functions(&remapping);
    map_data(&remapping);
    note_declarations(&remapping);
    swap_program(machine, map);
    return remapping.problems;
}

// Edits as inputs

static void edit_free(gpointer data) {
    ProgramEdit *edit = data;
    program_unref(edit->program);
    g_clear_pointer(&edit->forwards, program_map_free);
    g_clear_pointer(&edit->backwards, program_map_free);
    g_free(edit);
}

Input edit_input(Debugger *debugger, Listing *listing, EditChoice choice) {
    ProgramEdit *edit = g_new0(ProgramEdit, 1);
    edit->program = program_parse(listing, debugger->program->dialect);
    if (!debugger->edits)
        debugger->edits = g_ptr_array_new_with_free_func(edit_free);
    g_ptr_array_add(debugger->edits, edit);
    GBytes *text =
        listing->file ? g_bytes_ref(listing->file) : g_bytes_new(listing->text->str, listing->text->len);
    return (Input){INPUT_EDIT, .number = choice, .text = text, .edit = edit};
}

void edit_link(ProgramEdit *edit, Program *old) {
    if (edit->forwards)
        return;
    edit->program->origin = g_strdup(old->origin);
    edit->program->is_merged = old->is_merged;
    edit->forwards = program_map_new(old, edit->program);
    edit->backwards = program_map_new(edit->program, old);
}

bool edit_apply(const Input *input, Machine *machine, GError **error) {
    edit_link(input->edit, machine_program(machine));
    if (input->edit->forwards->from != machine_program(machine))
        return false;
    g_autoptr(GArray) problems = remap(machine, input->edit->forwards, input->number);
    for (guint i = 0; input->number == EDIT_REFUSE && i < problems->len; i++) {
        const EditProblem *problem = &g_array_index(problems, EditProblem, i);
        if (problem->needs_choice) {
            g_set_error_literal(error, DEBUGGER_ERROR, DEBUGGER_ERROR_UNMAPPED, problem->message);
            return false;
        }
    }
    return true;
}

GArray *debugger_check_edit(const Debugger *debugger, Listing *listing) {
    g_autoptr(Machine) trial = machine_copy(debugger->here.machine);
    g_autoptr(Program) program = program_parse(listing, trial->dialect);
    g_autoptr(ProgramMap) map = program_map_new(machine_program(trial), program);
    return remap(trial, map, EDIT_NEAREST);
}

bool debugger_edit(Debugger *debugger, Listing *listing, EditChoice choice, GError **error) {
    if (listing->lines->len == 0) {
        g_set_error_literal(error, DEBUGGER_ERROR, DEBUGGER_ERROR_SYNTAX, "the listing would have no lines");
        return false;
    }
    if (debugger_give(debugger, edit_input(debugger, listing, choice), error))
        return true;
    g_ptr_array_set_size(debugger->edits, (gint)debugger->edits->len - 1);
    return false;
}

// A text keeps the rest of its bytes, so that it can be saved as it came.
static Listing *splice_line(const Program *program, const Listing *addition, LineNumber number) {
    const GString *old = program->listing->text;
    const Line *line = program_find_line(program, number);
    guint next = program_line_from(program, number);
    const char *line_end = strstr(old->str, "\r\n") ? "\r\n" : strchr(old->str, '\r') ? "\r" : "\n";
    g_autoptr(GString) text = g_string_new_len(old->str, (gssize)old->len);
    g_autoptr(GString) row = g_string_new(addition->lines->len > 0 ? addition->text->str : "");
    Span span =
        listing_row_span(program->listing, program->lines[MIN(next, program->line_count - 1)].span.start);
    if (line) {
        size_t ending =
            row->len == 0 && g_str_has_prefix(old->str + span.end, line_end) ? strlen(line_end) : 0;
        g_string_erase(text, span.start, (gssize)(span_length(span) + ending));
    } else if (next < program->line_count) {
        g_string_append(row, line_end);
    } else {
        g_string_prepend(row, line_end);
        span.start = span.end;
    }
    g_string_insert_len(text, span.start, row->str, (gssize)row->len);
    return listing_from_text(text->str, text->len);
}

Listing *listing_with_line(const Program *program, const char *typed, GError **error) {
    g_autoptr(GBytes) bytes = snippet_encode(program->dialect, typed, error);
    if (!bytes)
        return NULL;
    g_autoptr(Listing) addition =
        listing_from_text(g_bytes_get_data(bytes, NULL) ?: "", g_bytes_get_size(bytes));
    const LoadEvent *event =
        addition->events->len > 0 ? &g_array_index(addition->events, LoadEvent, 0) : NULL;
    if (addition->lines->len + addition->events->len != 1 || (event && event->kind != LOAD_BARE_NUMBER)) {
        g_set_error_literal(error, DEBUGGER_ERROR, DEBUGGER_ERROR_SYNTAX,
                            event && event->kind == LOAD_HUGE_NUMBER ? "that line number is too large"
                                                                     : "that is not one numbered line");
        return NULL;
    }
    LineNumber number = event ? event->line.number : g_array_index(addition->lines, SourceLine, 0).number;
    if (event && !program_find_line(program, number)) {
        g_set_error(error, DEBUGGER_ERROR, DEBUGGER_ERROR_SYNTAX, "there is no line %u to delete", number);
        return NULL;
    }
    const Listing *listing = program->listing;
    bool is_plain = !listing->file && program->line_count > 0;
    for (guint i = 0; i < listing->events->len; i++)
        is_plain &= g_array_index(listing->events, LoadEvent, i).kind == LOAD_STRAY_TEXT;
    return is_plain ? splice_line(program, addition, number) : listing_merge(listing, NO_LINES, addition);
}

// Versions. Forgotten edits stay known, so the versions form a tree.

static const ProgramEdit *edit_that_made(const Debugger *debugger, const Program *program) {
    for (guint i = 0; debugger->edits && i < debugger->edits->len; i++) {
        const ProgramEdit *edit = debugger->edits->pdata[i];
        if (edit->program == program && edit->forwards)
            return edit;
    }
    return NULL;
}

static bool descends_from(const Debugger *debugger, const Program *program, const Program *ancestor) {
    for (const ProgramEdit *edit; program != ancestor && (edit = edit_that_made(debugger, program));)
        program = edit->forwards->from;
    return program == ancestor;
}

static StatementId follow(const ProgramMap *map, StatementId statement) {
    return statement != NO_STATEMENT && map->keeps_place[statement] ? map->places[statement] : NO_STATEMENT;
}

static StatementId map_to_descendant(const Debugger *debugger, Location location, const Program *version) {
    if (version == location.program)
        return location.statement;
    const ProgramMap *map = edit_that_made(debugger, version)->forwards;
    return follow(map, map_to_descendant(debugger, location, map->from));
}

StatementId debugger_map_location(const Debugger *debugger, Location location, const Program *version) {
    while (!descends_from(debugger, version, location.program)) {
        const ProgramEdit *edit = edit_that_made(debugger, location.program);
        if (!edit) { // a line keeps its place through MERGE
            return version->is_merged && location.statement < location.program->statement_count
                       ? program_counterpart(location.program, location.statement, version)
                       : NO_STATEMENT;
        }
        location = (Location){edit->forwards->from, follow(edit->backwards, location.statement)};
    }
    return map_to_descendant(debugger, location, version);
}

Program *debugger_latest_version(const Debugger *debugger, Program *program) {
    for (guint i = 0; debugger->edits && i < debugger->history.inputs->len; i++) {
        const ProgramEdit *edit = history_input(&debugger->history, i)->edit;
        if (edit && edit->forwards && descends_from(debugger, edit->program, program))
            program = edit->program;
    }
    return program;
}

GArray *debugger_edit_steps(const Debugger *debugger) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint i = 0; debugger->edits && i < debugger->history.inputs->len; i++) {
        const Input *input = history_input(&debugger->history, i);
        if (input->edit)
            g_array_append_val(steps, input->step);
    }
    return steps;
}

guint debugger_input_count(const Debugger *debugger, bool only_future) {
    guint count = 0;
    for (guint i = only_future ? debugger->here.inputs_given : 0; i < debugger->history.inputs->len; i++) {
        InputKind kind = history_input(&debugger->history, i)->kind;
        count += kind == INPUT_ANSWER || kind == INPUT_PRESS || kind == INPUT_EXECUTE || kind == INPUT_JUMP;
    }
    return count;
}
