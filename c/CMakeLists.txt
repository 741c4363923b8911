# Builds the library with Cargo, for add_subdirectory or FetchContent. A game links backstop::backstop.
cmake_minimum_required(VERSION 3.19)
project(backstop LANGUAGES C)

set(BACKSTOP_DEVICE desktop CACHE STRING "`desktop`, or one of c/devices/*.toml")
set(BACKSTOP_CARGO_FLAGS "" CACHE STRING "More arguments for `cargo build`, as a list")
set(BACKSTOP_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where Cargo builds")
find_program(BACKSTOP_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH REQUIRED)

# A game that includes this file may have variables of the same names.
set(config "")
set(target "")
set(environment "")
set(device "${CMAKE_CURRENT_SOURCE_DIR}/devices/${BACKSTOP_DEVICE}.toml")
if(BACKSTOP_DEVICE STREQUAL "desktop")
  if(CMAKE_SYSTEM_NAME MATCHES "^(Generic|PICO|Nintendo)")
    message(FATAL_ERROR "This build is for a chip: set BACKSTOP_DEVICE to one of ${CMAKE_CURRENT_SOURCE_DIR}/devices")
  endif()
  set(profile release)
elseif(EXISTS "${device}")
  set(profile small)
  set(config --config "${device}")
  file(STRINGS "${device}" target REGEX "^build.target = ")
  string(REGEX REPLACE ".*\"(.*)\"" "\\1" target "${target}")
  # It would take the place of the device's flags.
  set(environment --unset=RUSTFLAGS)
else()
  message(FATAL_ERROR "BACKSTOP_DEVICE must be `desktop`, or one of ${CMAKE_CURRENT_SOURCE_DIR}/devices")
endif()

get_filename_component(built "${BACKSTOP_TARGET_DIR}/${target}/${profile}" ABSOLUTE)
if(MSVC)
  set(library "${built}/backstop.lib")
  set(trim "")
else()
  set(library "${CMAKE_CURRENT_BINARY_DIR}/libbackstop.a")
  set(trim COMMAND "${CMAKE_COMMAND}" "-DAR=${CMAKE_AR}" "-DFROM=${built}/libbackstop.a" "-DTO=${library}"
           -P package/trim.cmake)
endif()

add_custom_target(backstop_cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env ${environment} "${BACKSTOP_CARGO}" build --locked --profile ${profile}
          --target-dir "${BACKSTOP_TARGET_DIR}" ${config} ${BACKSTOP_CARGO_FLAGS}
  ${trim}
  BYPRODUCTS "${library}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

include(package/backstop-target.cmake)
backstop_import("${library}" "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(backstop::backstop backstop_cargo)
