kineo_test(safety LIBRARIES fuzz_harness)
target_compile_definitions(safety_tests PRIVATE KINEO_SOURCE="${PROJECT_SOURCE_DIR}")
