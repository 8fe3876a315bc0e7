// The flow graph: a node for each statement, and one more for the end of the program.
//
// A GOSUB has an edge into its subroutine and, if that can return, another to the next statement. RETURN has
// no edge, so control comes back only to a subroutine's own callers, and a GOTO to shared code is a tail
// call. Flow goes on past a statement that is broken, as if it had been fixed, so that one fault hides no
// other.
#pragma once

#include "analyzer/flow/bits.h"
#include "analyzer/flow/variables.h"

typedef enum {
    EDGE_ONWARD = 1 << 0,     // to the next statement; also THEN, and ON past its list
    EDGE_JUMP = 1 << 1,       // GOTO, ON GOTO, ELSE, WEND
    EDGE_OTHERWISE = 1 << 2,  // a false IF, or a loop that is skipped
    EDGE_REPEAT = 1 << 3,     // from NEXT to the statement after a FOR
    EDGE_AFTER_CALL = 1 << 4, // stands for the whole subroutine
    EDGE_UNWIND = 1 << 5,     // RETURN n, RESUME n, and on from POP
    EDGE_GUESS = 1 << 6,      // where a broken statement or a jump to a missing line may have meant to go
    EDGE_CALL = 1 << 7,
    EDGE_TRAP = 1 << 8, // from ON ERROR or ON KEY to its handler
    EDGE_RESTART = 1 << 9,
} EdgeKind;

typedef guint EdgeKinds;
enum {
    EDGES_PLAIN = EDGE_ONWARD | EDGE_JUMP | EDGE_OTHERWISE | EDGE_REPEAT | EDGE_AFTER_CALL,
    EDGES_SAME_FRAME = EDGES_PLAIN | EDGE_UNWIND | EDGE_GUESS,
    EDGES_ALL = EDGES_SAME_FRAME | EDGE_CALL | EDGE_TRAP | EDGE_RESTART,
};

typedef struct {
    StatementId from, to;
    EdgeKind kind;
    bool is_unlikely; // the author counts on its never being taken, as after `IF A=1` and `IF A=2`
} Edge;

// How a statement can be reached.
typedef enum {
    REACHED_AT_TOP = 1 << 0, // with no GOSUB waiting
    REACHED_IN_SUBROUTINE = 1 << 1,
    REACHED_OTHERWISE = 1 << 2, // from a trap or a guess, with nothing known of the stack
} Reach;

typedef struct {
    guint8 reach;      // Reach bits
    guint8 sure_reach; // the same without unlikely edges
    bool can_return;   // a RETURN of this frame lies ahead
    bool in_handler;   // may run in the middle of anything, because of a trap
    bool is_choice;    // the player or chance decides which way it goes
    StatementId block; // the first statement of its basic block
} FlowNode;

typedef struct LoopStacks LoopStacks;

typedef struct {
    const Program *program;
    const Variables *variables;
    guint node_count;
    FlowNode *nodes;
    GArray *edges; // Edge, sorted by `from` once indexed
    Edge *edges_in;
    guint *first_out, *first_in;
    bool has_traps, traps_errors;
    bool calls_always_return; // an error handler or a POP can reach a RETURN, so any subroutine may
    LoopStacks *loops;
} Graph;

Graph *graph_new(const Variables *variables);
void graph_free(Graph *graph);

#define FOR_EACH_EDGE_FROM(edge, graph, id)                                                                  \
    for (const Edge *edge = (const Edge *)(graph)->edges->data + (graph)->first_out[id]; /* NOLINT */        \
         (edge) < (const Edge *)(graph)->edges->data + (graph)->first_out[(id) + 1]; (edge)++)

#define FOR_EACH_EDGE_TO(edge, graph, id)                                                                    \
    for (const Edge *edge = (graph)->edges_in + (graph)->first_in[id]; /* NOLINT */                          \
         (edge) < (graph)->edges_in + (graph)->first_in[(id) + 1]; (edge)++)

static inline bool graph_reaches(const Graph *graph, StatementId id) {
    return graph->nodes[id].reach != 0;
}

// A broken statement, or a GOTO to a missing line. It may have been meant to lead anywhere, even to a RETURN.
static inline bool may_go_anywhere(const Stmt *statement) {
    return statement->kind == STMT_INVALID ||
           (statement->kind == STMT_GOTO && statement->targets.items[0].statement == NO_STATEMENT);
}

// The first edge of these kinds, or NULL.
const Edge *graph_edge_from(const Graph *graph, StatementId id, EdgeKinds kinds);

// Spreads `marks` along edges of these kinds, or against them.
void graph_spread(const Graph *graph, bool *marks, EdgeKinds kinds, bool backwards);

// paths.c: a number for each node, equal for nodes that can reach each other along edges of these kinds.
guint *graph_components(const Graph *graph, EdgeKinds kinds);

// The same for paths that pass no statement for which `is_barrier` holds.
guint *graph_components_avoiding(const Graph *graph, EdgeKinds kinds,
                                 bool (*is_barrier)(const Stmt *statement));

// loops.c adds the edges from NEXT to FOR.
void graph_add_edge(Graph *graph, StatementId from, StatementId to, EdgeKind kind);

// The first statement of the likeliest line, or NO_STATEMENT if none stands out. A line that nothing else
// leads to is the best candidate.
StatementId guess_intended_line(const Graph *graph, StatementId jump, const Target *missing);
