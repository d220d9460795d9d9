# The tests replay inputs through the same code as the fuzzer.
add_library(fuzz_trial STATIC trial.cpp targets.cpp)
kineo_compile_options(fuzz_trial)
target_include_directories(fuzz_trial PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_trial PUBLIC kineo::kineo)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  kineo_program(kineo-fuzz main.cpp)
  target_compile_options(kineo-fuzz PRIVATE -fsanitize=fuzzer)
  target_link_options(kineo-fuzz PRIVATE -fsanitize=fuzzer)
  target_link_libraries(kineo-fuzz PRIVATE fuzz_trial)
endif()
