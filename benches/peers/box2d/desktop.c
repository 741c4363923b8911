/* Plays the scenes on standard input, each after its length in bytes. */
#include "board.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static uint64_t start;

static uint64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * UINT64_C(1000000000) + now.tv_nsec;
}

void emit(char tag, uint32_t value) {
    putchar(tag);
    fwrite(&value, sizeof value, 1, stdout);
}

void begin_step(void) { start = nanoseconds(); }

void end_step(void) { emit('t', nanoseconds() - start); }

int main(void) {
    /* Roomy, so that few writes wake the reader and disturb the caches between steps. */
    static char buffer[1 << 24];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    for (uint32_t length; fread(&length, sizeof length, 1, stdin);) {
        char *scene = malloc(length);
        if (!scene || !fread(scene, length, 1, stdin)) return EXIT_FAILURE;
        play(scene);
        tear_down();
        emit('z', 0);
        free(scene);
    }
}
