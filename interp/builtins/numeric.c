#include "grammars/number/convert.h"
#include "interp/builtins/call.h"
#include "interp/maths/maths.h"

static BasicError absolute(Call *call) {
    return give_number(call, number_abs(take_number(call, 0)));
}

static BasicError sign(Call *call) {
    return give_integer(call, number_sign(take_number(call, 0)));
}

static BasicError round_down(Call *call) {
    return give_number(call, number_floor(take_number(call, 0)));
}

static BasicError round_inwards(Call *call) {
    return give_number(call, number_truncate(take_number(call, 0)));
}

static BasicError apply(Call *call, MathsFunction *function) {
    double argument = take_single(call, 0);
    double result;
    TRY(call->error);
    BasicError error = call_survive(call, function(call_system(call), argument, &result));
    if (error == ERR_ILLEGAL_FUNCTION_CALL)
        return call_fail(call, error, "the function has no value there");
    return error ?: give_single(call, result);
}

static BasicError square_root(Call *call) {
    return apply(call, maths_sqr);
}

static BasicError logarithm(Call *call) {
    return apply(call, maths_log);
}

static BasicError exponential(Call *call) {
    return apply(call, maths_exp);
}

static BasicError sine(Call *call) {
    return apply(call, maths_sin);
}

static BasicError cosine(Call *call) {
    return apply(call, maths_cos);
}

static BasicError tangent(Call *call) {
    return apply(call, maths_tan);
}

static BasicError arctangent(Call *call) {
    return apply(call, maths_atn);
}

BasicError run_random(Call *call) {
    double argument = is_given(call, 0) ? take_single(call, 0) : 1;
    TRY(call->error);
    double value = random_next(&call->machine->random, argument);
    const Observer *observer = call->machine->observer;
    if (observer && observer->random_log)
        g_array_append_val(observer->random_log, value);
    return give_single(call, value);
}

// MKI$, MKS$ and MKD$. The detail is the type.
static BasicError number_to_string(Call *call) {
    Number number;
    guint8 bytes[NUMBER_MAX_BYTES];
    TRY(number_convert(take_number(call, 0), call->site->detail, &number));
    return give_text(call, (Text){(const char *)bytes, number_to_bytes(call_system(call), number, bytes)});
}

// CVI, CVS and CVD.
static BasicError string_to_number(Call *call) {
    Text text = take_text(call, 0);
    ValueType type = call->site->result.type;
    size_t size = number_stored_size(call_system(call), type);
    if (text.length < size)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "it takes %zu bytes", size);
    return give_number(call, number_from_bytes(call_system(call), type, (const guint8 *)text.bytes));
}

const Builtin numeric_builtins[] = {
    {FUNCTION(ABS) = absolute, OPCODE_ABS},
    {FUNCTION(ATN) = arctangent, OPCODE_ATN, .work = 50},
    {FUNCTION(CDBL) = run_move},
    {FUNCTION(CINT) = run_move, OPCODE_ROUND},
    {FUNCTION(COS) = cosine, OPCODE_COS, .work = 50},
    {FUNCTION(CSNG) = run_move, OPCODE_MOVE},
    {FUNCTION(CVD) = string_to_number},
    {FUNCTION(CVI) = string_to_number},
    {FUNCTION(CVS) = string_to_number},
    {FUNCTION(EXP) = exponential, OPCODE_EXP, .work = 40},
    {FUNCTION(FIX) = round_inwards, OPCODE_FIX},
    {FUNCTION(INT) = round_down, OPCODE_INT},
    {FUNCTION(LOG) = logarithm, OPCODE_LOG, .work = 40},
    {FUNCTION(MKD) = number_to_string, .detail = TYPE_DOUBLE},
    {FUNCTION(MKI) = number_to_string, .detail = TYPE_INTEGER},
    {FUNCTION(MKS) = number_to_string, .detail = TYPE_SINGLE},
    {COMMAND(RANDOMIZE) = run_randomize},
    {FUNCTION(RND) = run_random, OPCODE_RND, .work = 10},
    {FUNCTION(RND_OPTIONAL) = run_random, OPCODE_RND, .work = 5},
    {FUNCTION(RND_WHOLE) = run_random, OPCODE_RND, .work = 12},
    {FUNCTION(SGN) = sign, OPCODE_SGN},
    {FUNCTION(SIN) = sine, OPCODE_SIN, .work = 50},
    {FUNCTION(SQR) = square_root, OPCODE_SQR, .work = 50},
    {FUNCTION(TAN) = tangent, OPCODE_TAN, .work = 100},
    {0},
};
