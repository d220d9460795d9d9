kineo_test(draw LIBRARIES kineo::runtime)
