kineo_c_program(c-tests c_tests.c)
add_test(NAME capi.from_c
  COMMAND c-tests ${PROJECT_SOURCE_DIR}/samples ${PROJECT_SOURCE_DIR}/tests/pack/version-1.kineo)

kineo_c_program(c-guide ${PROJECT_BINARY_DIR}/tests/snippets/c.c)
add_test(NAME capi.guide COMMAND c-guide WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/samples)
set_tests_properties(capi.guide PROPERTIES PASS_REGULAR_EXPRESSION "step right.*step left" FAIL_REGULAR_EXPRESSION "ERROR|error")

kineo_test(capi LIBRARIES kineo::c kineo::kineo)
target_compile_definitions(capi_tests PRIVATE KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
