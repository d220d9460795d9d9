kineo_test(convert LIBRARIES kineo::kineo rapidcheck)
target_compile_definitions(convert_tests PRIVATE KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
