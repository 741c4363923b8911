# What find_package(backstop) reads. The installed files may be moved together.
if(NOT TARGET backstop::backstop)
  include("${CMAKE_CURRENT_LIST_DIR}/backstop-target.cmake")
  get_filename_component(backstop_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  backstop_import("${backstop_PREFIX}/lib/libbackstop.a" "${backstop_PREFIX}/include")
endif()
