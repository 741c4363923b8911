// Pebble: walk to the right, take the coins, and throw stones through the brick wall.
#ifndef GAME_H
#define GAME_H

#include <stdint.h>

enum { GAME_COLUMNS = 64, GAME_ROWS = 8, GAME_COINS = 3 };

void game_start(void);
// Plays a sixth of a second with one key: `a` and `d` walk, `w` jumps, `f` throws, `s` saves and `l` loads.
void game_turn(char key);
// One row of the picture, as text.
void game_draw(int row, char text[GAME_COLUMNS + 1]);
uint32_t game_coins(void);
uint32_t game_bricks(void);
uint64_t game_hash(void);

#endif
