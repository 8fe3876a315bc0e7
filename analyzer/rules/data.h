// What the rules about DATA share. data_rows.c judges each row by its neighbours, data_supply.c counts what
// the loops read, and data_shape.c runs the READs and puts the three together.
#pragma once

#include "analyzer/rules/analysis.h"

// data_rows.c

typedef enum {
    DATA_SLIP_LOST_COMMA,  // 1235 or 12 35 for 12,35
    DATA_SLIP_WRONG_COMMA, // 12.35 or 12;35
    DATA_SLIP_SHORT_ROW,   // with no item that stands out
    DATA_SLIP_EXTRA_COMMA, // 12,,35
    DATA_SLIP_LONG_ROW,
    DATA_SLIP_LOST_QUOTE,
    DATA_SLIP_LETTER, // 1O for 10
    DATA_SLIP_OUTLIER,
} DataSlipKind;

// The likeliest slip in one DATA statement.
typedef struct {
    DataSlipKind kind;
    StatementId row;
    guint item;
    guint usual_count; // of the rows around it, if they agree on another; otherwise 0
    double odds;       // the logarithm of how much better the slip explains the row than no slip does
    Span edit;         // which `text` replaces
    char text[2];
    bool has_edit, is_clear; // no other edit comes close
    double low, high;        // of an outlier's column
} DataSuspect;

// -1 if the slip loses an item, 1 if it adds one, otherwise 0.
int data_slip_shift(DataSlipKind kind);

enum {
    MOST_COMPARED_ITEMS = 40000 // more than any of the machines has room for
};

// An array of DataSuspect, in the order of the text.
GArray *find_data_suspects(const Program *program, double least_odds);

// data_supply.c

guint count_data_items(const Program *program);

// What all the passes of a FOR read, or NAN if the text does not fix it.
double count_loop_reads(Analysis *analysis, StatementId loop);

// The same if no jump leaves it or passes over a READ.
double count_most_loop_reads(Analysis *analysis, StatementId loop);

// Whether a READ of one variable is followed by a test of it. It then ends with its mark, however many items
// come before.
bool reads_to_end_mark(Analysis *analysis, StatementId read);

typedef struct {
    double wanted; // by every READ together; NAN if the text does not fix it

    StatementId pokes; // the last loop that POKEs what it READs, or NO_STATEMENT
} ReadCount;

ReadCount count_reads(Analysis *analysis);
