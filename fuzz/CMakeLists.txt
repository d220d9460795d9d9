# The tests replay inputs through the same code as the fuzzer.
add_library(fuzz_harness STATIC harness.cpp targets.cpp)
kineo_compile_options(fuzz_harness)
target_include_directories(fuzz_harness PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_harness PUBLIC kineo::kineo)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  kineo_program(kineo-fuzz main.cpp)
  target_compile_options(kineo-fuzz PRIVATE -fsanitize=fuzzer)
  target_link_options(kineo-fuzz PRIVATE -fsanitize=fuzzer)
  target_link_libraries(kineo-fuzz PRIVATE fuzz_harness)
endif()
