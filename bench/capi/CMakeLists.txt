target_sources(kineo-bench PRIVATE c_frame.cpp)
target_link_libraries(kineo-bench PRIVATE kineo::c kineo::formats)
target_compile_definitions(kineo-bench PRIVATE KINEO_BENCH_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
