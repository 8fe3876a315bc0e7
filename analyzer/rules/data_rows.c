// Finds the DATA rows that are unlike their neighbours.
//
// The items near a row, and above all those in the same column, give a rough probability for any item: by its
// exact text, by its size, and by its form. A slip is scored by how much likelier the row is with the slip
// undone, in its items and in its length. The score is only evidence; data_shape.c weighs it with the READs.
#include <string.h>

#include "analyzer/core/likeness.h"
#include "analyzer/rules/data.h"

enum {
    NEAR_ITEMS = 48, // on each side
    NEAR_ROWS = 6,
    LONGEST_ITEM = 16,
    FEWEST_IN_COLUMN = 10,
};

// In natural logarithms.

static const double CLEAR_MARGIN = 1.2;
static const double SURE = 20;
static const double ORDER_ODDS = 4; // for a slip that breaks a rising list

// How much likelier an end mark or a round number is than another of its size.
static const double ROUND_FACTOR = 100;

typedef enum {
    FORM_WHOLE = 0,
    FORM_POINT = 1 << 0,
    FORM_LEADING_ZERO = 1 << 1,
    FORM_LETTER = 1 << 2,
    FORM_ODD = 1 << 3,  // a blank, a semicolon or a second point inside it
    FORM_TEXT = 1 << 4, // quoted, empty, or with no digit
} Form;

typedef struct {
    const char *bytes;
    guint8 length, digits;
    guint8 form; // Form bits
    double value;
    guint row, column;
} Item;

typedef struct {
    StatementId id;
    guint first, count; // of the items
    guint block;        // equal for rows with only DATA and remarks after DATA between them
} Row;

typedef struct {
    const Program *program;
    GArray *items, *rows;
    guint first_row, end_row;   // near the present row, in its block
    guint first_item, end_item; // likewise
    guint usual_count;          // of those rows, if most agree
    guint period;               // the largest count that divides theirs, or 1
    guint period_rows;          // that show it
    double least_odds;          // that are wanted
} Table;

static const Row *row_at(const Table *table, guint index) {
    return &g_array_index(table->rows, Row, index);
}

static const Item *item_at(const Table *table, guint index) {
    return &g_array_index(table->items, Item, index);
}

static const DataItem *source_of(const Table *table, const Item *item) {
    return &table->program->statements[row_at(table, item->row)->id].data.items[item->column];
}

// Items

static Item describe(const char *bytes, guint length) {
    while (length && bytes[length - 1] == ' ')
        length--;
    for (; length && *bytes == ' '; length--)
        bytes++;
    Item item = {bytes, MIN(length, G_MAXUINT8)};
    double scale = 1;
    for (guint i = 0; i < item.length; i++) {
        if (g_ascii_isdigit(bytes[i])) {
            item.form |=
                item.digits == 1 && item.value == 0 && !(item.form & FORM_POINT) ? FORM_LEADING_ZERO : 0;
            item.digits++;
            item.value = item.value * 10 + (bytes[i] - '0');
            scale *= item.form & FORM_POINT ? 10 : 1;
        } else if (bytes[i] == '.') {
            item.form |= item.form & FORM_POINT ? FORM_ODD : FORM_POINT;
        } else if (bytes[i] == ' ' || bytes[i] == ';') {
            item.form |= FORM_ODD;
        } else if (i > 0 || (bytes[i] != '-' && bytes[i] != '+')) {
            item.form |= FORM_LETTER;
        }
    }
    item.value /= length && *bytes == '-' ? -scale : scale;
    if (!item.digits || length > LONGEST_ITEM || (item.form & FORM_LETTER && item.form & FORM_ODD))
        item.form = FORM_TEXT;
    return item;
}

static void add_row(Table *table, StatementId id, guint block) {
    const Stmt *statement = &table->program->statements[id];
    Row row = {id, table->items->len, statement->data.count, block};
    for (guint i = 0; i < row.count; i++) {
        Item item = describe(statement->data.items[i].bytes, statement->data.items[i].length);
        item.form = statement->data.items[i].quoted ? FORM_TEXT : item.form;
        item.row = table->rows->len;
        item.column = i;
        g_array_append_val(table->items, item);
    }
    g_array_append_val(table->rows, row);
}

static void gather_rows(Table *table) {
    const Program *program = table->program;
    guint block = 0;
    for (StatementId id = 0; id < program->statement_count; id++) {
        const Stmt *statement = &program->statements[id];
        if (statement->kind == STMT_DATA)
            add_row(table, id, block);
        else if (statement->kind != STMT_REMARK || program->lines[statement->line].first == id)
            block++;
    }
}

// Neighbours

static guint count_rows_of(const Table *table, guint row, guint count) {
    guint rows = 0;
    for (guint i = table->first_row; i < table->end_row; i++)
        rows += i != row && row_at(table, i)->count == count;
    return rows;
}

// Rows of pairs or triples differ in length, but not by one.
static void find_period(Table *table, guint row) {
    table->period = table->period_rows = 0;
    for (guint i = table->first_row; i < table->end_row; i++) {
        table->period_rows += i != row;
        for (guint rest = i == row ? 0 : row_at(table, i)->count; rest;) {
            guint remainder = table->period % rest;
            table->period = rest;
            rest = remainder;
        }
    }
    table->period = table->period_rows >= 2 ? table->period : 1;
}

static void look_around(Table *table, guint row) {
    guint block = row_at(table, row)->block;
    for (table->first_row = row; table->first_row > 0 && row - table->first_row < NEAR_ROWS &&
                                 row_at(table, table->first_row - 1)->block == block;)
        table->first_row--;
    for (table->end_row = row + 1; table->end_row < table->rows->len && table->end_row - row <= NEAR_ROWS &&
                                   row_at(table, table->end_row)->block == block;)
        table->end_row++;
    const Row *own = row_at(table, row);
    const Row *last = row_at(table, table->end_row - 1);
    table->first_item = MAX(row_at(table, table->first_row)->first, own->first - MIN(own->first, NEAR_ITEMS));
    table->end_item = MIN(last->first + last->count, own->first + own->count + NEAR_ITEMS);
    table->usual_count = 0;
    for (guint count = MAX(own->count, 2) - 1; count <= own->count + 1; count++) {
        guint rows = count_rows_of(table, row, count);
        if (rows >= 2 && 2 * rows > table->end_row - table->first_row - 1)
            table->usual_count = count;
    }
    find_period(table, row);
}

// For the row's having `change` more items. The first and last rows of a table are often odd.
static double length_odds(const Table *table, guint row, int change) {
    const double unseen = 0.2;
    const double most_by_period = 4;
    guint count = row_at(table, row)->count;
    bool is_at_edge = row + 1 == table->end_row || row == table->first_row;
    double by_count = log((count_rows_of(table, row, count + change) + unseen) /
                          (count_rows_of(table, row, count) + unseen + (is_at_edge ? 0.5 : 0)));
    double by_period = MIN(table->period_rows * log(table->period), most_by_period) - is_at_edge;
    if (table->period == 1)
        return by_count;
    return (count + change) % table->period == 0 ? MAX(by_count, by_period)
           : count % table->period == 0          ? MIN(by_count, -by_period)
                                                 : by_count;
}

// Probabilities

static double count_of_form(const Item *item) {
    static const double counts[] = {1, 10, 90, 900, 9e3, 9e4, 9e5, 9e6, 9e7};
    return counts[MIN(item->digits + 2 * !!(item->form & FORM_LETTER), (int)G_N_ELEMENTS(counts) - 1)];
}

static double probability_beside(const Item *item, const Item *other) {
    if (item->form != other->form && (item->form | other->form) != FORM_POINT)
        return item->length == other->length && !((item->form | other->form) & FORM_ODD)
                   ? 0.05 / count_of_form(item)
                   : 0;
    double size = MAX(fabs(item->value), fabs(other->value));
    bool is_near =
        item->form == other->form && fabs(fabs(item->value) - fabs(other->value)) <= 0.3 * size + 2;
    bool is_same = item->length == other->length && memcmp(item->bytes, other->bytes, item->length) == 0;
    double spread = item->form == FORM_WHOLE ? 0.6 * fabs(item->value) + 4 : count_of_form(item) / 2;
    return 0.4 * is_same + (item->value * other->value < 0 ? 0.15 : 0.4) * is_near / spread +
           (item->digits == other->digits && item->form == other->form    ? 0.2
            : item->form != other->form && (item->form & FORM_POINT) == 0 ? 0.02
                                                                          : 0) /
               count_of_form(item);
}

// Of `item` at `column`, given all the items nearby but number `own`.
static double probability(const Table *table, const Item *item, guint own, guint column) {
    double unseen = (item->form == FORM_WHOLE   ? 0.1
                     : item->form == FORM_POINT ? 0.02
                     : item->form & FORM_ODD    ? 0.0005
                                                : 0.002) /
                    count_of_form(item);
    double sums[2] = {unseen, 0};
    guint counts[2] = {1, 0};
    for (guint i = table->first_item; i < table->end_item; i++) {
        sums[0] += i == own ? 0 : probability_beside(item, item_at(table, i));
        counts[0] += i != own;
    }
    guint period =
        table->usual_count && table->period % table->usual_count ? table->usual_count : table->period;
    for (guint i = table->first_row; i < table->end_row && period > 1; i++) {
        const Row *row = row_at(table, i);
        for (guint at = column % period;
             at < MIN(row->count, NEAR_ITEMS) && i != item_at(table, own)->row && row->count % period == 0;
             at += period) {
            sums[1] += probability_beside(item, item_at(table, row->first + at));
            counts[1]++;
        }
    }
    return counts[1] ? 0.4 * sums[0] / counts[0] + 0.6 * sums[1] / counts[1] : sums[0] / counts[0];
}

// 999 and 1000000.
static bool is_round(const Item *item) {
    const char *last = item->bytes + item->length - 1;
    return item->digits >= 3 && (*last == '9' || *last == '0') && last[-1] == *last && last[-2] == *last;
}

// Whether the items around number `own` rise steadily, but for it.
static bool is_out_of_order(const Table *table, guint own) {
    enum {
        REACH = 4
    };
    guint first = MAX(own - MIN(own, REACH), table->first_item);
    guint end = MIN(own + REACH + 1, table->end_item);
    double last = -INFINITY;
    for (guint i = first; i < end; i++) {
        if (i != own && item_at(table, i)->value <= last)
            return false;
        last = i == own ? last : item_at(table, i)->value;
    }
    return end - first > REACH && own + 1 < end &&
           item_at(table, own)->value > item_at(table, own + 1)->value;
}

static bool restores_order(const Table *table, guint own, const Item *left, const Item *right) {
    return is_out_of_order(table, own) && left->value < right->value &&
           right->value < item_at(table, own + 1)->value &&
           (own == table->first_item || item_at(table, own - 1)->value < left->value);
}

// Slips

typedef struct {
    const Table *table;
    guint row;
    DataSuspect best;
    double second; // the odds of the next best edit
} RowCheck;

static void consider(RowCheck *check, DataSuspect suspect) {
    check->second = MAX(check->second, MIN(suspect.odds, check->best.odds));
    if (suspect.odds > check->best.odds)
        check->best = suspect;
}

static DataSuspect edit_at(const RowCheck *check, DataSlipKind kind, const Item *item, guint at, guint length,
                           char text) {
    guint32 start =
        item->bytes - source_of(check->table, item)->bytes + source_of(check->table, item)->span.start + at;
    return (DataSuspect){kind, .item = item->column, .edit = {start, start + length}, .text = {text},
                         .has_edit = true};
}

// Escapes and blanks make an item's bytes differ from its text.
static bool is_as_typed(const RowCheck *check, const Item *item) {
    const DataItem *source = source_of(check->table, item);
    return span_length(source->span) >= item->length &&
           memcmp(check->table->program->text + source->span.start, item->bytes, item->length) == 0;
}

static void try_commas(RowCheck *check, guint index) {
    const Table *table = check->table;
    const Item *item = item_at(table, index);
    double intact = probability(table, item, index, item->column) * (is_round(item) ? ROUND_FACTOR : 1);
    double shorter = length_odds(table, check->row, 1);
    // Two items are seldom likelier than this.
    if (shorter + log(0.05 / intact) < table->least_odds && !is_out_of_order(table, index))
        return;
    for (guint at = 1; at < item->length; at++) {
        bool replaces = strchr(".; ", item->bytes[at]) != NULL;
        if (replaces
                ? at + 1 == item->length || item->bytes[at - 1] == ' '
                : !g_ascii_isalnum(item->bytes[at - 1]) ||
                      (!g_ascii_isalnum(item->bytes[at]) && item->bytes[at] != '-' && item->bytes[at] != '&'))
            continue;
        Item left = describe(item->bytes, at);
        Item right = describe(item->bytes + at + replaces, item->length - at - replaces);
        if ((left.form | right.form) & FORM_ODD || (!left.digits && !g_ascii_isalpha(*left.bytes)))
            continue;
        bool is_blank = item->bytes[at] == ' ';
        DataSuspect suspect =
            edit_at(check, replaces && !is_blank ? DATA_SLIP_WRONG_COMMA : DATA_SLIP_LOST_COMMA, item, at,
                    replaces && !is_blank, ',');
        suspect.odds = shorter +
                       log(probability(table, &left, index, item->column) *
                           probability(table, &right, index, item->column + 1) / intact) +
                       (restores_order(table, index, &left, &right) ? ORDER_ODDS : 0);
        consider(check, suspect);
    }
}

static guint count_near(const Table *table, guint own,
                        bool (*is_wanted)(const Table *table, const Item *item)) {
    guint count = 0;
    for (guint i = table->first_item; i < table->end_item; i++)
        count += i != own && is_wanted(table, item_at(table, i));
    return count;
}

static bool is_number(G_GNUC_UNUSED const Table *table, const Item *item) {
    return !(item->form & (FORM_LETTER | FORM_ODD | FORM_TEXT));
}

static bool is_empty(const Table *table, const Item *item) {
    return item->length == 0 && !source_of(table, item)->quoted;
}

static bool is_quoted(const Table *table, const Item *item) {
    return source_of(table, item)->quoted;
}

static void try_letter(RowCheck *check, guint index) {
    const Table *table = check->table;
    const Item *item = item_at(table, index);
    guint others = table->end_item - table->first_item - 1;
    guint at = 0;
    while (at < item->length && !g_ascii_isalpha(item->bytes[at]))
        at++;
    if (at == item->length || item->digits + 1 != item->length || !look_alike(item->bytes[at]) ||
        count_near(table, index, is_number) != others)
        return;
    DataSuspect suspect = edit_at(check, DATA_SLIP_LETTER, item, at, 1, look_alike(item->bytes[at]));
    suspect.odds = item->digits ? others : MIN(others, 2);
    consider(check, suspect);
}

// GREEN" among quoted items, which is read with its quote.
static void try_quote(RowCheck *check, guint index) {
    const Item *item = item_at(check->table, index);
    if (is_quoted(check->table, item) || item->length < 2 ||
        memchr(item->bytes, '"', item->length) != item->bytes + item->length - 1 ||
        !count_near(check->table, index, is_quoted))
        return;
    DataSuspect suspect = edit_at(check, DATA_SLIP_LOST_QUOTE, item, 0, 0, '"');
    suspect.odds = g_ascii_isdigit(item->bytes[item->length - 2]) ? 0 : SURE; // or inches
    consider(check, suspect);
}

// An empty item is a short way to write 0, in a listing that has the habit.
static void try_empty(RowCheck *check, guint index) {
    const Table *table = check->table;
    const Item *item = item_at(table, index);
    if (!is_empty(table, item) || item->column == 0 || count_near(table, index, is_empty))
        return;
    guint32 comma = source_of(table, item - 1)->span.end;
    while (table->program->text[comma] == ' ')
        comma++;
    DataSuspect suspect = {DATA_SLIP_EXTRA_COMMA, .item = item->column, .edit = {comma, comma + 1},
                           .has_edit = table->program->text[comma] == ','};
    suspect.odds = length_odds(table, check->row, -1) + log(table->end_item - table->first_item) + 1.5;
    consider(check, suspect);
}

// A value with a digit more than any other of its column, and far beyond them.
static void try_outlier(RowCheck *check, guint index) {
    const Table *table = check->table;
    const Item *item = item_at(table, index);
    DataSuspect suspect = {DATA_SLIP_OUTLIER, .item = item->column, .low = INFINITY, .high = -INFINITY};
    guint count = 0;
    for (guint i = table->first_row; i < table->end_row; i++) {
        if (i == check->row || row_at(table, i)->count != table->usual_count)
            continue;
        const Item *other = item_at(table, row_at(table, i)->first + item->column);
        if (other->form != FORM_WHOLE)
            return;
        suspect.low = MIN(suspect.low, other->value);
        suspect.high = MAX(suspect.high, other->value);
        count += other->value > 0;
    }
    if (count < FEWEST_IN_COLUMN || item->value <= 5 * suspect.high)
        return;
    // Rows that merely have one length hold such values in other columns too.
    for (guint i = table->first_item; i < table->end_item; i++) {
        if (i != index && item_at(table, i)->digits == item->digits &&
            item_at(table, i)->value > item->value / 2)
            return;
    }
    suspect.odds = 3;
    consider(check, suspect);
}

// Hexadecimal, or with the sign of a second number inside it.
static bool is_numeric(const Item *item) {
    for (guint i = 0; i < item->length; i++) {
        bool is_sign = item->bytes[i] == '-' && i + 1 < item->length && !g_ascii_isalpha(item->bytes[i + 1]);
        if (!g_ascii_isxdigit(item->bytes[i]) && !strchr("&Hh.", item->bytes[i]) && !is_sign)
            return false;
    }
    return true;
}

static DataSuspect check_row(Table *table, guint index) {
    look_around(table, index);
    const Row *row = row_at(table, index);
    RowCheck check = {table, index, {.odds = -INFINITY}, -INFINITY};
    for (guint i = row->first; i < row->first + row->count; i++) {
        const Item *item = item_at(table, i);
        if (source_of(table, item)->malformed)
            return (DataSuspect){.odds = -INFINITY};
        if (!is_as_typed(&check, item))
            continue;
        if (item->length > 1 && item->form != FORM_TEXT && (!(item->form & FORM_LETTER) || is_numeric(item)))
            try_commas(&check, i);
        if (item->form == FORM_WHOLE && row->count == table->usual_count) {
            try_outlier(&check, i);
        } else if (item->form & (FORM_LETTER | FORM_TEXT)) {
            try_letter(&check, i);
            try_quote(&check, i);
            try_empty(&check, i);
        }
    }
    DataSuspect best = check.best;
    best.is_clear = best.has_edit && best.odds - check.second >= CLEAR_MARGIN;
    int change = table->usual_count ? (int)table->usual_count - (int)row->count : 0;
    double unexplained = change ? length_odds(table, index, change) - 2 : -INFINITY;
    if (unexplained > best.odds)
        best = (DataSuspect){change > 0 ? DATA_SLIP_SHORT_ROW : DATA_SLIP_LONG_ROW, .odds = unexplained};
    best.row = row->id;
    best.usual_count = change && change == -data_slip_shift(best.kind) ? table->usual_count : 0;
    return best;
}

int data_slip_shift(DataSlipKind kind) {
    return kind <= DATA_SLIP_SHORT_ROW ? -1 : kind <= DATA_SLIP_LONG_ROW ? 1 : 0;
}

GArray *find_data_suspects(const Program *program, double least_odds) {
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    Table table = {program, items, rows, .least_odds = least_odds};
    gather_rows(&table);
    GArray *suspects = g_array_new(FALSE, FALSE, sizeof(DataSuspect));
    for (guint i = 0; i < rows->len && row_at(&table, i)->first < MOST_COMPARED_ITEMS; i++) {
        DataSuspect suspect = check_row(&table, i);
        if (suspect.odds > least_odds)
            g_array_append_val(suspects, suspect);
    }
    return suspects;
}
