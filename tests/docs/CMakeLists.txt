kineo_require(TBB)

kineo_test(docs
  EXCEPT first_program_test.cpp window_test.cpp
  LIBRARIES kineo::kineo nlohmann_json::nlohmann_json TBB::tbb ZLIB::ZLIB)
target_compile_definitions(docs_tests PRIVATE
  KINEO_COMMAND="$<TARGET_FILE:kineo-cli>" KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
add_dependencies(docs_tests kineo-cli)

if(TARGET kineo::sdl)
  target_sources(docs_tests PRIVATE first_program_test.cpp window_test.cpp)
  target_link_libraries(docs_tests PRIVATE kineo::sdl)
endif()
