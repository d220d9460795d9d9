target_sources(kineo_runtime PRIVATE
  controls.cpp player.cpp rebinding.cpp stepping.cpp
  track.cpp tween.cpp tween_builder.cpp tween_rules.cpp tweener.cpp tweener_saving.cpp)
target_sources(kineo_runtime PRIVATE animator.cpp animator_saving.cpp graph.cpp graph_builder.cpp graph_text.cpp)
target_sources(kineo_runtime PRIVATE held_color.cpp posing.cpp)
