# A game that fetches the library from the git URL in BACKSTOP_URL. It is copied out of the checkout.
cmake_minimum_required(VERSION 3.19)
project(first LANGUAGES C)

include(FetchContent)
FetchContent_Declare(backstop GIT_REPOSITORY "${BACKSTOP_URL}" GIT_TAG main SOURCE_SUBDIR c)
FetchContent_MakeAvailable(backstop)
add_executable(first "${backstop_SOURCE_DIR}/c/examples/first.c")
target_link_libraries(first PRIVATE backstop::backstop)
