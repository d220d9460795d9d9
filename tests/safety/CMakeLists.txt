kineo_test(safety SOURCES confinement_test.cpp damage_test.cpp limits_test.cpp LIBRARIES fuzz_harness)
target_compile_definitions(safety_tests PRIVATE KINEO_SOURCE="${PROJECT_SOURCE_DIR}")
