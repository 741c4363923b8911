// Plays the game in a terminal. With no argument it plays a demo; with `play`, it reads lines of keys.
#include <stdio.h>
#include <string.h>

#include "game.h"

static const char demo[] =
#include "demo.h"
    ;

static void play(const char *keys) {
    for (; *keys != '\0' && *keys != '\n'; keys++) game_turn(*keys);
    for (int row = 0; row < GAME_ROWS; row++) {
        char text[GAME_COLUMNS + 1];
        game_draw(row, text);
        puts(text);
    }
    uint64_t hash = game_hash();
    printf("coins %u of %d, bricks %u, hash %08lx%08lx\n", (unsigned)game_coins(), GAME_COINS, (unsigned)game_bricks(),
           (unsigned long)(hash >> 32), (unsigned long)(hash & 0xffffffff));
}

int main(int argc, char **argv) {
    game_start();
    if (argc < 2 || strcmp(argv[1], "play") != 0) {
        play(demo);
        return 0;
    }
    puts("Type keys, and then Enter. a and d walk, w jumps, f throws, s saves, l loads, and any other waits.");
    char line[128] = "";
    do play(line);
    while (game_coins() < GAME_COINS && fgets(line, sizeof line, stdin));
    return 0;
}
