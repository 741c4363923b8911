# Builds build/DEVICE/libbackstop.a. Needs GNU make and Rust.
#
#   make [DEVICE=playdate]      DEVICE is `desktop`, or one of devices/*.toml
#   make install [PREFIX=...]   the header, the library, and files for CMake and pkg-config
#   make dist                   the same as an archive, for those who have no Rust
#
# For a device, where `ar` is not GNU's, give the SDK's: AR=arm-none-eabi-ar

DEVICE ?= desktop
PREFIX ?= /usr/local
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

ifeq ($(DEVICE),desktop)
profile := release
else ifneq ($(wildcard devices/$(DEVICE).toml),)
profile := small
config := --config devices/$(DEVICE).toml
target := $(shell sed -n 's/^build.target = "\(.*\)"/\1/p' devices/$(DEVICE).toml)
# It would take the place of the device's flags.
unexport RUSTFLAGS
else
$(error DEVICE must be one of: desktop $(basename $(notdir $(wildcard devices/*.toml))))
endif

version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
built := $(CARGO_TARGET_DIR)/$(target)/$(profile)/libbackstop.a
folder := build/$(DEVICE)
library := $(folder)/libbackstop.a
package := backstop-$(version)-$(DEVICE)
root := $(DESTDIR)$(PREFIX)

.PHONY: all install dist clean

# Only the library's own object is kept. The rest of Cargo's archive is Rust's `memcpy`, `fmod` and the like, which would
# take the place of the C library's for the whole game. An unchanged library keeps its date, and is not linked again.
all:
	$(CARGO) build --locked --profile $(profile) --target-dir "$(CARGO_TARGET_DIR)" $(config) $(CARGO_FLAGS)
	@mkdir -p $(folder)
	@$(AR) p "$(built)" "$$($(AR) t "$(built)" | grep '^backstop-')" > $(folder)/backstop.o
	@rm -f $(folder)/new.a && $(AR) rcs $(folder)/new.a $(folder)/backstop.o
	@cmp -s $(folder)/new.a $(library) || cp $(folder)/new.a $(library)
	@rm $(folder)/new.a $(folder)/backstop.o

install: all
	mkdir -p "$(root)/include" "$(root)/lib/pkgconfig" "$(root)/lib/cmake/backstop" "$(root)/share/doc/backstop"
	cp include/backstop.h "$(root)/include"
	cp $(library) "$(root)/lib"
	cp package/backstop-config.cmake package/backstop-target.cmake "$(root)/lib/cmake/backstop"
	sed 's/@VERSION@/$(version)/' package/backstop.pc.in > "$(root)/lib/pkgconfig/backstop.pc"
	cp ../docs/c.md examples/first.c ../LICENSE-APACHE ../LICENSE-MIT "$(root)/share/doc/backstop"

dist:
	rm -rf build/$(package)
	$(MAKE) install DESTDIR= PREFIX=build/$(package)
	tar -czf build/$(package).tar.gz -C build $(package)

clean:
	rm -rf build target
