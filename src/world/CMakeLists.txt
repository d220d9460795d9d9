target_sources(kineo_runtime PRIVATE
  clocks.cpp draw_kernel.cpp draw_order.cpp prepared_asset.cpp tick_kernel.cpp tween_batch.cpp tween_kernel.cpp
  tweens.cpp world.cpp world_appearance.cpp world_playback.cpp world_tweens.cpp)
target_sources(kineo_runtime PRIVATE graphs.cpp)
target_sources(kineo_runtime PRIVATE hierarchy.cpp stances.cpp world_hierarchy.cpp)
