# Defines Stb::Stb, which is stb's headers alone. kineo compiles what it uses as static functions, and so shares no
# code or state with a game's own stb.
find_path(Stb_INCLUDE_DIR stb_rect_pack.h PATH_SUFFIXES stb)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Stb REQUIRED_VARS Stb_INCLUDE_DIR)

if(Stb_FOUND AND NOT TARGET Stb::Stb)
  add_library(Stb::Stb INTERFACE IMPORTED)
  target_include_directories(Stb::Stb INTERFACE ${Stb_INCLUDE_DIR})
endif()
