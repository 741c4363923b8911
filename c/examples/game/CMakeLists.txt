cmake_minimum_required(VERSION 3.19)
project(game LANGUAGES C)

add_subdirectory(../.. backstop)
add_executable(game main.c game.c)
target_link_libraries(game PRIVATE backstop::backstop)
