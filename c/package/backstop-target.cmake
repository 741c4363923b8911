# Defines backstop::backstop, from the library's file and the header's folder.
function(backstop_import library include)
  add_library(backstop::backstop STATIC IMPORTED GLOBAL)
  set_target_properties(backstop::backstop PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${include}")
  # The library is one object, so it is the linker that drops what a game does not call.
  if(APPLE)
    target_link_options(backstop::backstop INTERFACE LINKER:-dead_strip)
  elseif(NOT MSVC)
    target_link_options(backstop::backstop INTERFACE LINKER:--gc-sections)
  endif()
endfunction()
