kineo_test(scene LIBRARIES kineo::kineo)
