// Chooses what to type. It remembers, for each question, the moves that have led somewhere new, and it plays
// each run with a different strategy: more or fewer repeats, extreme values and idle polls.
#pragma once

#include "analyzer/flow/variables.h"
#include "analyzer/search/state.h"

typedef struct InputGenerator InputGenerator;

InputGenerator *input_generator_new(const SearchContext *context, SearchOptions options, GRand *random);
void input_generator_free(InputGenerator *generator);

void input_generator_change_strategy(InputGenerator *generator);

// Gives the state the key or the answer that it needs.
void input_generator_move(InputGenerator *generator, SearchState *state);

// The last move led somewhere new; or it ended the run.
void input_generator_reward(InputGenerator *generator);
void input_generator_penalise(InputGenerator *generator);

// Whether it has a value for each of the INPUT's variables, a number where one is asked for, and no quote or
// colon. What happens to any other answer says more about the machine than about the listing.
bool answer_is_plain(const Variables *variables, const Stmt *asker, const char *answer);

// Whether the seed can matter.
bool program_is_random(const Program *program);
