kineo_test(draw SOURCES draw_list_test.cpp game_layer_test.cpp LIBRARIES kineo::runtime)
