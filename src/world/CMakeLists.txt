target_sources(kineo_runtime PRIVATE
  clocks.cpp draw_kernel.cpp draw_order.cpp drawer.cpp graphs.cpp hierarchy.cpp prepared_asset.cpp stance_cache.cpp
  stances.cpp step_events.cpp tick_kernel.cpp tween_batch.cpp tween_kernel.cpp tweens.cpp world.cpp world_appearance.cpp
  world_hierarchy.cpp world_playback.cpp world_tweens.cpp)
