#pragma once

// All of kineo but the SDL and OpenGL backends. Data goes one way:
//
//     file --load--> Asset --Player or World--> DrawList --Renderer, or your own--> pixels
//     file --load--> Asset with a skeleton --SkeletonPlayer--> SkeletonPose, which a DrawList draws too
//     file --load_tween--> Tween --Tweener or World--> Properties, which move and filter what is drawn

#include "kineo/convert/bake.hpp"
#include "kineo/convert/convert.hpp"
#include "kineo/draw/draw_list.hpp"
#include "kineo/formats/achx.hpp"
#include "kineo/formats/graph.hpp"
#include "kineo/formats/library.hpp"
#include "kineo/formats/region_clips.hpp"
#include "kineo/formats/scene.hpp"
#include "kineo/formats/sidecar.hpp"
#include "kineo/formats/tweens.hpp"
#include "kineo/graph/animator.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/image/movie.hpp"
#include "kineo/image/pack.hpp"
#include "kineo/image/texture_image.hpp"
#include "kineo/io/confined_files.hpp"
#include "kineo/io/folder.hpp"
#include "kineo/io/memory_files.hpp"
#include "kineo/io/zip_files.hpp"
#include "kineo/library/file_watch.hpp"
#include "kineo/load/document.hpp"
#include "kineo/load/load.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/model/track.hpp"
#include "kineo/play/player.hpp"
#include "kineo/render/renderer.hpp"
#include "kineo/scene/scene_player.hpp"
#include "kineo/skeleton/blend.hpp"
#include "kineo/skeleton/physics_state.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "kineo/skeleton/skeleton_pose.hpp"
#include "kineo/tween/tweener.hpp"
#include "kineo/version.hpp"
#include "kineo/world/graphs.hpp"
#include "kineo/world/world.hpp"
