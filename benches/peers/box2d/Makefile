# Run in the output folder, with BOX2D set to the engine's source. For firmware, CHIP holds the CPU and the -O level.
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
VPATH := $(HERE) $(BOX2D)/src
CPPFLAGS := -I$(BOX2D)/include -DNDEBUG
ENGINE := box2d3.o $(notdir $(patsubst %.c,%.o,$(wildcard $(BOX2D)/src/*.c)))

ifdef CHIP
CC := arm-none-eabi-gcc
# Box2D mixes int and int32_t pointers, which are different types in this toolchain.
CFLAGS := $(CHIP) -mthumb -std=gnu17 -Wno-incompatible-pointer-types -fno-math-errno -ffunction-sections \
    -fdata-sections --specs=nano.specs -DBOX2D_DISABLE_SIMD -DB2_MAX_WORLDS=1 -DB2_NAME_LENGTH=0
FIRMWARE = $(CC) $(CPPFLAGS) $(CFLAGS) --specs=nosys.specs -nostartfiles -T $(HERE)link.ld -Wl,--gc-sections $^ -lm -o $@
else
CFLAGS := -O3 -std=gnu17 -ffp-contract=off
endif

box2d3: desktop.o $(ENGINE)
	$(CC) $^ -lm -pthread -o $@

box2d2: box2d2.cpp desktop.o $(wildcard $(BOX2D)/src/*/*.cpp)
	$(CXX) -O2 -std=c++17 $(CPPFLAGS) -I$(BOX2D)/src $^ -o $@

chip: chip.c shims.o $(ENGINE)
	$(FIRMWARE) -DENGINE

empty: chip.c
	$(FIRMWARE)

box2d3.o desktop.o shims.o: board.h scene.h
