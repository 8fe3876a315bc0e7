// Chooses what to type. It remembers, for each question, the moves that have led somewhere new, and it plays
// each run in a different mood: careful or wild, restless or set in its ways.
#pragma once

#include "analyzer/search/party.h"

typedef struct Player Player;

Player *player_new(const Stage *stage, SearchOptions options, GRand *dice);
void player_free(Player *player);

void player_change_mood(Player *player);

// Gives the party the key or the answer that it needs.
void player_move(Player *player, Party *party);

// The last move led somewhere new; or it ended the run.
void player_praise(Player *player);
void player_scold(Player *player);
