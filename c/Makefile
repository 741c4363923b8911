# Builds build/DEVICE/libbackstop.a. Needs GNU make and Rust.
#
#   make [DEVICE=playdate]      DEVICE is `desktop`, or one of devices/*.toml
#   make install [PREFIX=...]   the header, the library, and files for CMake and pkg-config
#   make dist                   the same as an archive, for those who have no Rust

DEVICE ?= desktop
PREFIX ?= /usr/local
CARGO ?= cargo
CARGO_TARGET_DIR ?= target

ifeq ($(DEVICE),desktop)
PROFILE ?= release
else ifneq ($(wildcard devices/$(DEVICE).toml),)
PROFILE ?= small
config := --config devices/$(DEVICE).toml
target := $(shell sed -n 's/^build.target = "\(.*\)"/\1/p' devices/$(DEVICE).toml)
# It would take the place of the device's flags.
unexport RUSTFLAGS
else
$(error DEVICE must be one of: desktop $(basename $(notdir $(wildcard devices/*.toml))))
endif

version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
built := $(CARGO_TARGET_DIR)/$(target)/$(PROFILE:dev=debug)/libbackstop.a
library := build/$(DEVICE)/libbackstop.a
package := backstop-$(version)-$(DEVICE)
root := $(DESTDIR)$(PREFIX)

.PHONY: all install dist clean

# Cargo knows what is out of date. An unchanged library keeps its date, so that a game is not linked again.
all:
	$(CARGO) build --locked --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" $(config) $(CARGO_FLAGS)
	@mkdir -p $(dir $(library))
	@cmp -s "$(built)" $(library) || cp "$(built)" $(library)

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
