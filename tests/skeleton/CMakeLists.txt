kineo_test(skeleton SOURCES ../support/allocations.cpp LIBRARIES kineo::runtime rapidcheck)
target_compile_definitions(skeleton_tests PRIVATE KINEO_SAVED_PLAYERS="${CMAKE_CURRENT_SOURCE_DIR}/saved")
