kineo_test(model
  SOURCES
  ease_test.cpp model_test.cpp motion_test.cpp
  LIBRARIES kineo::runtime)
# On its own, because it replaces operator new.
kineo_test(merge SOURCES merge_test.cpp LIBRARIES kineo::runtime)
