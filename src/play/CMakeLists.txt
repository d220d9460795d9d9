target_sources(kineo_runtime PRIVATE
  controls.cpp player.cpp rebinding.cpp stepping.cpp
  track.cpp tween.cpp tween_builder.cpp tween_rules.cpp tweener.cpp tweener_saving.cpp)
