# What kineo and kineo-view share: the options for loading, and how the frames of a movie are timed and rendered.
kineo_require(CLI11 fmt)

add_library(kineo_app_common STATIC)
kineo_add_folders(kineo_app_common .)
kineo_compile_options(kineo_app_common)
kineo_warnings(kineo_app_common)
target_include_directories(kineo_app_common PUBLIC .)
target_link_libraries(kineo_app_common PUBLIC kineo::kineo CLI11::CLI11 fmt::fmt)

# For the one file of a program that includes CLI11. It only parses arguments, and compiles in a third of the time
# when it is optimised for size.
function(kineo_command_line_source source)
  set_source_files_properties(${source} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-Os>)
endfunction()
