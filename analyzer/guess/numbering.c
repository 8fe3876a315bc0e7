#include "analyzer/guess/numbering.h"

#include <math.h>
#include <stdlib.h>

#include "analyzer/core/likeness.h"
#include "grammars/parse/lexemes.h"

struct Numbering {
    const Program *own, *program;
    const Graph *graph;
    StatementId *landing; // for each statement, the first from there on that does something
    WaysIn *ways;         // for each landing
    StatementId *loop;    // for each statement, the FOR of the innermost loop around it in the text
    GArray *rows;         // SourceLine in the order of the text, with the lines that later ones replaced
};

static bool is_inert(const Stmt *statement) {
    return statement->kind == STMT_REMARK || statement->kind == STMT_DATA;
}

static bool is_call(const Stmt *statement) {
    return statement->kind == STMT_GOSUB || statement->kind == STMT_ON_GOSUB;
}

static bool is_jump(const Stmt *statement) {
    return statement->kind == STMT_GOTO || statement->kind == STMT_ON_GOTO;
}

static void count_ways(Numbering *numbering, StatementId id) {
    const Stmt *statement = &numbering->program->statements[id];
    for (guint i = 0; i < statement->targets.count; i++) {
        StatementId to = statement->targets.items[i].statement;
        if (to != NO_STATEMENT) {
            numbering->ways[numbering->landing[to]].calls +=
                is_call(statement) || statement->kind == STMT_ON_EVENT;
            numbering->ways[numbering->landing[to]].jumps += is_jump(statement);
        }
    }
    if (is_call(statement))
        numbering->ways[numbering->landing[id + 1]].is_run_into = true;
    FOR_EACH_EDGE_FROM(edge, numbering->graph, id) {
        if (!is_inert(statement) && !edge->is_unlikely && edge->kind & EDGES_PLAIN &&
            !(edge->kind == EDGE_JUMP && is_jump(statement)))
            numbering->ways[numbering->landing[edge->to]].is_run_into = true;
    }
}

static void find_loops(Numbering *numbering) {
    const Program *program = numbering->program;
    StatementId loop = NO_STATEMENT;
    for (StatementId id = 0; id < program->statement_count; id++) {
        numbering->loop[id] = loop;
        const Stmt *statement = &program->statements[id];
        if (statement->kind == STMT_FOR && statement->loop.partner != NO_STATEMENT)
            loop = id;
        else if (statement->kind == STMT_NEXT && loop != NO_STATEMENT && statement->loop.partner == loop)
            loop = numbering->loop[loop];
    }
}

static int compare_rows(gconstpointer left, gconstpointer right) {
    return (int)((const SourceLine *)left)->span.start - (int)((const SourceLine *)right)->span.start;
}

static GArray *find_rows(const Listing *listing) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(SourceLine));
    g_array_append_vals(rows, listing->lines->data, listing->lines->len);
    for (guint i = 0; i < listing->events->len; i++) {
        const LoadEvent *event = &g_array_index(listing->events, LoadEvent, i);
        if (event->kind == LOAD_REPLACED || event->kind == LOAD_HUGE_NUMBER)
            g_array_append_vals(rows, event->kind == LOAD_REPLACED ? &event->other : &event->line, 1);
    }
    g_array_sort(rows, compare_rows);
    return rows;
}

Numbering *numbering_new(const Program *own, const Graph *graph) {
    const Program *program = graph->program;
    guint count = program->statement_count;
    Numbering *numbering = g_new(Numbering, 1);
    *numbering = (Numbering){own,
                             program,
                             graph,
                             g_new(StatementId, count + 1),
                             g_new0(WaysIn, count + 1),
                             g_new(StatementId, count + 1),
                             find_rows(own->listing)};
    numbering->landing[count] = count;
    for (StatementId id = count; id-- > 0;)
        numbering->landing[id] = is_inert(&program->statements[id]) ? numbering->landing[id + 1] : id;
    numbering->ways[numbering->landing[0]].is_run_into = true;
    for (StatementId id = 0; id < count; id++)
        count_ways(numbering, id);
    find_loops(numbering);
    return numbering;
}

void numbering_free(Numbering *numbering) {
    g_free(numbering->landing);
    g_free(numbering->ways);
    g_free(numbering->loop);
    g_array_unref(numbering->rows);
    g_free(numbering);
}

WaysIn ways_into(const Numbering *numbering, StatementId id) {
    return numbering->ways[numbering->landing[id]];
}

// Without the way that `target` of statement `from` is.
static WaysIn other_ways_into(const Numbering *numbering, StatementId to, const Stmt *from,
                              const Target *target) {
    WaysIn ways = ways_into(numbering, to);
    if (target->statement != NO_STATEMENT &&
        numbering->landing[target->statement] == numbering->landing[to]) {
        ways.calls -= is_call(from);
        ways.jumps -= is_jump(from);
    }
    return ways;
}

// GOTO or GOSUB

static bool is_conditional(const Program *program, StatementId id) {
    for (StatementId at = program_line_of(program, id)->first; at < id; at++) {
        if (program->statements[at].kind == STMT_IF)
            return true;
    }
    return false;
}

static double call_odds_by_target(const Numbering *numbering, StatementId id, const Target *target) {
    const Stmt *statement = &numbering->program->statements[id];
    WaysIn ways = other_ways_into(numbering, target->statement, statement, target);
    int distance = (int)numbering->program->statements[target->statement].line - (int)statement->line;
    if (!numbering->graph->nodes[target->statement].can_return)
        return -4 - 2 * (ways.jumps > 0) - 2 * ways.is_run_into - (abs(distance) < 10);
    if (ways.calls)
        return 2.5 + log(ways.calls) - 2.5 * (ways.jumps > 0) - (distance <= 0 && distance > -5 ? 4 : 0);
    if (!ways.jumps && !ways.is_run_into)
        return abs(distance) < 5 ? 0 : 1.5;
    return 0.5 - 2.5 * (ways.jumps > 0) - 3 * ways.is_run_into - (abs(distance) < 10 ? 1.5 : -1);
}

// Nobody writes a statement that only a return would reach, unless there will be one.
static double call_odds_by_sequel(const Numbering *numbering, StatementId id) {
    const Program *program = numbering->program;
    StatementId next = numbering->landing[id + 1];
    bool is_list =
        program->statements[id].kind == STMT_ON_GOTO || program->statements[id].kind == STMT_ON_GOSUB;
    if (next == program->statement_count)
        return -2;
    if (program->statements[next].line == program->statements[id].line &&
        program->statements[next].kind != STMT_ELSE)
        return is_list ? 1 : 4;
    WaysIn ways = numbering->ways[next];
    if (is_list || is_conditional(program, id))
        return -1;
    return ways.calls ? -3.5 : ways.jumps ? -2 : 4;
}

double odds_of_other_word(const Numbering *numbering, StatementId id) {
    const Stmt *statement = &numbering->program->statements[id];
    if ((!is_call(statement) && !is_jump(statement)) || numbering->graph->calls_always_return)
        return -INFINITY;
    double odds = 0;
    for (guint i = 0; i < statement->targets.count; i++) {
        const Target *target = &statement->targets.items[i];
        // Either word will do for going to the END.
        if (target->statement == NO_STATEMENT ||
            numbering->program->statements[target->statement].kind == STMT_END)
            return -INFINITY;
        odds += call_odds_by_target(numbering, id, target) / statement->targets.count;
    }
    odds += call_odds_by_sequel(numbering, id);
    return is_call(statement) ? -odds : odds;
}

static const Line *own_line(const Numbering *numbering, StatementId id) {
    return program_find_line(numbering->own, program_line_of(numbering->program, id)->number);
}

void correct_call(const Numbering *numbering, StatementId id, GArray *corrections) {
    static const double cost = 6;
    const Program *program = numbering->program;
    const Stmt *statement = &program->statements[id];
    if ((!is_call(statement) && !is_jump(statement)) || !own_line(numbering, id))
        return;
    g_autoptr(GArray) lexemes = lexemes_of(program->dialect, program->text, statement->span);
    for (guint i = 0; i < lexemes->len; i++) {
        const Lexeme *word = &g_array_index(lexemes, Lexeme, i);
        if (word->keyword == KW_GOTO || word->keyword == KW_GOSUB) {
            char other[8];
            g_strlcpy(other, word->keyword == KW_GOTO ? "GOSUB" : "GOTO", sizeof other);
            match_case(numbering->own, own_line(numbering, id), other);
            corrections_add(corrections, TYPO_CALL, word->span, other,
                            cost - odds_of_other_word(numbering, id));
            return;
        }
    }
}

// Targets

static bool enters_loop(const Numbering *numbering, StatementId from, StatementId to) {
    StatementId loop = numbering->loop[to];
    return loop != NO_STATEMENT && (from < loop || from > numbering->program->statements[loop].loop.partner);
}

static double jump_appeal(const Numbering *numbering, StatementId id, StatementId to, WaysIn ways) {
    const Program *program = numbering->program;
    const FlowNode *nodes = numbering->graph->nodes;
    int distance = abs((int)program->statements[to].line - (int)program->statements[id].line);
    double appeal = pow(distance + 2, -1.2) * (ways.jumps ? 4 + ways.jumps : 1);
    if (!ways.is_run_into)
        appeal *= ways.jumps || ways.calls ? 2 : 25;
    if (enters_loop(numbering, id, to))
        appeal *= 0.1;
    if (nodes[to].reach && nodes[id].reach && !(nodes[to].reach & nodes[id].reach))
        appeal *= 0.1;
    bool goes_there_anyway = numbering->landing[to] == numbering->landing[id + 1];
    return program->statements[id].kind == STMT_GOTO && goes_there_anyway ? appeal * 0.05 : appeal;
}

// In proportion to the chance that `target` of statement `id` names `line`.
static double appeal_of(const Numbering *numbering, StatementId id, const Target *target, const Line *line) {
    const Stmt *statement = &numbering->program->statements[id];
    const Stmt *first = &numbering->program->statements[line->first];
    if ((first->kind == STMT_DATA) != (statement->kind == STMT_RESTORE))
        return 1e-4;
    WaysIn ways = other_ways_into(numbering, line->first, statement, target);
    if (!is_call(statement))
        return jump_appeal(numbering, id, line->first, ways);
    double appeal = ways.calls ? 10 * (1 + ways.calls) : ways.is_run_into ? 0.3 : ways.jumps ? 0.5 : 100;
    return numbering->graph->nodes[line->first].can_return ? appeal : appeal * 0.02;
}

static double total_appeal(const Numbering *numbering, StatementId id, const Target *target) {
    double total = 0;
    for (guint i = 0; i < numbering->program->line_count; i++)
        total += appeal_of(numbering, id, target, &numbering->program->lines[i]);
    return total;
}

// What a new target has to beat: the one that is there, or else one line in a few hundred.
static double appeal_as_typed(const Numbering *numbering, StatementId id, const Target *target) {
    return target->statement == NO_STATEMENT
               ? total_appeal(numbering, id, target) / 300
               : appeal_of(numbering, id, target, program_line_of(numbering->program, target->statement));
}

typedef struct {
    char text[12];
} Digits;

static Digits digits_of(LineNumber number) {
    Digits digits = {""};
    guint length = 1;
    for (LineNumber rest = number; rest > 9; rest /= 10)
        length++;
    for (; length-- > 0; number /= 10)
        digits.text[length] = (char)('0' + number % 10);
    return digits;
}

static double number_slip_cost(LineNumber typed, LineNumber meant) {
    return slip_cost(digits_of(typed).text, digits_of(meant).text);
}

void correct_target(const Numbering *numbering, StatementId id, const Target *target, GArray *corrections) {
    static const double cost_of_deleted_line = 11;
    static const double least_share = 0.2; // any line is likelier than one that is not there
    const Program *program = numbering->program;
    if (span_length(target->span) == 0)
        return;
    double typed = appeal_as_typed(numbering, id, target);
    guint following =
        target->statement == NO_STATEMENT ? program_line_from(program, target->number) : G_MAXUINT;
    for (guint i = 0; i < program->line_count; i++) {
        const Line *line = &program->lines[i];
        double cost = number_slip_cost(target->number, line->number);
        if (i == following && line->span.end <= numbering->own->listing->text->len)
            cost = MIN(cost, cost_of_deleted_line);
        if (isfinite(cost))
            corrections_add(corrections, TYPO_TARGET, target->span, digits_of(line->number).text,
                            cost - log(appeal_of(numbering, id, target, line) / typed +
                                       (following != G_MAXUINT) * least_share));
    }
}

static void correct_targets_to_line(const Numbering *numbering, const Line *line, GArray *corrections) {
    for (StatementId id = 0; id < numbering->program->statement_count; id++) {
        const Stmt *statement = &numbering->program->statements[id];
        for (guint i = 0; i < statement->targets.count && statement->kind != STMT_INVALID; i++) {
            const Target *target = &statement->targets.items[i];
            double cost = number_slip_cost(target->number, line->number);
            if (isfinite(cost) && span_length(target->span) && graph_reaches(numbering->graph, id))
                corrections_add(corrections, TYPO_TARGET, target->span, digits_of(line->number).text,
                                cost - log(appeal_of(numbering, id, target, line) /
                                           appeal_as_typed(numbering, id, target)));
        }
    }
}

void correct_targets_to(const Numbering *numbering, StatementId id, GArray *corrections) {
    enum {
        MOST_REMARKS = 6
    };
    const Program *program = numbering->program;
    guint last = program->statements[id].line;
    for (guint line = last + 1;
         line-- > last - MIN(last, MOST_REMARKS) && numbering->landing[program->lines[line].first] == id;)
        correct_targets_to_line(numbering, &program->lines[line], corrections);
}

// The lines' own numbers

static const SourceLine *row_at(const Numbering *numbering, int index) {
    return index >= 0 && index < (int)numbering->rows->len
               ? &g_array_index(numbering->rows, SourceLine, index)
               : NULL;
}

static guint roundness(LineNumber number) {
    return number % 10 == 0 ? 2 : number % 5 == 0;
}

// The chance of a step from one line to the next, and of a number as round, going by the rows nearby.
static double log_chance_of_number(const Numbering *numbering, int index, LineNumber number) {
    enum {
        NEARBY_ROWS = 12
    };
    static const double share_of_all[] = {0.8, 0.1, 0.1};
    const SourceLine *before = row_at(numbering, index - 1);
    const SourceLine *after = row_at(numbering, index + 1);
    double rows = 0;
    double as_round = 0;
    double in_step = 0;
    for (int i = index - NEARBY_ROWS; i <= index + NEARBY_ROWS; i++) {
        if (i == index || i - 1 == index || !row_at(numbering, i) || !row_at(numbering, i - 1))
            continue;
        LineNumber step = row_at(numbering, i)->number - row_at(numbering, i - 1)->number;
        rows++;
        as_round += roundness(row_at(numbering, i)->number) == roundness(number);
        in_step +=
            (before && number - before->number == step) + 0.5 * (after && after->number - number == step);
    }
    double by_roundness = (as_round + 0.5) / (rows + 1.5) / share_of_all[roundness(number)] / 30;
    return log(by_roundness * (0.3 + 6 * in_step / (rows + 1)));
}

static bool fits_between(const Numbering *numbering, int index, LineNumber number) {
    const SourceLine *before = row_at(numbering, index - 1);
    const SourceLine *after = row_at(numbering, index + 1);
    return (!before || before->number < number) && (!after || number < after->number) &&
           number <= numbering->own->dialect->last_line_number && !program_find_line(numbering->own, number);
}

static void add_line_number(const Numbering *numbering, int index, LineNumber number, GArray *corrections) {
    static const double usual = -3; // of the chance of a number that is out of place
    const SourceLine *row = row_at(numbering, index);
    if (!fits_between(numbering, index, number))
        return;
    bool is_in_place =
        (!row_at(numbering, index - 1) || row_at(numbering, index - 1)->number < row->number) &&
        (!row_at(numbering, index + 1) || row->number < row_at(numbering, index + 1)->number);
    double typed = is_in_place ? log_chance_of_number(numbering, index, row->number) : usual;
    corrections_add(corrections, TYPO_LINE_NUMBER, (Span){row->span.start, row->body}, digits_of(number).text,
                    number_slip_cost(row->number, number) + typed -
                        log_chance_of_number(numbering, index, number));
}

// 1O0 and I00, which the machine takes for line 1 and for no line.
static void add_number_with_letters(const Program *own, guint32 start, GArray *corrections) {
    char digits[8] = "";
    guint letters = 0;
    for (guint length = 0; length < 5; length++) {
        char typed = own->text[start + length];
        digits[length] = g_ascii_isalpha(typed) ? look_alike(typed) : typed;
        if (!g_ascii_isdigit(digits[length]))
            return;
        letters += digits[length] != typed;
        if (letters > 0 && letters <= length && !g_ascii_isdigit(own->text[start + length + 1]))
            corrections_add(corrections, TYPO_LINE_NUMBER, (Span){start, start + length + 1}, digits,
                            letters);
    }
}

// The machine reads on through a blank, so `90 5B=1` is line 905. Returns whether the row is like that.
static bool add_first_letter(const Program *own, const SourceLine *row, GArray *corrections) {
    const char *blank = memchr(own->text + row->span.start, ' ', row->body - row->span.start);
    guint32 at = blank ? blank + strspn(blank, " ") - own->text : row->body - 1;
    char letter[] = {look_alike(own->text[at]), '\0'};
    bool may_start_name = blank || own->text[row->body] != ' ';
    if (at > row->span.start && at < row->body && letter[0] && may_start_name) {
        match_case(own, &(Line){.span = row->span}, letter);
        corrections_add(corrections, TYPO_LINE_NUMBER, (Span){at, at + 1}, letter, blank ? 1 : 5);
    }
    return blank && at < row->body;
}

void correct_line_number(const Numbering *numbering, guint32 offset, GArray *corrections) {
    enum {
        WIDEST_GAP = 2000
    };
    add_number_with_letters(numbering->own, offset, corrections);
    int index = 0;
    while (row_at(numbering, index) && row_at(numbering, index)->span.start != offset)
        index++;
    if (!row_at(numbering, index))
        return;
    if (add_first_letter(numbering->own, row_at(numbering, index), corrections))
        return;
    const SourceLine *before = row_at(numbering, index - 1);
    const SourceLine *after = row_at(numbering, index + 1);
    LineNumber low = before ? before->number : 0;
    LineNumber high = after ? after->number : numbering->own->dialect->last_line_number;
    for (LineNumber number = low; number <= high;
         number += number - low < WIDEST_GAP || number % 10 ? 1 : 10) {
        if (isfinite(number_slip_cost(row_at(numbering, index)->number, number)))
            add_line_number(numbering, index, number, corrections);
    }
}

void correct_line_numbers_to(const Numbering *numbering, LineNumber number, GArray *corrections) {
    for (int index = 0; row_at(numbering, index); index++)
        add_line_number(numbering, index, number, corrections);
}
