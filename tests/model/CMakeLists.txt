kineo_test(model LIBRARIES kineo::runtime)
add_subdirectory(merge)
