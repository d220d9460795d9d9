kineo_test(scene SOURCES scene_test.cpp LIBRARIES kineo::kineo)
