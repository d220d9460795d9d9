kineo_test(io LIBRARIES kineo::image)
