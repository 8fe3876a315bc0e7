// The usual case of the commonest instructions, for the fast loop. Each does exactly what its routine would,
// or changes nothing and declines, by returning false or NULL.
#pragma once

#include "grammars/number/convert.h"
#include "grammars/number/guarded.h"
#include "grammars/number/wide.h"
#include "interp/maths/maths.h"
#include "interp/state/state.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define TRY_SHORTCUT(name)                                                                                   \
    ALWAYS_INLINE bool try_##name(G_GNUC_UNUSED NumberSystem system, G_GNUC_UNUSED Machine *machine,         \
                                  G_GNUC_UNUSED Slot *slots, G_GNUC_UNUSED const Instruction *at)

// The operands of the instruction in hand.
#define A (slots[at->a])
#define B (slots[at->b])
#define C (slots[at->c])
#define D (slots[at->d])

// Numbers

TRY_SHORTCUT(nothing) {
    return true;
}

TRY_SHORTCUT(move) {
    A = B;
    return true;
}

ALWAYS_INLINE bool deliver(BasicError error, const double *value, Slot *result) {
    if (error)
        return false;
    result->number = *value;
    return true;
}

TRY_SHORTCUT(round) {
    int whole;
    if (single_to_integer(system, B.number, &whole))
        return false;
    A.number = whole;
    return true;
}

TRY_SHORTCUT(add) {
    double sum;
    return deliver(single_add(system, B.number, C.number, &sum), &sum, &A);
}

TRY_SHORTCUT(subtract) {
    double difference;
    return deliver(single_subtract(system, B.number, C.number, &difference), &difference, &A);
}

TRY_SHORTCUT(multiply) {
    double product;
    return deliver(single_multiply(system, B.number, C.number, &product), &product, &A);
}

TRY_SHORTCUT(divide) {
    double quotient;
    return deliver(single_divide(system, B.number, C.number, &quotient), &quotient, &A);
}

TRY_SHORTCUT(whole_add) {
    double sum;
    return deliver(single_add_whole(system, B.number, C.number, &sum), &sum, &A);
}

TRY_SHORTCUT(whole_subtract) {
    double difference;
    return deliver(single_add_whole(system, B.number, -C.number, &difference), &difference, &A);
}

TRY_SHORTCUT(whole_multiply) {
    double product;
    return deliver(single_multiply_whole(system, B.number, C.number, &product), &product, &A);
}

// Of an operand that `may_be_integer`. Adding 0 takes a zero's sign away.
TRY_SHORTCUT(whole_round) {
    if (G_UNLIKELY(fabs(B.number) > G_MAXINT16))
        return false;
    A.number = B.number + 0.0;
    return true;
}

ALWAYS_INLINE Number number_argument(const Slot *slots, const Instruction *at, guint position) {
    const Operand *argument = &at->site->arguments[position];
    return slot_number(slots[argument->slot], argument->type);
}

ALWAYS_INLINE MbfDouble wide_argument(const Slot *slots, const Instruction *at, guint position) {
    Number number = number_argument(slots, at, position);
    return number.type == TYPE_DOUBLE ? number.wide : wide_from_single(number.value);
}

TRY_SHORTCUT(wide_arithmetic) {
    static BasicError (*const operations[])(MbfDouble, MbfDouble,
                                            MbfDouble *) = {[OP_ADD] = wide_add,
                                                            [OP_SUBTRACT] = wide_subtract,
                                                            [OP_MULTIPLY] = wide_multiply,
                                                            [OP_DIVIDE] = wide_divide};
    MbfDouble result;
    if (operations[at->site->expression->op](wide_argument(slots, at, 0), wide_argument(slots, at, 1),
                                             &result))
        return false;
    A.wide = result;
    return true;
}

TRY_SHORTCUT(convert) {
    Number converted;
    if (number_convert(number_argument(slots, at, 0), at->site->result.type, &converted))
        return false;
    A = slot_of_number(converted);
    return true;
}

ALWAYS_INLINE bool deliver_outcome(SingleResult outcome, Slot *result) {
    return deliver(outcome.error, &outcome.value, result);
}

TRY_SHORTCUT(guarded_add) {
    return deliver_outcome(guarded_add(B.number, C.number), &A);
}

TRY_SHORTCUT(guarded_subtract) {
    return deliver_outcome(guarded_add(B.number, -C.number), &A);
}

TRY_SHORTCUT(guarded_multiply) {
    return deliver_outcome(guarded_multiply(B.number, C.number), &A);
}

TRY_SHORTCUT(guarded_divide) {
    return deliver_outcome(guarded_divide(B.number, C.number), &A);
}

TRY_SHORTCUT(drop_guard) {
    if (single_is_extreme(ieee_bits(B.number)))
        return false;
    A.number = guarded_round(B.number);
    return true;
}

TRY_SHORTCUT(compared) {
    A.number = guarded_compared(B.number);
    return true;
}

TRY_SHORTCUT(allocate) {
    return A.number != 0;
}

ALWAYS_INLINE bool to_integers(NumberSystem system, Slot left, Slot right, int pair[2]) {
    return !single_to_integer(system, left.number, &pair[0]) &&
           !single_to_integer(system, right.number, &pair[1]);
}

TRY_SHORTCUT(integer_divide) {
    int pair[2];
    double quotient;
    return to_integers(system, B, C, pair) &&
           deliver(integer_divide(pair[0], pair[1], &quotient), &quotient, &A);
}

TRY_SHORTCUT(mod) {
    int pair[2];
    double remainder;
    return to_integers(system, B, C, pair) &&
           deliver(integer_modulo(pair[0], pair[1], &remainder), &remainder, &A);
}

TRY_SHORTCUT(and) {
    int pair[2];
    if (!to_integers(system, B, C, pair))
        return false;
    A.number = pair[0] & pair[1];
    return true;
}

TRY_SHORTCUT(or) {
    int pair[2];
    if (!to_integers(system, B, C, pair))
        return false;
    A.number = pair[0] | pair[1];
    return true;
}

TRY_SHORTCUT(xor) {
    int pair[2];
    if (!to_integers(system, B, C, pair))
        return false;
    A.number = pair[0] ^ pair[1];
    return true;
}

TRY_SHORTCUT(not ) {
    int whole;
    if (single_to_integer(system, B.number, &whole))
        return false;
    A.number = ~whole;
    return true;
}

// The operands of these three are known to be integers.

TRY_SHORTCUT(integer_and) {
    A.number = (int)B.number & (int)C.number;
    return true;
}

TRY_SHORTCUT(integer_or) {
    A.number = (int)B.number | (int)C.number;
    return true;
}

TRY_SHORTCUT(integer_mod) {
    double remainder;
    return deliver(integer_modulo((int)B.number, (int)C.number, &remainder), &remainder, &A);
}

TRY_SHORTCUT(negate) {
    A.number = -B.number;
    return true;
}

TRY_SHORTCUT(abs) {
    A.number = fabs(B.number);
    return true;
}

TRY_SHORTCUT(int) {
    A.number = single_floor(B.number);
    return true;
}

TRY_SHORTCUT(sgn) {
    A.number = single_compare(B.number, 0);
    return true;
}

TRY_SHORTCUT(fix) {
    A.number = number_truncate(number_of_single(B.number)).value;
    return true;
}

#define MATHS_SHORTCUT(name)                                                                                 \
    TRY_SHORTCUT(name) {                                                                                     \
        double result;                                                                                       \
        return deliver(maths_##name(system, B.number, &result), &result, &A);                                \
    }

MATHS_SHORTCUT(log)
MATHS_SHORTCUT(exp)
MATHS_SHORTCUT(sin)
MATHS_SHORTCUT(cos)
MATHS_SHORTCUT(tan)
MATHS_SHORTCUT(atn)

TRY_SHORTCUT(sqr) {
    double root;
    if (!(system & NUMBERS_ROUND_TO_EVEN) || B.number <= 0)
        return deliver(maths_sqr(system, B.number, &root), &root, &A);
    A.number = maths_rounded_root(B.number);
    return true;
}

TRY_SHORTCUT(power) {
    double result;
    return deliver(maths_power(system, B.number, C.number, &result), &result, &A);
}

TRY_SHORTCUT(rnd) {
    A.number = random_next(&machine->random, at->b == NO_SLOT ? 1 : B.number);
    return true;
}

TRY_SHORTCUT(compare) {
    A.number = -relation_holds(at->relation, single_compare(B.number, C.number));
    return true;
}

// Arrays

// Negative if the subscript is not plainly in range.
ALWAYS_INLINE gint64 cell_offset(NumberSystem system, const Array *array, guint64 bound, double subscript) {
    if (system & NUMBERS_ROUND_TO_WHOLE)
        subscript -= array->origin;
    if (G_UNLIKELY(ieee_bits(subscript) >= bound))
        return -1;
    return (guint32)(system & NUMBERS_ROUND_TO_WHOLE ? subscript + 0.5 : subscript);
}

ALWAYS_INLINE Slot *cell_1d(NumberSystem system, Array *array, Slot subscript) {
    gint64 offset = array ? cell_offset(system, array, array->bound_1d, subscript.number) : -1;
    return offset < 0 ? NULL : &array->cells[offset];
}

ALWAYS_INLINE Slot *cell_2d(NumberSystem system, Array *array, Slot first, Slot second) {
    if (!array)
        return NULL;
    gint64 row = cell_offset(system, array, array->bounds_2d[0], first.number);
    gint64 column = cell_offset(system, array, array->bounds_2d[1], second.number);
    return row < 0 || column < 0 ? NULL : &array->cells[row + column * array->shape.extents[0]];
}

ALWAYS_INLINE bool copy_cell(Slot *to, const Slot *from) {
    if (!to || !from)
        return false;
    *to = *from;
    return true;
}

TRY_SHORTCUT(load_1d) {
    return copy_cell(&A, cell_1d(system, B.array, C));
}

TRY_SHORTCUT(load_2d) {
    return copy_cell(&A, cell_2d(system, B.array, C, D));
}

TRY_SHORTCUT(store_1d) {
    return copy_cell(cell_1d(system, A.array, B), &C);
}

TRY_SHORTCUT(store_2d) {
    return copy_cell(cell_2d(system, A.array, B, C), &D);
}

TRY_SHORTCUT(place_whole) {
    A.place = (ValuePlace){at->site->detail, NO_CELL};
    return true;
}

TRY_SHORTCUT(place_element) {
    const Slot *cell = at->d == NO_SLOT ? cell_1d(system, B.array, C) : cell_2d(system, B.array, C, D);
    if (cell)
        A.place = (ValuePlace){at->b, (gint32)(cell - B.array->cells)};
    return cell != NULL;
}

// NULL for a cell that is gone, or that has an image to keep up.
ALWAYS_INLINE Slot *slot_in_place(Slot *slots, ValuePlace place) {
    if (place.cell == NO_CELL)
        return &slots[place.slot];
    Array *array = slots[place.slot].array;
    return array && !array->image && (guint)place.cell < array->shape.cell_count ? &array->cells[place.cell]
                                                                                 : NULL;
}

// Strings change places with their buffers, which are of one kind in scalars and of another in cells. A
// second scalar that is empty may not exist yet.
TRY_SHORTCUT(swap) {
    ValueType type = at->site->arguments[0].type;
    Slot *first = slot_in_place(slots, A.place), *second = slot_in_place(slots, B.place);
    bool is_scalar = B.place.cell == NO_CELL;
    if (!first || !second || type != at->site->arguments[1].type ||
        (type == TYPE_STRING && is_scalar != (A.place.cell == NO_CELL)) ||
        (is_scalar && value_is_initial(slot_value(*second, type))))
        return false;
    Slot kept = *first;
    *first = *second;
    *second = kept;
    return true;
}

// Strings

// Both ends lie in Strings, which have room for a whole chunk.
ALWAYS_INLINE void copy_bytes(char *to, const char *from, size_t length) {
    if (G_LIKELY(length <= STRING_CHUNK))
        memmove(to, from, STRING_CHUNK);
    else
        memmove(to, from, length);
}

ALWAYS_INLINE bool copy_part(String *to, const String *from, size_t start, size_t length) {
    copy_bytes(to->bytes, from->bytes + start, length);
    to->length = length;
    return true;
}

// A length or a position from 1 to 255, or else 0.
ALWAYS_INLINE size_t string_count(NumberSystem system, Slot count) {
    int whole;
    single_to_range(system, count.number, 1, STRING_LIMIT, &whole);
    return whole;
}

TRY_SHORTCUT(move_string) {
    return copy_part(A.string, B.string, 0, B.string->length);
}

TRY_SHORTCUT(load_string) {
    const Slot *cell = at->d == NO_SLOT ? cell_1d(system, B.array, C) : cell_2d(system, B.array, C, D);
    if (cell && cell->string)
        return copy_part(A.string, cell->string, 0, cell->string->length);
    if (cell)
        A.string->length = 0;
    return cell != NULL;
}

// Any cell that has a buffer has room for a chunk.
TRY_SHORTCUT(store_string) {
    Slot *cell = at->d == NO_SLOT ? cell_1d(system, A.array, B) : cell_2d(system, A.array, B, C);
    const String *value = (at->d == NO_SLOT ? C : D).string;
    if (!cell)
        return false;
    if (cell->string && (cell->string->length | value->length) < STRING_CHUNK)
        return copy_part(cell->string, value, 0, value->length);
    array_set(A.array, cell - A.array->cells, value_of_text(string_text(value)));
    return true;
}

TRY_SHORTCUT(join) {
    String *result = A.string;
    const String *left = B.string;
    const String *right = C.string;
    size_t length = left->length + right->length;
    if (length > STRING_LIMIT || result == right)
        return false;
    if (result != left)
        copy_bytes(result->bytes, left->bytes, left->length);
    copy_bytes(result->bytes + left->length, right->bytes, right->length);
    result->length = length;
    return true;
}

TRY_SHORTCUT(len) {
    A.number = B.string->length;
    return true;
}

TRY_SHORTCUT(asc) {
    if (B.string->length == 0)
        return false;
    A.number = (guint8)B.string->bytes[0];
    return true;
}

// A whole chunk is stored, since the next instruction would be slow to load one just after a single byte.
TRY_SHORTCUT(chr) {
    typedef guint8 Chunk __attribute__((vector_size(STRING_CHUNK)));
    int code;
    if (single_to_range(system, B.number, 0, G_MAXUINT8, &code))
        return false;
    memcpy(A.string->bytes, &(Chunk){code}, sizeof(Chunk));
    A.string->length = 1;
    return true;
}

TRY_SHORTCUT(str) {
    number_print(system, number_of_single(B.number), A.string->bytes);
    A.string->length = strlen(A.string->bytes);
    return true;
}

TRY_SHORTCUT(val) {
    Number number;
    if (number_read_val(system, B.string->bytes, B.string->length, &number) ||
        number.type != at->site->result.type)
        return false;
    A = slot_of_number(number);
    return true;
}

TRY_SHORTCUT(instr) {
    size_t start = at->b == NO_SLOT ? 1 : string_count(system, B);
    if (start > 0)
        A.number = (double)text_find(string_text(C.string), string_text(D.string), start - 1);
    return start > 0;
}

TRY_SHORTCUT(compare_strings) {
    A.number = -relation_holds(at->relation, text_compare(string_text(B.string), string_text(C.string)));
    return true;
}

TRY_SHORTCUT(left) {
    size_t count = string_count(system, C);
    return count > 0 && copy_part(A.string, B.string, 0, MIN(count, B.string->length));
}

TRY_SHORTCUT(right) {
    size_t count = MIN(string_count(system, C), B.string->length);
    return count > 0 && copy_part(A.string, B.string, B.string->length - count, count);
}

TRY_SHORTCUT(mid) {
    size_t start = string_count(system, C) - 1;
    size_t count = at->d == NO_SLOT ? STRING_LIMIT : string_count(system, D);
    size_t length = B.string->length;
    return start < length && count > 0 && copy_part(A.string, B.string, start, MIN(count, length - start));
}

// Tests

ALWAYS_INLINE bool is_true(const Slot *slots, const Instruction *at) {
    return A.number != 0;
}

ALWAYS_INLINE bool is_equal(const Slot *slots, const Instruction *at) {
    return A.number == B.number;
}

ALWAYS_INLINE bool is_not_equal(const Slot *slots, const Instruction *at) {
    return A.number != B.number;
}

ALWAYS_INLINE bool is_less(const Slot *slots, const Instruction *at) {
    return A.number < B.number;
}

ALWAYS_INLINE bool is_less_equal(const Slot *slots, const Instruction *at) {
    return A.number <= B.number;
}

ALWAYS_INLINE bool numbers_relate(const Slot *slots, const Instruction *at) {
    return relation_holds(at->relation,
                          wide_compare(wide_argument(slots, at, 0), wide_argument(slots, at, 1)));
}

ALWAYS_INLINE bool strings_are_equal(const Slot *slots, const Instruction *at) {
    return A.string->length == B.string->length &&
           text_compare(string_text(A.string), (Text){B.string->bytes, A.string->length}) == 0;
}

ALWAYS_INLINE bool strings_differ(const Slot *slots, const Instruction *at) {
    return !strings_are_equal(slots, at);
}

ALWAYS_INLINE bool strings_relate(const Slot *slots, const Instruction *at) {
    return relation_holds(at->relation, text_compare(string_text(A.string), string_text(B.string)));
}

// Jumps

typedef struct {
    Stack *stack;
    const Instruction *const *entries;
} Control;

// Tells the C compiler that the opcode has not declined.
ALWAYS_INLINE const Instruction *certain(const Instruction *destination) {
    if (!destination)
        __builtin_unreachable();
    return destination;
}

#define FOLLOW_SHORTCUT(name)                                                                                \
    ALWAYS_INLINE const Instruction *follow_##name(                                                          \
        G_GNUC_UNUSED NumberSystem system, G_GNUC_UNUSED const Control *control, G_GNUC_UNUSED Slot *slots,  \
        G_GNUC_UNUSED const Instruction *at)

FOLLOW_SHORTCUT(goto) {
    return certain(at->target);
}

FOLLOW_SHORTCUT(gosub) {
    Stack *stack = control->stack;
    if (stack->top == stack->last)
        return NULL;
    *++stack->top = gosub_frame(instruction_statement(at));
    return at->target;
}

FOLLOW_SHORTCUT(return ) {
    Stack *stack = control->stack;
    return stack->top->kind == FRAME_GOSUB ? control->entries[stack->top--->opener + 1] : NULL;
}

FOLLOW_SHORTCUT(on_goto) {
    const TargetList *targets = &at->site->statement->targets;
    int choice;
    if (single_to_range(system, A.number, 0, G_MAXUINT8, &choice))
        return NULL;
    if (choice == 0 || (guint)choice > targets->count)
        return at + 1;
    StatementId target = targets->items[choice - 1].statement;
    return target == NO_STATEMENT ? NULL : control->entries[target];
}

FOLLOW_SHORTCUT(on_gosub) {
    Stack *stack = control->stack;
    const Instruction *target = follow_on_goto(system, control, slots, at);
    if (!target || target == at + 1 || stack->top == stack->last)
        return NULL;
    *++stack->top = gosub_frame(instruction_statement(at));
    return target;
}

// The frame under which a loop goes, once any that is open with its key has been dropped.
ALWAYS_INLINE Frame *top_without_loop(const Stack *stack, FrameKey key) {
    for (Frame *frame = stack->top; frame > stack->bottom && frame->kind != FRAME_GOSUB; frame--) {
        if (frame->key == key)
            return frame - 1;
    }
    return stack->top;
}

// The site's detail is the loop's key.
FOLLOW_SHORTCUT(for) {
    Stack *stack = control->stack;
    double limit = C.number, step = D.number;
    if (G_UNLIKELY(stack->top == stack->last ||
                   loop_is_over(&(Frame){.limit = limit, .step = step}, B.number)))
        return NULL;
    A = B;
    Frame *loop = stack->top = top_without_loop(stack, at->site->detail) + 1;
    *loop =
        (Frame){FRAME_FOR,   instruction_statement(at), at->site->detail, .variable = at->a, .limit = limit,
                .step = step};
    loop->is_integer = at->site->result.type == TYPE_INTEGER;
    return at + 1;
}

// Its `b` is its WEND, and its target the statement after that.
FOLLOW_SHORTCUT(while) {
    Stack *stack = control->stack;
    if (stack->top == stack->last)
        return NULL;
    stack->top = top_without_loop(stack, at->b);
    if (A.number == 0)
        return at->target;
    *++stack->top = (Frame){FRAME_WHILE, instruction_statement(at), at->b};
    return at + 1;
}

FOLLOW_SHORTCUT(next_innermost) {
    const Frame *loop = control->stack->top;
    if (G_UNLIKELY(loop->kind != FRAME_FOR))
        return NULL;
    double value, limit = loop->limit, step = loop->step;
    if (G_UNLIKELY(single_add_whole(system, slots[loop->variable].number, step, &value)))
        return NULL;
    if (G_LIKELY(step > 0) ? G_LIKELY(value <= limit) : !loop_is_over(loop, value)) {
        slots[loop->variable].number = value;
        return certain(control->entries[loop->opener + 1]);
    }
    if (G_UNLIKELY(loop->is_integer) && fabs(value) > G_MAXINT16) // only a value past the limit can overflow
        return NULL;
    slots[loop->variable].number = value;
    control->stack->top--;
    return at + 1;
}

FOLLOW_SHORTCUT(next) {
    const Frame *loop = control->stack->top;
    if (G_UNLIKELY(loop->key != at->a) || (G_UNLIKELY(loop->variable != at->b) && at->b != NO_SLOT))
        return NULL;
    return follow_next_innermost(system, control, slots, at);
}

FOLLOW_SHORTCUT(wend) {
    Stack *stack = control->stack;
    return stack->top->key == at->a ? control->entries[stack->top--->opener] : NULL;
}

// FN calls. `used` is what the machine's steps and clock have yet to count.

#define CALL_SHORTCUT(name)                                                                                  \
    ALWAYS_INLINE const Instruction *follow_##name(NumberSystem system, Machine *machine, Slot *slots,       \
                                                   const Instruction *at, G_GNUC_UNUSED Mark used)

// To a temporary, so it does no harm if the call is then declined.
ALWAYS_INLINE bool pass_value(NumberSystem system, Slot *slots, const Operand *to, const Operand *from) {
    Slot *target = &slots[to->slot];
    const Slot *source = &slots[from->slot];
    if (to->type == TYPE_SINGLE && from->type <= TYPE_SINGLE) {
        *target = *source;
        return true;
    }
    if (to->type == TYPE_STRING && from->type == TYPE_STRING)
        return copy_part(target->string, source->string, 0, source->string->length);
    int whole;
    if (MAX(to->type, from->type) > TYPE_SINGLE || !(system & NUMBERS_ROUND_TO_WHOLE) ||
        single_to_integer(system, source->number, &whole))
        return false;
    target->number = whole;
    return true;
}

CALL_SHORTCUT(call_fn) {
    const CallSite *site = at->site;
    FunctionCalls *calls = &machine->calls;
    guint32 definition = slots[site->detail].definition;
    guint64 step = machine->steps + (used >> MARK_STEP_SHIFT);
    guint made = calls->in_step == step ? calls->made : 0;
    if (definition == 0 || calls->depth == FUNCTION_DEPTH_LIMIT || made >= FUNCTION_CALL_LIMIT)
        return NULL;
    const Instruction *head = machine->code->entries[definition - 1];
    if (head->site->count != site->count)
        return NULL;
    bool is_one_single = site->count == 1 && head->site->arguments->type == TYPE_SINGLE &&
                         site->arguments->type <= TYPE_SINGLE;
    if (G_LIKELY(is_one_single))
        slots[head->site->arguments->slot] = B;
    for (guint i = 0; G_UNLIKELY(!is_one_single) && i < site->count; i++) {
        if (!pass_value(system, slots, &head->site->arguments[i], &site->arguments[i]))
            return NULL;
    }
    if (calls->depth == 0)
        machine->statement = instruction_statement(at);
    calls->in_step = step;
    calls->made = made + 1;
    calls->callers[calls->depth++] = at;
    return certain(head + 1);
}

CALL_SHORTCUT(return_fn) {
    const Instruction *caller = machine->calls.callers[machine->calls.depth - 1];
    if (G_LIKELY(caller->site->result.type == TYPE_SINGLE) &&
        G_LIKELY(at->site->arguments->type <= TYPE_SINGLE))
        slots[caller->site->result.slot] = A;
    else if (!pass_value(system, slots, &caller->site->result, at->site->arguments))
        return NULL;
    machine->calls.depth--;
    return certain(caller + 1);
}

#undef A
#undef B
#undef C
#undef D
