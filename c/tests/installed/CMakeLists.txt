# A game that uses the installed package. It is copied out of the checkout.
cmake_minimum_required(VERSION 3.19)
project(first LANGUAGES C)

find_package(backstop REQUIRED)
add_executable(first "${backstop_PREFIX}/share/doc/backstop/first.c")
target_link_libraries(first PRIVATE backstop::backstop)
