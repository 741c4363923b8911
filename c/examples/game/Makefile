# `make run` builds the game and plays its demo. `make run DEVICE=playdate` does so in QEMU, with that device's flags.

DEVICE ?= desktop
CFLAGS ?= -O2
library := ../../build/$(DEVICE)/libbackstop.a
game := build/$(DEVICE)/game
sources := main.c game.c
# With -std=c11, GCC fuses no multiply and add, so the game's own arithmetic is the same everywhere too.
flags := -std=c11 -Wall -Wextra -I../../include -ffunction-sections -fdata-sections

ifneq ($(DEVICE),desktop)
include qemu/devices.mk
else ifeq ($(shell uname),Darwin)
flags += -Wl,-dead_strip
else
flags += -Wl,--gc-sections
endif

.PHONY: run clean FORCE

$(game): $(sources) $(startup) game.h demo.h ../../include/backstop.h $(library)
	@mkdir -p $(@D)
	$(CC) $(flags) $(CFLAGS) $(sources) $(startup) $(library) -o $@

$(library): FORCE
	$(MAKE) -C ../.. DEVICE=$(DEVICE)

run: $(game)
	$(emulator) $(game)

clean:
	rm -rf build
