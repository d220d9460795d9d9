kineo_test(model SOURCES model_test.cpp LIBRARIES kineo::runtime)
# On its own, because it replaces operator new.
kineo_test(merge SOURCES merge_test.cpp LIBRARIES kineo::runtime)
target_sources(model_tests PRIVATE ease_test.cpp)
