target_sources(kineo_runtime PRIVATE
  animator.cpp animator_saving.cpp controls.cpp graph.cpp graph_builder.cpp graph_text.cpp held_color.cpp player.cpp
  player_saving.cpp posing.cpp rebinding.cpp stepping.cpp track.cpp tween.cpp tween_builder.cpp tween_rules.cpp
  tween_runs.cpp tweener.cpp tweener_saving.cpp)
