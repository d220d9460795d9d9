target_sources(kineo_runtime PRIVATE draw_list.cpp extent.cpp list_writer.cpp sprite_writer.cpp)
