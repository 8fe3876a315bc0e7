#include "app/gui/model/stack_facts.h"

#include "app/common/run_words.h"

void stack_fact_clear(StackFact *fact) {
    g_free(fact->title);
    g_free(fact->detail);
}

static void clear_element(gpointer fact) {
    stack_fact_clear(fact);
}

static StackFact fact_at(const Program *program, StatementId id, char *title, char *detail) {
    return (StackFact){title, detail, program_line_of(program, id)->number,
                       program->statements[id].span.start};
}

static StackFact loop_fact(const Machine *machine, const Frame *frame) {
    g_autofree char *name = machine_describe_place(machine, (ValuePlace){frame->variable, NO_CELL});
    g_autofree char *loop = describe_loop(machine, frame);
    return fact_at(machine_location(machine).program, frame->opener, g_strconcat("FOR ", name, NULL),
                   g_strconcat("now ", loop, NULL));
}

static StackFact frame_fact(const Machine *machine, const Frame *frame, guint repeats) {
    if (frame->kind == FRAME_FOR)
        return loop_fact(machine, frame);
    const Program *program = machine_location(machine).program;
    const Stmt *opener = &program->statements[frame->opener];
    if (frame->kind == FRAME_ERROR)
        return fact_at(program, frame->opener, g_strdup("Trapped error"), g_strdup("hides the rest"));
    if (opener->kind == STMT_WHILE)
        return fact_at(program, frame->opener, g_strdup("WHILE"),
                       program_quote(program, opener->branch.condition->span));
    char *title = opener->kind == STMT_GOSUB ? g_strdup_printf("GOSUB %u", opener->targets.items[0].number)
                                             : g_strdup("GOSUB");
    return fact_at(program, frame->opener, title,
                   repeats > 1 ? g_strdup_printf("%u deep", repeats) : g_strdup(""));
}

GArray *stack_facts_of(const Machine *machine, guint limit) {
    GArray *facts = g_array_new(FALSE, FALSE, sizeof(StackFact));
    g_array_set_clear_func(facts, clear_element);
    guint count = 0;
    const Frame *frames = machine_frames(machine, &count);
    while (count > 0 && facts->len < limit) {
        const Frame *frame = &frames[--count];
        guint repeats = 1;
        for (; count > 0 && frames[count - 1].opener == frame->opener; count--)
            repeats++;
        if (frame->opener >= machine_location(machine).program->statement_count)
            continue;
        StackFact fact = frame_fact(machine, frame, repeats);
        g_array_append_val(facts, fact);
    }
    return facts;
}

bool data_fact_of(const Machine *machine, StackFact *fact) {
    const Program *program = machine_location(machine).program;
    DataPointer pointer = machine_data_pointer(machine);
    if (pointer.statement < program->statement_count) {
        const Stmt *data = &program->statements[pointer.statement];
        g_autofree char *item = program_quote(program, data->data.items[pointer.item].span);
        *fact = fact_at(program, pointer.statement, g_strdup("DATA"),
                        g_strdup_printf("next %s, item %u of %u", item, pointer.item + 1, data->data.count));
        fact->offset = data->data.items[pointer.item].span.start;
        return true;
    }
    for (StatementId id = program->statement_count; id-- > 0;) {
        if (program->statements[id].kind == STMT_DATA) {
            *fact = fact_at(program, id, g_strdup("DATA"), g_strdup("all of it is read"));
            return true;
        }
    }
    return false;
}
