target_sources(kineo_runtime PRIVATE
  active_effects.cpp draw_list.cpp extent.cpp list_writer.cpp nine_slice.cpp placed_pose.cpp placed_shape.cpp skin.cpp
  sprite_writer.cpp)
